"""Linear scores, and sums of a classical kernel over stored rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from qfraud.core.arrays import blocks, map_rows
from qfraud.operations.base import Scorer, require, require_floats


@dataclass
class Linear(Scorer):
    weights: np.ndarray
    bias: float

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return X @ self.weights + self.bias

    def check(self, columns: int) -> None:
        require_floats(self.weights, columns)


@dataclass
class KernelSum(Scorer):
    """sum_i weights_i K(x, rows_i) + bias. Each subclass has its own K."""

    rows: np.ndarray
    weights: np.ndarray
    bias: float

    def _sum_over(self, kernel: Callable[[np.ndarray], np.ndarray], X: np.ndarray) -> np.ndarray:
        return self.bias + map_rows(lambda block: kernel(block) @ self.weights, X, len(self.weights))

    def check(self, columns: int) -> None:
        require_floats(self.weights, len(self.rows))
        require_floats(self.rows, len(self.weights), columns)


def rbf_kernel(X: np.ndarray, Y: np.ndarray, sigma: float) -> np.ndarray:
    # It is slow to load, and the default model doesn't need it.
    from scipy.spatial.distance import cdist

    # A distance that overflows gives the right kernel, 0.
    with np.errstate(over="ignore"):
        return np.exp(cdist(X, Y, "sqeuclidean") / (-2 * sigma**2))


@dataclass
class RbfSum(KernelSum):
    sigma: float

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return self._sum_over(lambda block: rbf_kernel(block, self.rows, self.sigma), X)

    def check(self, columns: int) -> None:
        super().check(columns)
        require(self.sigma > 0, "a kernel's width is not positive")


@dataclass
class PolynomialSum(KernelSum):
    gamma: float
    offset: float
    degree: int

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return self._sum_over(lambda block: (self.gamma * block @ self.rows.T + self.offset) ** self.degree, X)


def _matern_sides(X: np.ndarray, Y: np.ndarray, length: float) -> tuple[np.ndarray, np.ndarray]:
    """Two matrices whose product is the squared distances, in the kernel's unit. That is far quicker than cdist."""
    left, right = (rows * (np.sqrt(3 / X.shape[1]) / length) for rows in (X, Y))
    left = np.column_stack([left, np.vecdot(left, left), np.ones(len(X))])
    return left, np.vstack([-2 * right.T, np.ones(len(Y)), np.vecdot(right, right)])


def _matern_of_squares(squares: np.ndarray) -> np.ndarray:
    """(1 + d) exp(-d), in the place of the squares. Rounding may have left some just below 0."""
    distance = np.sqrt(np.abs(squares, out=squares), out=squares)
    decay = np.exp(-distance)
    distance += 1
    return np.multiply(distance, decay, out=distance)


def matern_gram(X: np.ndarray, amplitude: float, length: float) -> np.ndarray:
    """Matérn 3/2, where `length` is for each column."""
    squares = np.matmul(*_matern_sides(X, X, length))
    np.fill_diagonal(squares, 0)
    return amplitude * _matern_of_squares(squares)


@dataclass
class MaternSum(KernelSum):
    amplitude: float
    length: float

    def __call__(self, X: np.ndarray) -> np.ndarray:
        left, right = _matern_sides(X, self.rows, self.length)
        sums = [_matern_of_squares(left[part] @ right) @ self.weights for part in blocks(len(X), 2 * len(self.rows))]
        return self.bias + self.amplitude * np.concatenate(sums)

    def check(self, columns: int) -> None:
        super().check(columns)
        require(self.length > 0, "a kernel's length is not positive")
