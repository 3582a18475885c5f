"""Feature scaling for kernels and circuits."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import validate_data

from qfraud.core.errors import check_choice, check_number
from qfraud.operations.base import Transform
from qfraud.operations.scaling import Ranks, Raw

QUANTILES = 256
# Ranks spread over this width have variance 1.
UNIT_VARIANCE = 12**0.5


class RankScaler(TransformerMixin, BaseEstimator):
    """Map each column by rank to an interval of length `width` around `centre`.

    Unlike scikit-learn's QuantileTransformer, it gives tied values their middle rank at the ends of
    the range too, where counts and amounts have most of their ties.
    """

    def __init__(self, width: float = 1.0, centre: float = 0.0) -> None:
        self.width = width
        self.centre = centre

    def fit(self, X: Any, y: Any = None, sample_weight: np.ndarray | None = None) -> "RankScaler":
        validate_data(self, X, skip_check_array=True)
        self.knots_ = [_knots(column, sample_weight) for column in np.asarray(X, float).T]
        return self

    def transform(self, X: Any) -> np.ndarray:
        return self.operation()(X)

    def inverse_transform(self, X: Any) -> np.ndarray:
        columns = (np.asarray(X, float).T - self.centre) / self.width
        return np.column_stack(
            [np.interp(column, ranks, values) for column, (values, ranks) in zip(columns, self.knots_)]
        )

    def operation(self) -> Ranks:
        return Ranks(self.knots_, self.width, self.centre)


def _knots(column: np.ndarray, weights: np.ndarray | None) -> np.ndarray:
    """Evenly spaced values of the sorted column, above the share of the weight that lies below each, less a half."""
    if weights is None:
        column, below = np.sort(column), np.arange(len(column) + 1.0)
    else:
        order = np.argsort(column)
        column, below = column[order], np.append(0, np.cumsum(weights[order]))
    values = np.unique(column[np.linspace(0, len(column) - 1, QUANTILES).round().astype(int)])
    ranks = below[np.searchsorted(column, values, "left")] + below[np.searchsorted(column, values, "right")]
    return np.array([values, ranks / (2 * below[-1]) - 0.5])


def fit_scaler(
    X: np.ndarray, scaling: str | None, width: float = 1.0, centre: float = 0.0, weights: np.ndarray | None = None
) -> Transform:
    check_choice("scaling", scaling, ("auto", None))
    check_number("bandwidth", width)
    return RankScaler(width, centre).fit(X, sample_weight=weights).operation() if scaling else Raw()


def scaled(scaler: Transform, X: np.ndarray) -> np.ndarray:
    return scaler(X)
