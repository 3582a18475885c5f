"""The two kinds of operation, and the checks that a loaded one passes before it runs."""

from collections.abc import Callable

import numpy as np

# A `Scorer`, or the method of a fitted member that stands in for one until the model is saved.
Score = Callable[[np.ndarray], np.ndarray]


class Transform:
    """From rows to rows."""

    def __call__(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def check(self, columns: int) -> int:
        """Raise ValueError unless this can take rows of `columns` values. Returns the columns that it gives."""
        return columns

    def can_stand_for(self, other: "Transform") -> bool:
        """Whether it is sure to give what the other does. Only a costly step needs to say so."""
        return False


class Scorer:
    """From rows to one number for each."""

    def __call__(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def check(self, columns: int) -> None:
        """Raise ValueError unless this can take rows of `columns` values."""
        raise NotImplementedError


def require(holds: object, problem: str) -> None:
    if not holds:
        raise ValueError(problem)


def require_floats(array: np.ndarray, *shape: int) -> None:
    require(array.dtype == float and array.shape == shape, f"an array is not {shape} floats")


def require_indices(indices: np.ndarray, size: int) -> None:
    require(indices.dtype == np.int64 and indices.ndim == 1, "indices are not a list of whole numbers")
    require(((indices >= 0) & (indices < size)).all(), "an index is out of range")


def check_scorers(columns: int, *scorers: Score) -> None:
    require(scorers, "an ensemble has no members")
    for scorer in scorers:
        if not isinstance(scorer, Scorer):
            raise ValueError("a member gives no score")
        scorer.check(columns)
