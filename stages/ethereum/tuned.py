"""Each of Ray's models under the tuned protocol, with its controls."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from qfraud.evaluation.runs import Run
from qfraud.models.common.spec import spec_of
from qfraud.models.detector.account_signals import find_account_columns
from qfraud.models.detector.candidates import tuning_candidates
from qfraud.models.detector.fraud_detector import FraudDetector
from stages.ethereum.draws import Fit, column_names, fit_on_draws, on_fresh_draws, table_of
from stages.runner.params import param
from stages.runner.study import Study

SINGLES = ("svm", "logistic", "lgbm", "rf", "xgboost", "qsvm", "projected_qsvm", "vqc", "qubo_svm", "qsvm_z")
KERNELS = ("qsvm", "qsvm_z", "svm")


def main() -> None:
    study = Study("ethereum")
    models = _models(param("tuned.prevalence"), find_account_columns(column_names(study)))
    runs = fit_on_draws(study, models, main_seeds=[0])
    table = table_of(study, runs)
    study.write_rows("tuned", table)
    study.write_rows("lgbm_grid", _lgbm_grid_rows(study, runs))
    study.finish("tuned", {"fresh_draws_f1": {title: on_fresh_draws(table, title)["f1"] for title in models}})


def _lgbm_grid_rows(study: Study, tuned: Mapping[Fit, Run]) -> list[dict[str, Any]]:
    """How each point of LightGBM's grid ranks the test rows, and whether tuning chose it. This chooses nothing."""
    points = {f"lgbm({point})": point for point in tuning_candidates("lgbm")}
    models = _grid("lgbm") | {"defaults": spec_of("lgbm").build()}
    return [
        {
            "point": points.get(fit.model, fit.model),
            "split": fit.split,
            "was_chosen": fit.model in tuned[replace(fit, model="lgbm")].facts["members"],
            "pr_auc": study.score([run], fit.split)[0]["pr_auc"],
            "tied_at_top": int((run.test == run.test.max()).sum()),
        }
        for fit, run in fit_on_draws(study, models, main_seeds=[0]).items()
    ]


def _models(prevalence: float, account_columns: Sequence[int] | None) -> dict[str, Any]:
    models = {"lgbm, untuned": spec_of("lgbm").build(), "vqc, untuned": spec_of("vqc").build()}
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
