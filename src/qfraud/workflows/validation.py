"""Validated metrics of whole recipes, whose encoding, tuning and thresholds are redone for every fold."""

from collections.abc import Mapping
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from qfraud.core.parallel import run_tasks
from qfraud.core.progress import progress
from qfraud.evaluation.intervals import Estimate
from qfraud.evaluation.ranking import chance_metrics, queue_metrics
from qfraud.models.common.base import seeded
from qfraud.models.common.repeats import fold_groups
from qfraud.models.detector.fraud_detector import FraudDetector
from qfraud.models.detector.trial import Trial, run_trials
from qfraud.tables.labelled import LabelledTable
from qfraud.workflows.partitions import Period, later_rows, testable_groups

PERIODS = 5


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
    rows: np.ndarray
    log_odds: np.ndarray
    cutoff: float
    fit_seconds: float


def cross_validate(
    models: Mapping[str, FraudDetector], table: LabelledTable, folds: int, seed: int
) -> dict[str, Validation]:
    if table.times is not None:
        return _by_time(models, table, table.times, folds, seed)
    groups = testable_groups(table)
    models = {name: seeded(model, seed).set_params(cv=folds) for name, model in models.items()}
    trials = {name: _plan(model, table) for name, model in models.items()}
    run_trials(list(trials.values()), threads=len(trials) == 1)
    return {name: _from_trial(models[name], trials[name], table, groups) for name in progress(trials, "calibrating")}


def fit_and_validate(model: FraudDetector, table: LabelledTable, folds: int | None, seed: int) -> Validation | None:
    """No `folds` are the model's own, whose fits then serve both ends. The fitted model is the same with any."""
    if folds is None and table.times is None:
        groups, trial = testable_groups(table), _plan(model, table)
        run_trials([trial], threads=True)
        return _from_trial(model.fit_chosen(trial), trial, table, groups)
    validation = None if folds == 0 else cross_validate({"": model}, table, folds or PERIODS, seed)[""]
    model.fit(table.rows, table.is_fraud.astype(int), groups=table.groups)
    return validation


def _plan(model: FraudDetector, table: LabelledTable) -> Trial:
    return model.plan_trial(table.rows, table.is_fraud.astype(int), table.groups, whole=True)


def _from_trial(model: FraudDetector, trial: Trial, table: LabelledTable, groups: np.ndarray) -> Validation:
    """A fold's scores come from members that never saw it, and are chosen and blended by the other folds' labels."""
    parts = []
    for fold in trial.folds:
        is_tested = trial.fold_of_row == fold
        decision = model.decide(trial.scored(trial.sample_outside(fold)), among=trial.rows[~is_tested])
        log_odds = trial.scores[is_tested] @ decision.weights + decision.bias
        parts.append(_HeldOut(np.flatnonzero(is_tested), log_odds, decision.cutoff, trial.seconds))
    kept_whole = "" if table.groups is None else " that keep each group whole"
    return _joined(f"{len(parts)} folds{kept_whole}", parts, table, groups)


def _by_time(
    models: Mapping[str, FraudDetector], table: LabelledTable, times: np.ndarray, folds: int, seed: int
) -> dict[str, Validation]:
    """Each period needs a fit of its own, as a model may learn nothing from later rows."""
    groups, periods = fold_groups(table.X, table.groups), later_rows(table, times, folds)
    tasks = [(model, seed, table, period) for model in models.values() for period in periods]
    results = iter(run_tasks(_test_on_period, tasks, "cross-validating"))
    whose = "" if table.groups is None else " of new groups"
    method = f"the later {sum(len(period.test) for period in periods):,} rows{whose}, each scored from earlier ones"
    return {name: _joined(method, [next(results) for _ in periods], table, groups) for name in models}


def _test_on_period(model: FraudDetector, seed: int, table: LabelledTable, period: Period) -> _HeldOut:
    started, train = perf_counter(), period.train
    groups = None if table.groups is None else table.groups[train]
    fitted = seeded(model, seed).fit(table.rows[train], table.is_fraud[train].astype(int), groups=groups)
    seconds = perf_counter() - started
    return _HeldOut(period.test, fitted.log_odds(table.rows[period.test]), fitted.cutoff_, seconds)


def _joined(method: str, parts: list[_HeldOut], table: LabelledTable, groups: np.ndarray) -> Validation:
    tested = np.concatenate([part.rows for part in parts])
    return Validation(
        method,
        table.is_fraud[tested],
        groups[tested],
        log_odds=np.concatenate([part.log_odds for part in parts]),
        flagged=np.concatenate([part.log_odds > part.cutoff for part in parts]),
        fit_seconds=float(np.mean([part.fit_seconds for part in parts])),
    )
