"""Estimates from the tuned protocol and its controls."""

from dataclasses import dataclass

import pandas as pd

from qfraud.evaluation.intervals import Estimate, mean_of
from stages.ethereum.report.models import FRAUD_DETECTOR
from stages.runner.study import Study

NO_ENTANGLEMENT = "no entanglement"
RBF_KERNEL = "a tuned RBF kernel"
NO_QUANTUM_MEMBER = "the quantum member removed"


@dataclass(frozen=True)
class Control:
    """A model with a quantum part, and what stands in for it."""

    model: str
    stand_in: str
    change: str


CONTROLS = (
    Control("qsvm", stand_in="qsvm_z", change=NO_ENTANGLEMENT),
    Control("qsvm", stand_in="svm", change=RBF_KERNEL),
    Control("qsvm on signals", stand_in="qsvm_z on signals", change=NO_ENTANGLEMENT),
    Control("qsvm on signals", stand_in="svm on signals", change=RBF_KERNEL),
    Control("lgbm + qsvm", stand_in="lgbm + qsvm_z", change=NO_ENTANGLEMENT),
    Control("lgbm + qsvm", stand_in="lgbm + svm", change=RBF_KERNEL),
    Control("lgbm + qsvm", stand_in="lgbm", change=NO_QUANTUM_MEMBER),
    Control(FRAUD_DETECTOR, stand_in="detector without qsvm", change=NO_QUANTUM_MEMBER),
)


def main_split(study: Study) -> pd.DataFrame:
    return study.rows("tuned", FRAUD_DETECTOR).query("split == 'main'")


def fresh_draws(study: Study) -> pd.DataFrame:
    return study.rows("tuned", FRAUD_DETECTOR).query("split != 'main'")


def fresh_f1(study: Study) -> dict[str, Estimate]:
    """Mean F1 over the fresh draws. All models resample the same draws, so differences are paired."""
    return {str(name): mean_of(draws["f1"]) for name, draws in fresh_draws(study).groupby("model", sort=False)}


def control_gaps(study: Study) -> dict[Control, Estimate]:
    """Each model's F1 less its stand-in's. A table without the account columns has no models on signals."""
    f1 = fresh_f1(study)
    return {control: f1[control.model] - f1[control.stand_in] for control in CONTROLS if control.model in f1}
