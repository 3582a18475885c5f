"""Cross-validated metrics of whole recipes, whose tuning and thresholds are redone in every fold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from qfraud.core.errors import QfraudError
from qfraud.core.parallel import run_tasks
from qfraud.evaluation.metrics import at_prevalence, run_metrics
from qfraud.models.common.fitting import fit_and_score
from qfraud.models.common.folds import stratified_folds
from qfraud.models.common.repeats import class_counts, repeat_groups
from qfraud.tables.labelled import LabelledTable

FEWEST_PER_CLASS = 5


@dataclass
class Validation:
    """Each row's score comes from a model that saw neither it nor a copy, and is above 0 where that flags it."""

    is_fraud: np.ndarray
    score: np.ndarray
    fit_seconds: float

    def metrics(self, prevalence: float | None = None) -> dict[str, Any]:
        """With a prevalence, precision and the F-scores are what the same error rates give there."""
        metrics: dict[str, Any] = run_metrics(self.is_fraud, self.score, self.score > 0)
        if prevalence is not None:
            shifted = at_prevalence(metrics, prevalence)
            metrics |= {name: float(shifted[name]) for name in ("precision", "f1", "f2")}
        return metrics


def cross_validate(models: Mapping[str, Any], table: LabelledTable, folds: int, seed: int) -> dict[str, Validation]:
    frame, labels = pd.DataFrame(table.X, columns=table.names), table.is_fraud.astype(int)
    if min(counts := np.bincount(labels)) < FEWEST_PER_CLASS:
        raise QfraudError(f"Each class needs {FEWEST_PER_CLASS} rows; got {counts[1]} fraud and {counts[0]} others.")
    groups = repeat_groups(table.X)
    if np.count_nonzero(class_counts(labels, groups), axis=0).min() < 2:
        raise QfraudError("All the rows of one class are copies of one row, so no model can be tested on another.")
    parts = stratified_folds(labels, folds, seed, groups)
    tasks = [(model, seed, frame, labels, *part) for model in models.values() for part in parts]
    runs = iter(run_tasks(_fold, tasks, "cross-validating"))
    results = {}
    for name in models:
        results[name] = Validation(table.is_fraud, np.empty(len(labels)), 0.0)
        for (_, held_out), run in zip(parts, runs):
            results[name].score[held_out] = run.test
            results[name].fit_seconds += run.train_seconds / len(parts)
    return results


def _fold(
    model: Any, seed: int, frame: pd.DataFrame, labels: np.ndarray, train: np.ndarray, held_out: np.ndarray
) -> Any:
    return fit_and_score(model, seed, frame.iloc[train], labels[train], frame.iloc[held_out])
