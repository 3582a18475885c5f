"""The single models as params.yaml sets them for Ray's protocol."""

from collections.abc import Iterable
from typing import Any

from qfraud.models.catalogue import make_model
from stages.runner.params import param, seeds


def paper_model(name: str, **overrides: Any) -> Any:
    """`name` may end in an encoding, as in qsvm_z."""
    kind, _, encoding = name.partition("_")
    if kind in ("qsvm", "vqc") and encoding:
        return paper_model(kind, feature_map=encoding, **overrides)
    own = {"sigma": param("model.sigma")} if name == "qubo_svm" else {}
    return make_model(name, **param(f"model.{name}") | own | overrides)


def seeds_for(names: Iterable[str]) -> range:
    """One seed is enough where none of the models draws random numbers."""

    def is_random(name: str) -> bool:
        if name.startswith("qsvm"):
            return param("model.qsvm")["shots"] is not None
        return name not in ("svm", "logistic", "lgbm", "xgboost")

    return seeds() if any(map(is_random, names)) else range(1)
