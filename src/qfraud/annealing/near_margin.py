"""The SVM's QUBO on many rows. Most multipliers are plainly 0 or at their most, so only the others are annealed."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from qfraud.annealing.qubo import svm_qubo
from qfraud.annealing.solve import Solution, minimise
from qfraud.core.progress import progress

ANNEALED_ROWS = 200
ROUNDS = 6
# A change of energy below this is rounding.
NO_GAIN = 1e-9


def anneal_near_margin(
    kernel: np.ndarray,
    signs: np.ndarray,
    precision: Sequence[float],
    beta_range: tuple[float, float],
    reads: int,
    seed: int,
) -> Solution:
    """Each row's sum of bits times `precision`. The arguments are those of `svm_qubo` and `minimise`."""
    steps = _Steps(kernel, signs, precision)
    steps.descend()
    for turn in progress(range(ROUNDS), "annealing"):
        free = np.sort(np.argsort(steps.firmness(), kind="stable")[:ANNEALED_ROWS])
        qubo = svm_qubo(kernel[np.ix_(free, free)], signs[free], precision)
        qubo[np.diag_indices_from(qubo)] += np.outer(steps.pull_of_others(free), precision).ravel()
        bits = minimise(qubo, beta_range, None, reads, (seed + turn) % 2**31)
        steps.try_values(free, bits.values.reshape(len(free), -1) @ np.asarray(precision, float))
    return Solution(steps.values, steps.energy)


class _Steps:
    """A value for each row, which starts at 0, and the energy's slope in each."""

    def __init__(self, kernel: np.ndarray, signs: np.ndarray, precision: Sequence[float]) -> None:
        self._kernel, self._signs = kernel, signs
        self._levels = np.unique(np.array(list(product((0, 1), repeat=len(precision)))) @ np.asarray(precision, float))
        self._curvature = kernel.diagonal() * signs**2
        self.values, self._slopes = np.zeros(len(signs)), -np.abs(signs)

    @property
    def energy(self) -> float:
        return float(self.values @ (self._slopes - np.abs(self._signs)) / 2)

    def descend(self) -> None:
        """Make the best change of one row, until none lowers the energy."""
        while True:
            changes = self._levels[:, None] - self.values
            rises = changes * (self._slopes + changes * self._curvature / 2)
            level, row = np.unravel_index(rises.round(12).argmin(), rises.shape)
            if rises[level, row] > -NO_GAIN:
                return
            self._set(np.array([row]), self._levels[level])

    def firmness(self) -> np.ndarray:
        """How hard each row is pressed against the end of its range. Between the ends, that is not at all."""
        is_between = (self.values > 0) & (self.values < self._levels[-1])
        return np.where(is_between, -1, np.abs(self._slopes / self._signs).round(12))

    def pull_of_others(self, rows: np.ndarray) -> np.ndarray:
        others = self._signs * self.values
        others[rows] = 0
        return self._signs[rows] * (self._kernel[rows] @ others)

    def try_values(self, rows: np.ndarray, values: np.ndarray) -> None:
        """Keep them, and the descent from them, if that ends lower."""
        before, slopes, energy = self.values.copy(), self._slopes.copy(), self.energy
        self._set(rows, values)
        self.descend()
        if self.energy > energy:
            self.values, self._slopes = before, slopes

    def _set(self, rows: np.ndarray, values: np.ndarray) -> None:
        self._slopes += self._signs * ((self._signs[rows] * (values - self.values[rows])) @ self._kernel[rows])
        self.values[rows] = values
