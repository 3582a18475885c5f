"""Fitting several models at once, on all rows or fold by fold."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.model_selection import PredefinedSplit, StratifiedKFold

from qfraud.core.errors import QfraudError, check_count
from qfraud.core.parallel import run_tasks
from qfraud.models.common.base import as_member, margin
from qfraud.models.common.repeats import class_counts, deal_groups
from qfraud.models.common.weights import TrainingRows, fit_member


def stratified_folds(
    labels: np.ndarray, folds: int, seed: int, groups: np.ndarray | None = None
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Shuffled folds that keep each group whole, fewer where the rarer class has too few to appear in each."""
    check_count("cv", folds, least=2)
    rarest = int(np.bincount(labels, minlength=2).min())
    if rarest < 2:
        raise QfraudError(f"Cross-validation needs at least 2 rows of each class; one class has {rarest}.")
    if groups is None or np.bincount(groups).max() == 1:
        return list(StratifiedKFold(min(folds, rarest), shuffle=True, random_state=seed).split(labels, labels))
    groups = _without_sole_groups(labels, groups)
    counts = class_counts(labels, groups)
    folds = min(folds, int(np.count_nonzero(counts, axis=0).min()))
    return list(PredefinedSplit(deal_groups(counts, folds, seed)[groups]).split())


def _without_sole_groups(labels: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Break up a group that holds a whole class, as no model could be fitted without it."""
    for label in (0, 1):
        holders = np.unique(groups[labels == label])
        if len(holders) == 1:
            groups = np.where(groups == holders[0], groups.max() + 1 + np.arange(len(groups)), groups)
    return np.unique(groups, return_inverse=True)[1]


def fit_each(models: Sequence[Any], rows: TrainingRows, seed: int) -> list[Any]:
    return run_tasks(_fit, [(model, rows, seed) for model in models], "fitting", threads=True)


def out_of_fold(
    models: Sequence[Any],
    rows: TrainingRows,
    groups: np.ndarray,
    folds: int,
    seed: int,
    response: Callable[[Any, np.ndarray], np.ndarray] = margin,
) -> np.ndarray:
    """A column for each model, whose every row comes from a copy that was fitted without its group."""
    parts = stratified_folds(rows.is_fraud.astype(int), folds, seed, groups)
    tasks = [(model, rows, seed, *part, response) for model in models for part in parts]
    results = iter(run_tasks(held_out_output, tasks, "cross-validating", threads=True))
    outputs = np.empty((len(rows), len(models)))
    for column in range(len(models)):
        for _, held_out in parts:
            outputs[held_out, column] = next(results)
    return outputs


def _fit(model: Any, rows: TrainingRows, seed: int) -> Any:
    return fit_member(as_member(model, seed), rows)


def held_out_output(
    model: Any,
    rows: TrainingRows,
    seed: int,
    train: np.ndarray,
    held_out: np.ndarray,
    response: Callable[[Any, np.ndarray], np.ndarray] = margin,
) -> np.ndarray:
    return response(_fit(model, rows[train], seed), rows.X[held_out])
