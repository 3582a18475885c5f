"""Paired bootstrap intervals over test rows and seeds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse

from qfraud.evaluation.metrics import count_metrics

REPLICATES = 1000
MOST_UNITS = 1000


@dataclass(frozen=True)
class Estimate:
    """A measured value at `draws[0]`, followed by its bootstrap replicates."""

    draws: np.ndarray

    @property
    def value(self) -> float:
        return float(self.draws[0])

    @property
    def interval(self) -> tuple[float, float]:
        low, high = np.quantile(self.draws[1:], [0.025, 0.975])
        return float(low), float(high)

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.draws - other.draws)

    def __abs__(self) -> "Estimate":
        return Estimate(np.abs(self.draws))

    def __truediv__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.draws / other.draws)


def exactly(value: float) -> Estimate:
    return Estimate(np.full(REPLICATES + 1, float(value)))


def across(estimates: Sequence[Estimate], reduction: Callable[..., np.ndarray]) -> Estimate:
    """Reduce within each replicate, so that the interval allows for picking the best or the worst."""
    return Estimate(reduction([estimate.draws for estimate in estimates], axis=0))


@cache
def resampling_counts(size: int, seed: Any = 0) -> np.ndarray:
    """How often each of `size` units appears in each replicate. The first row is the sample itself."""
    counts = np.random.default_rng(seed).multinomial(size, np.full(size, 1 / size), REPLICATES)
    return np.vstack([np.ones(size), counts])


def mean_of(values: Any, seed: Any = 0) -> Estimate:
    return Estimate(resampling_counts(len(values), seed) @ np.asarray(values, float) / len(values))


def correlation(x: np.ndarray, ys: list[Estimate]) -> Estimate:
    """Pearson's coefficient, resampling the pairs too. It is 0 where either side is constant."""
    share = resampling_counts(len(x), seed=2) / len(x)
    y = np.column_stack([estimate.draws for estimate in ys])
    dx, dy = x - (share @ x)[:, None], y - (share * y).sum(axis=1, keepdims=True)
    spread = np.sqrt((share * dx**2).sum(axis=1) * (share * dy**2).sum(axis=1))
    return Estimate((share * dx * dy).sum(axis=1) / np.where(spread > 1e-12, spread, np.inf))


class Bootstrap:
    """Resamples the rows, singly or by group, in the same way for every model, and the runs with them.

    Where each run has a split of its own, `tested` has a row for each run, which marks its test rows.
    """

    def __init__(
        self, is_fraud: np.ndarray, groups: np.ndarray | None = None, tested: np.ndarray | None = None
    ) -> None:
        rows = np.arange(len(is_fraud))
        if groups is None:
            # Random groups of rows have the same distribution as single rows, and bound the memory.
            groups = np.random.default_rng(0).permutation(rows) % MOST_UNITS
        names, unit = np.unique(groups, return_inverse=True)
        if len(names) > MOST_UNITS:
            unit = np.random.default_rng(0).permutation(len(names))[unit] % MOST_UNITS
        tested = np.ones((1, len(rows)), bool) if tested is None else tested
        self._fraud, self._others = tested & is_fraud, tested & ~is_fraud
        self._members = sparse.csr_array((np.ones(len(rows), np.float32), (unit, rows)))
        self._counts = resampling_counts(self._members.shape[0]).astype(np.float32)
        self._all_fraud, self._all_others = self._count(self._fraud), self._count(self._others)

    def _count(self, indicators: np.ndarray) -> np.ndarray:
        return (self._counts @ (self._members @ indicators.T.astype(np.float32))).astype(float)

    def metrics(self, flagged: np.ndarray) -> dict[str, Estimate]:
        """Each metric's mean over the runs, which are the rows of `flagged`."""
        tp, fp = self._count(flagged & self._fraud), self._count(flagged & self._others)
        seeds = resampling_counts(len(flagged), seed=1) / len(flagged)
        metrics = count_metrics(tp, fp, self._all_fraud - tp, self._all_others - fp)
        return {name: Estimate((values * seeds).sum(axis=1)) for name, values in metrics.items()}
