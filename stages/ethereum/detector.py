"""The library's FraudDetector, with and without its quantum member."""

from qfraud.models.detector.account_signals import find_account_columns
from qfraud.models.detector.candidates import detector_candidates
from qfraud.models.detector.fraud_detector import FraudDetector
from stages.common.models.cross_validation import cross_validated_f1
from stages.ethereum.draws import Fit, column_names, fit_on_draws, named, on_fresh_draws, table_of
from stages.runner.params import param, seeds
from stages.runner.study import Study


def main() -> None:
    study, prevalence = Study("ethereum"), param("tuned.prevalence")
    X, y = study.training()
    classical = detector_candidates(X.shape, find_account_columns(column_names(study)))
    classical.pop("qsvm", None)
    models = {
        "detector": FraudDetector(prevalence),
        "detector without qsvm": FraudDetector(prevalence, candidates=classical),
    }
    runs = fit_on_draws(study, models, seeds())
    table = table_of(study, runs)
    study.write_rows("detector", table)
    study.save_model(
        "detector",
        [runs[Fit("detector", "main", seed)] for seed in seeds()],
        cross_validated=cross_validated_f1(models["detector"], named(study, X), y),
        fresh_draws=on_fresh_draws(table, "detector"),
    )
