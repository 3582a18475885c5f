"""A detector's candidates, each fitted without one fold after another and scored on that fold."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any

import numpy as np

from qfraud.core.parallel import run_tasks
from qfraud.models.common.folds import held_out_output, stratified_folds
from qfraud.models.common.weights import TrainingRows

# The fold of a row that no candidate scores.
UNSCORED = -1


@dataclass
class Trial:
    """Candidates learn from the rows in `sample` alone. `run_trials` fills in `scores` and `seconds`."""

    candidates: dict[str, Any]
    rows: TrainingRows
    sample: np.ndarray
    fold_of_row: np.ndarray
    seed: int
    # A column for each candidate.
    scores: np.ndarray = field(init=False)
    seconds: float = 0.0

    @property
    def folds(self) -> list[int]:
        return np.unique(self.fold_of_row[self.sample]).tolist()

    def sample_outside(self, fold: int) -> np.ndarray:
        return self.sample[self.fold_of_row[self.sample] != fold]

    def scored(self, rows: np.ndarray) -> TrainingRows:
        """These rows, with the candidates' scores for columns."""
        return replace(self.rows[rows], X=self.scores[rows])


def deal_sample(rows: TrainingRows, sample: np.ndarray, groups: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """Each row's fold, which outside the sample is UNSCORED."""
    fold_of_row, own_groups = np.full(len(rows), UNSCORED), np.unique(groups[sample], return_inverse=True)[1]
    for fold, (_, inside) in enumerate(stratified_folds(rows.is_fraud[sample].astype(int), folds, seed, own_groups)):
        fold_of_row[sample[inside]] = fold
    return fold_of_row


def deal_the_rest(fold_of_row: np.ndarray, groups: np.ndarray, seed: int) -> np.ndarray:
    """A row outside the sample joins its group's fold, and a group that has none gets one at random."""
    has_fold = fold_of_row != UNSCORED
    fold_of_group = np.random.default_rng(seed).choice(np.unique(fold_of_row[has_fold]), groups.max() + 1)
    fold_of_group[groups[has_fold]] = fold_of_row[has_fold]
    return np.where(has_fold, fold_of_row, fold_of_group[groups])


@dataclass(frozen=True)
class _Fit:
    trial: Trial
    column: int
    fold: int

    @property
    def tested(self) -> np.ndarray:
        return np.flatnonzero(self.trial.fold_of_row == self.fold)

    @property
    def task(self) -> tuple[Any, ...]:
        trial, model = self.trial, list(self.trial.candidates.values())[self.column]
        return model, trial.rows, trial.seed, trial.sample_outside(self.fold), self.tested


def run_trials(trials: Sequence[Trial], threads: bool) -> None:
    """All fits share one queue, so that no core waits for a slow model."""
    fits = [_Fit(one, column, fold) for one in trials for column in range(len(one.candidates)) for fold in one.folds]
    for trial in trials:
        trial.scores = np.full((len(trial.rows), len(trial.candidates)), np.nan)
    results = run_tasks(_timed_scores, [fit.task for fit in fits], "cross-validating", threads=threads)
    for fit, (scores, seconds) in zip(fits, results):
        fit.trial.scores[fit.tested, fit.column] = scores
        fit.trial.seconds += seconds


def _timed_scores(*task: Any) -> tuple[np.ndarray, float]:
    started = perf_counter()
    return held_out_output(*task), perf_counter() - started
