"""Fitting a model on no more rows and columns than it can take."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.stats import rankdata

from qfraud.core.errors import check_count
from qfraud.models.common.base import BinaryClassifier, Members, as_member
from qfraud.models.common.weights import TrainingRows, fit_member
from qfraud.operations.base import Scorer
from qfraud.operations.composition import Chain
from qfraud.operations.scaling import Select


class Reduced(BinaryClassifier):
    """`estimator` on at most `max_rows` rows, as balanced as can be, and `max_columns` columns."""

    def __init__(self, estimator: Any, max_rows: int, max_columns: int | None = None, random_state: Any = None) -> None:
        self.estimator = estimator
        self.max_rows = max_rows
        self.max_columns = max_columns
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "Reduced":
        check_count("max_rows", self.max_rows, least=2)
        if self.max_columns is not None:
            check_count("max_columns", self.max_columns)
        rows = self._training_rows(X, y, sample_weight)
        rows = sampled(rows, self.max_rows, self._seed())
        self.columns_ = informative_columns(rows.X, rows.is_fraud, self.max_columns or rows.X.shape[1])
        narrowed = replace(rows, X=rows.X[:, self.columns_])
        self.estimator_ = fit_member(as_member(self.estimator, self.random_state), narrowed)
        return self

    def _scorer(self, members: Members) -> Scorer:
        return Chain([Select(self.columns_)], members.margin(self.estimator_))


def sampled(rows: TrainingRows, size: int, seed: int) -> TrainingRows:
    """A `balanced_sample`. Weights that favour the rarer class give way as far as the sample favours it already."""
    sample = rows[balanced_sample(rows.is_fraud, size, seed)]
    if sample.weights is None or len(sample) == len(rows):
        return sample
    by_sample, by_weights = _odds(sample.is_fraud), _odds(rows.is_fraud, rows.weights)
    wanted = max(by_sample, by_weights) if _odds(rows.is_fraud) < 1 else min(by_sample, by_weights)
    factor = wanted / _odds(sample.is_fraud, sample.weights)
    weights = np.where(sample.is_fraud, factor * sample.weights, sample.weights)
    return replace(sample, weights=weights * rows.counts.mean() / weights.mean())


def _odds(is_fraud: np.ndarray, weights: np.ndarray | None = None) -> float:
    others, fraud = np.bincount(is_fraud, weights, minlength=2)
    return float(fraud / others)


def balanced_sample(is_fraud: np.ndarray, size: int, seed: int) -> np.ndarray:
    """At most `size` rows, in their order. The rarer class gets up to half of them."""
    generator = np.random.default_rng(seed)
    rare, common = sorted((np.flatnonzero(is_fraud), np.flatnonzero(~is_fraud)), key=len)
    rare = generator.permutation(rare)[: size // 2]
    return np.sort(np.concatenate([rare, generator.permutation(common)[: size - len(rare)]]))


def informative_columns(X: np.ndarray, is_fraud: np.ndarray, count: int) -> np.ndarray:
    """Choose columns one at a time by rank correlation with what the earlier ones leave unexplained."""
    if X.shape[1] <= count:
        return np.arange(X.shape[1])
    ranks = rankdata(X, axis=0) / len(X)
    ranks -= ranks.mean(axis=0)
    chosen: list[int] = []
    for _ in range(count):
        lengths = np.linalg.norm(ranks, axis=0) + 1e-6
        gain = np.abs(is_fraud.astype(float) @ ranks) / lengths
        gain[chosen] = -1
        chosen.append(int(gain.argmax()))
        direction = ranks[:, chosen[-1]] / lengths[chosen[-1]]
        ranks -= np.outer(direction, direction @ ranks)
    return np.sort(chosen)
