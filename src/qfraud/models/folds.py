"""Fitting several models at once, on all rows or fold by fold."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedKFold

from qfraud.core.errors import QfraudError, check_count
from qfraud.core.parallel import run_tasks
from qfraud.models.base import margin, seeded


def stratified_folds(labels: np.ndarray, folds: int, seed: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Shuffled folds, fewer where the rarer class has too few rows to appear in each."""
    check_count("cv", folds, least=2)
    rarest = int(np.bincount(labels, minlength=2).min())
    if rarest < 2:
        raise QfraudError(f"Cross-validation needs at least 2 rows of each class; one class has {rarest}.")
    return list(StratifiedKFold(min(folds, rarest), shuffle=True, random_state=seed).split(labels, labels))


def fit_each(models: Sequence[Any], X: Any, labels: np.ndarray, seed: int) -> list[Any]:
    return run_tasks(_fit, [(model, X, labels, seed) for model in models], "fitting", threads=True)


def out_of_fold(
    models: Sequence[Any],
    X: np.ndarray,
    labels: np.ndarray,
    folds: int,
    seed: int,
    response: Callable[[Any, np.ndarray], np.ndarray] = margin,
) -> np.ndarray:
    """A column for each model, whose every row comes from a copy that was fitted without it."""
    parts = stratified_folds(labels, folds, seed)
    tasks = [(model, X, labels, seed, *part, response) for model in models for part in parts]
    results = iter(run_tasks(_held_out, tasks, "cross-validating", threads=True))
    outputs = np.empty((len(X), len(models)))
    for column in range(len(models)):
        for _, held_out in parts:
            outputs[held_out, column] = next(results)
    return outputs


def _fit(model: Any, X: Any, labels: np.ndarray, seed: int) -> Any:
    return seeded(model, seed).fit(X, labels)


def _held_out(
    model: Any,
    X: np.ndarray,
    labels: np.ndarray,
    seed: int,
    train: np.ndarray,
    held_out: np.ndarray,
    response: Callable[[Any, np.ndarray], np.ndarray],
) -> np.ndarray:
    return response(_fit(model, X[train], labels[train], seed), X[held_out])
