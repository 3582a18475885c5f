"""Validated metrics of whole recipes, whose encoding, tuning and thresholds are redone in every fold."""

from collections.abc import Mapping
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from qfraud.core.parallel import run_tasks
from qfraud.evaluation.intervals import Estimate
from qfraud.evaluation.ranking import chance_metrics, queue_metrics
from qfraud.models.common.base import seeded
from qfraud.models.detector.fraud_detector import FraudDetector
from qfraud.tables.labelled import LabelledTable
from qfraud.workflows.partitions import Fold, partition


@dataclass
class Validation:
    """The rows that were tested, each by a model that saw neither it nor its group."""

    method: str
    is_fraud: np.ndarray
    groups: np.ndarray
    log_odds: np.ndarray
    flagged: np.ndarray
    fit_seconds: float

    def metrics(self, prevalence: float | None = None) -> dict[str, Estimate]:
        return queue_metrics(self.is_fraud, self.log_odds, self.flagged, self.groups, prevalence)

    def chance(self, prevalence: float | None = None) -> dict[str, float]:
        return chance_metrics(self.is_fraud, self.flagged, prevalence)


@dataclass
class _HeldOut:
    log_odds: np.ndarray
    flagged: np.ndarray
    fit_seconds: float


def cross_validate(
    models: Mapping[str, FraudDetector], table: LabelledTable, folds: int, seed: int
) -> dict[str, Validation]:
    plan = partition(table, folds, seed)
    tasks = [(model, seed, table, fold) for model in models.values() for fold in plan.folds]
    results = iter(run_tasks(_test_on_fold, tasks, "cross-validating"))
    tested = np.concatenate([fold.test for fold in plan.folds])
    validations = {}
    for name in models:
        parts = [next(results) for _ in plan.folds]
        validations[name] = Validation(
            plan.method,
            table.is_fraud[tested],
            plan.groups[tested],
            log_odds=np.concatenate([part.log_odds for part in parts]),
            flagged=np.concatenate([part.flagged for part in parts]),
            fit_seconds=float(np.mean([part.fit_seconds for part in parts])),
        )
    return validations


def _test_on_fold(model: FraudDetector, seed: int, table: LabelledTable, fold: Fold) -> _HeldOut:
    started = perf_counter()
    groups = None if table.groups is None else table.groups[fold.train]
    fitted = seeded(model, seed).fit(table.rows[fold.train], table.is_fraud[fold.train].astype(int), groups=groups)
    seconds = perf_counter() - started
    log_odds = fitted.log_odds(table.rows[fold.test])
    return _HeldOut(log_odds, log_odds > fitted.cutoff_, seconds)
