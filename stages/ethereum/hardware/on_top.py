"""A meta model on top of a VQC whose test rows a device scored."""

from typing import Any

import numpy as np

from qfraud.evaluation.runs import Run
from qfraud.models.common.fitting import fit_and_score


def fit_on_top(
    meta: Any,
    seed: int,
    X: np.ndarray,
    y: np.ndarray,
    test: np.ndarray,
    train_flags: np.ndarray,
    test_flags: np.ndarray,
) -> Run:
    return fit_and_score(meta, seed, np.column_stack([X, train_flags]), y, np.column_stack([test, test_flags]))
