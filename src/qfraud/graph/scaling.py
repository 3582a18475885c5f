"""Scaling the nodes' features for a network."""

from dataclasses import dataclass

import numpy as np

from qfraud.core.magnitudes import LARGEST, compressed

SCALINGS = ("auto", "standard")
SMALLEST_SPREAD = 1e-6


@dataclass
class TailSquasher:
    """Leaves a column's middle nearly as it is, and takes the logarithm of its tails, whatever its unit."""

    middle: np.ndarray
    unit: np.ndarray

    @classmethod
    def fit(cls, X: np.ndarray) -> "TailSquasher":
        middle = np.median(X, axis=0)
        distances = (np.abs(column[column != own] - own) for column, own in zip(X.T, middle))
        return cls(middle, np.array([np.median(values) if len(values) else 1.0 for values in distances]))

    def transform(self, X: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore"):
            return np.arcsinh(((X - self.middle) / self.unit).clip(-LARGEST, LARGEST))


@dataclass
class NodeScaler:
    """Gives the training rows mean 0 and variance 1, in float32."""

    squasher: TailSquasher | None
    mean: np.ndarray
    spread: np.ndarray

    @classmethod
    def fit(cls, X: np.ndarray, scaling: str) -> "NodeScaler":
        X = compressed(X, LARGEST)
        squasher = TailSquasher.fit(X) if scaling == "auto" else None
        X = X if squasher is None else squasher.transform(X)
        spread = X.std(axis=0, dtype=float)
        spread[spread <= SMALLEST_SPREAD] = 1
        return cls(squasher, X.mean(axis=0, dtype=float).astype(np.float32), spread.astype(np.float32))

    def transform(self, X: np.ndarray) -> np.ndarray:
        X = compressed(X, LARGEST)
        X = X if self.squasher is None else self.squasher.transform(X)
        centred = X.astype(np.float32) - self.mean
        return np.divide(centred, self.spread, out=centred)
