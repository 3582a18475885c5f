"""Each of Ray's models under the tuned protocol, with its controls."""

from collections.abc import Sequence
from typing import Any

from qfraud.models.common.spec import spec_of
from qfraud.models.detector.account_signals import find_account_columns
from qfraud.models.detector.candidates import tuning_candidates
from qfraud.models.detector.fraud_detector import FraudDetector
from stages.ethereum.draws import column_names, fit_on_draws, on_fresh_draws, table_of
from stages.runner.params import param
from stages.runner.study import Study

SINGLES = ("svm", "logistic", "lgbm", "rf", "xgboost", "qsvm", "vqc", "qubo_svm", "qsvm_z")
KERNELS = ("qsvm", "qsvm_z", "svm")


def main() -> None:
    study = Study("ethereum")
    models = _models(param("tuned.prevalence"), find_account_columns(column_names(study)))
    table = table_of(study, fit_on_draws(study, models, main_seeds=[0]))
    study.write_rows("tuned", table)
    study.finish("tuned", {"fresh_draws_f1": {title: on_fresh_draws(table, title)["f1"] for title in models}})


def _models(prevalence: float, account_columns: Sequence[int] | None) -> dict[str, Any]:
    models = {"lgbm, untuned": spec_of("lgbm").build()}
    for name in SINGLES:
        models[name] = FraudDetector(prevalence, candidates=_grid(name), blend=False)
    for kernel in KERNELS:
        models[f"lgbm + {kernel}"] = FraudDetector(prevalence, candidates=_grid("lgbm") | _grid(kernel))
        if account_columns is not None:
            on_signals = _grid(kernel, account_columns)
            models[f"{kernel} on signals"] = FraudDetector(prevalence, candidates=on_signals, blend=False)
    return models


def _grid(name: str, account_columns: Sequence[int] | None = None) -> dict[str, Any]:
    if name == "qsvm_z":
        candidates = tuning_candidates("qsvm", account_columns, feature_map="z")
    else:
        candidates = tuning_candidates(name, account_columns)
    return {f"{name}({point})": candidate for point, candidate in candidates.items()}
