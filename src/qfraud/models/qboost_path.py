"""QBoost along a grid of regularizations."""

from collections.abc import Sequence
from contextlib import suppress
from time import perf_counter
from typing import Any

import numpy as np

from qfraud.evaluation.runs import Run
from qfraud.models.common.base import seeded
from qfraud.models.common.fitting import score_fitted
from qfraud.models.qboost import NoTreeKept


def fit_qboost_path(
    model: Any, seed: int, X: Any, y: np.ndarray, test: Any, validation: Any, regularizations: Sequence[float]
) -> list[Run]:
    """A run for each of the rising regularizations that keeps a tree, from one set of trees."""
    started = perf_counter()
    model = seeded(model, seed).set_params(regularization=regularizations[0]).fit(X, y)
    seconds = perf_counter() - started
    runs = [score_fitted(model, seconds, test, validation)]
    with suppress(NoTreeKept):
        for price in regularizations[1:]:
            runs.append(score_fitted(model.select(price), seconds, test, validation))
    return runs
