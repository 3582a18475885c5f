"""Operations that scale or choose columns."""

from dataclasses import dataclass

import numpy as np

from qfraud.core.magnitudes import compressed, in_range
from qfraud.operations.base import Transform, require, require_floats, require_indices

# Kernels multiply raw values in pairs, and the products have to be finite.
LARGEST_RAW = 1e100


@dataclass
class InRange(Transform):
    """The extreme `columns` are measured in their `units`, and the others are capped."""

    columns: list[int]
    units: list[float]

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return in_range(X, dict(zip(self.columns, self.units)))

    def check(self, columns: int) -> int:
        require_indices(np.array(self.columns, np.int64), columns)
        require(len(self.units) == len(self.columns) and min(self.units, default=1) > 0, "a column has no unit")
        return columns


@dataclass
class Raw(Transform):
    """Values stay as they are, up to `LARGEST_RAW`."""

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return compressed(X, LARGEST_RAW)


@dataclass
class Unchanged(Transform):
    def __call__(self, X: np.ndarray) -> np.ndarray:
        return X


@dataclass
class Ranks(Transform):
    """Each column's knots are a row of rising values above a row of their ranks, from -0.5 to 0.5."""

    knots: list[np.ndarray]
    width: float
    centre: float

    def __call__(self, X: np.ndarray) -> np.ndarray:
        ranks = [np.interp(column, *knots) for column, knots in zip(np.asarray(X, float).T, self.knots)]
        return self.centre + self.width * np.column_stack(ranks)

    def check(self, columns: int) -> int:
        require(len(self.knots) == columns, "a scaler has other columns than its input")
        for knots in self.knots:
            require_floats(knots, 2, knots.shape[-1])
            require(knots.size and (knots[:, 1:] >= knots[:, :-1]).all(), "a scaler's knots don't rise")
        return columns


@dataclass
class Standardise(Transform):
    mean: np.ndarray
    scale: np.ndarray

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return (X - self.mean) / self.scale

    def check(self, columns: int) -> int:
        require_floats(self.mean, columns)
        require_floats(self.scale, columns)
        require((self.scale > 0).all(), "a scale is not positive")
        return columns


@dataclass
class Stretch(Transform):
    """Each column's distance from `centre`, times its factor."""

    centre: float
    factors: np.ndarray

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return self.centre + self.factors * (X - self.centre)

    def check(self, columns: int) -> int:
        require_floats(self.factors, columns)
        return columns


@dataclass
class Select(Transform):
    columns: np.ndarray

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return X[:, self.columns]

    def check(self, columns: int) -> int:
        require_indices(self.columns, columns)
        return len(self.columns)
