"""A score to choose settings by, which needs no test rows."""

from typing import Any

import numpy as np

from qfraud.core.parallel import run_tasks
from qfraud.evaluation.metrics import flag_metrics
from qfraud.models.common.fitting import fit_and_score
from qfraud.models.common.folds import stratified_folds
from qfraud.models.common.repeats import repeat_groups

FOLDS = 3


def cross_validated_f1(model: Any, X: Any, y: np.ndarray) -> float | None:
    """F1 over the training rows, each flagged by a fit without it or its repeats. None if a class has one row."""
    if np.bincount(y).min() < 2:
        return None
    folds = stratified_folds(y, FOLDS, seed=0, groups=repeat_groups(np.asarray(X)))
    # `take` picks rows of an array and of a data frame alike.
    tasks = [(model, 0, X.take(kept, axis=0), y[kept], X.take(held_out, axis=0)) for kept, held_out in folds]
    flagged = np.zeros(len(y), bool)
    for (_, held_out), run in zip(folds, run_tasks(fit_and_score, tasks, "cross-validating", here=True)):
        flagged[held_out] = run.flagged
    return float(flag_metrics(y == 1, flagged)["f1"])
