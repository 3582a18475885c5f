"""Linear scores, and sums of a classical kernel over stored rows."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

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
    """sum_i weights_i K(x, rows_i) + bias. Subclasses say what K is."""

    rows: np.ndarray
    weights: np.ndarray
    bias: float

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return self.bias + map_rows(lambda block: self.kernel(block) @ self.weights, X, len(self.weights))

    def kernel(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def check(self, columns: int) -> None:
        require_floats(self.weights, len(self.rows))
        require_floats(self.rows, len(self.weights), columns)


def rbf_kernel(X: np.ndarray, Y: np.ndarray, sigma: float) -> np.ndarray:
    # A distance that overflows gives the right kernel, 0.
    with np.errstate(over="ignore"):
        return np.exp(cdist(X, Y, "sqeuclidean") / (-2 * sigma**2))


@dataclass
class RbfSum(KernelSum):
    sigma: float

    def kernel(self, X: np.ndarray) -> np.ndarray:
        return rbf_kernel(X, self.rows, self.sigma)

    def check(self, columns: int) -> None:
        super().check(columns)
        require(self.sigma > 0, "a kernel's width is not positive")


@dataclass
class PolynomialSum(KernelSum):
    gamma: float
    offset: float
    degree: int

    def kernel(self, X: np.ndarray) -> np.ndarray:
        return (self.gamma * X @ self.rows.T + self.offset) ** self.degree


def matern_kernel(X: np.ndarray, Y: np.ndarray, amplitude: float, length: float) -> np.ndarray:
    """Matérn 3/2, where `length` is for each column."""
    # A matrix product is several times quicker than cdist on wide rows.
    squares = -2 * (X @ Y.T)
    squares += np.einsum("ij,ij->i", X, X)[:, None]
    squares += np.einsum("ij,ij->i", Y, Y)
    if X is Y:
        np.fill_diagonal(squares, 0)
    distance = np.sqrt(np.maximum(squares, 0, out=squares), out=squares)
    distance *= np.sqrt(3 / X.shape[1]) / length
    return amplitude * (1 + distance) * np.exp(-distance)


@dataclass
class MaternSum(KernelSum):
    amplitude: float
    length: float

    def __call__(self, X: np.ndarray) -> np.ndarray:
        parts = blocks(len(X), len(self.rows), least=1024)
        return self.bias + np.concatenate([self.kernel(X[part]) @ self.weights for part in parts])

    def kernel(self, X: np.ndarray) -> np.ndarray:
        return matern_kernel(X, self.rows, self.amplitude, self.length)

    def check(self, columns: int) -> None:
        super().check(columns)
        require(self.length > 0, "a kernel's length is not positive")
