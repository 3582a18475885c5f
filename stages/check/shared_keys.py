"""The parameters that belong to no one study."""

from typing import Any

from stages.check.idle import Conditional
from stages.check.rules import COUNT, LAYER_SIZES, NUMBER_OR_WORD, SEED, SETTINGS, SHARE, TEXT, added_models
from stages.runner.params import param
from stages.runner.workspace import study_names

PAPER_MODELS = ("svm", "logistic", "lgbm", "rf", "xgboost", "qsvm", "vqc", "qubo_svm")

SCHEMA: dict[str, Any] = {
    "seeds": COUNT,
    "model": {**added_models("train", "graph_train"), **dict.fromkeys(PAPER_MODELS, SETTINGS), "sigma": NUMBER_OR_WORD},
    "network": {
        "device": TEXT,
        "gcn": {"conv": LAYER_SIZES, "linear": LAYER_SIZES},
        "cp_gcn": {"conv": LAYER_SIZES, "linear": LAYER_SIZES, "rank": LAYER_SIZES},
    },
    "synthetic": {"accounts": COUNT, "transactions": COUNT, "fraud_share": SHARE, "steps": COUNT, "seed": SEED},
}


def conditionals() -> list[Conditional]:
    return [
        Conditional(
            "synthetic",
            {"accounts": 20000, "transactions": 90000, "fraud_share": 0.08, "steps": 49, "seed": 0},
            acts=any(param(f"{study}.source") == "synthetic" for study in study_names()),
            needs="a study whose source is synthetic",
        )
    ]
