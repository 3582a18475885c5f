"""The rows that a meta model sees."""

from functools import cache

import numpy as np

from stages.runner.study import Study


@cache
def _predictions(study: Study, model: str) -> tuple[np.ndarray, np.ndarray]:
    return study.training_flags(model, study.split().train), study.scores(model)["flagged"]


@cache
def with_predictions(study: Study, bases: tuple[str, ...], seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """`study.arrays()` with each base model's hard predictions appended, in-sample for the training rows."""
    X, y, test = study.arrays()
    for base in bases:
        own, others = (flags[seed % len(flags)] for flags in _predictions(study, base))
        X, test = np.column_stack([X, own]), np.column_stack([test, others])
    return X, y, test
