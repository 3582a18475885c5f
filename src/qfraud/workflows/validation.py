"""Cross-validated metrics of whole recipes, whose tuning and thresholds are redone in every fold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from qfraud.core.errors import QfraudError
from qfraud.core.parallel import run_tasks
from qfraud.data.labelled_table import LabelledTable
from qfraud.evaluation.metrics import at_prevalence, run_metrics
from qfraud.models.fitting import fit_and_score
from qfraud.models.folds import stratified_folds

FEWEST_PER_CLASS = 5


@dataclass
class Validation:
    """Each row's score comes from a model that never saw it, and is above 0 where that model flags it."""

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
    parts = stratified_folds(labels, folds, seed)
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
