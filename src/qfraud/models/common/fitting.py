"""Fitting a table model once and scoring a study's rows: the task that sweeps and seeds repeat."""

import warnings
from time import perf_counter
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from qfraud.core.magnitudes import LARGEST, compressed
from qfraud.evaluation.runs import Run
from qfraud.models.common.base import BinaryClassifier, margin, seeded

# What fitted models can tell about themselves.
FACTS = {"energy": "energy_", "smallest_eigenvalue": "smallest_eigenvalue_", "members": "members_"}


def fit_and_score(
    model: Any, seed: int, X: Any, y: np.ndarray, test: Any, validation: Any = None, score_train: bool = False
) -> Run:
    started = perf_counter()
    with warnings.catch_warnings():
        # Ray's logistic regression stops early on raw features, and that is part of the protocol.
        warnings.simplefilter("ignore", ConvergenceWarning)
        model = seeded(model, seed).fit(_readable(model, X), y)
    return score_fitted(model, perf_counter() - started, test, validation, X if score_train else None)


def _readable(model: Any, X: Any) -> Any:
    """Our own models see to huge values themselves. A bare forest or booster would fail on them."""
    if isinstance(model, BinaryClassifier) or not isinstance(X, np.ndarray):
        return X
    return compressed(X, LARGEST)


def score_fitted(model: Any, train_seconds: float, test: Any, validation: Any = None, train: Any = None) -> Run:
    started = perf_counter()
    scores = _scores(model, test)
    seconds = perf_counter() - started
    facts = {fact: value for fact, name in FACTS.items() if (value := getattr(model, name, None)) is not None}
    trees = len(model.kept_) if hasattr(model, "kept_") else getattr(model, "n_estimators", None)
    if trees is not None:
        facts["estimators"] = trees
    return Run(scores, _scores(model, validation), _scores(model, train), train_seconds, seconds, facts)


def _scores(model: Any, X: Any) -> np.ndarray:
    return np.zeros(0) if X is None else margin(model, _readable(model, X))


def fit_with_early_stopping(
    booster: Any, X: Any, y: np.ndarray, test: Any, validation: Any, validation_y: np.ndarray, patience: int
) -> Run:
    """Grow a LightGBM model until its validation PR-AUC stops rising."""
    from lightgbm import early_stopping

    started = perf_counter()
    booster.set_params(metric="average_precision")
    X, watched = _readable(booster, X), _readable(booster, validation)
    booster.fit(X, y, eval_X=(watched,), eval_y=(validation_y,), callbacks=[early_stopping(patience, verbose=False)])
    run = score_fitted(booster, perf_counter() - started, test, validation)
    run.facts["estimators"] = booster.best_iteration_
    return run
