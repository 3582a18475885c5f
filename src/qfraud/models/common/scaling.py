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

    def fit(self, X: Any, y: Any = None) -> "RankScaler":
        validate_data(self, X, skip_check_array=True)
        self.knots_ = []
        for column in np.sort(np.asarray(X, float), axis=0).T:
            values = np.unique(column[np.linspace(0, len(column) - 1, QUANTILES).round().astype(int)])
            ranks = np.searchsorted(column, values, "left") + np.searchsorted(column, values, "right")
            self.knots_.append(np.array([values, ranks / (2 * len(column)) - 0.5]))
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


def fit_scaler(X: np.ndarray, scaling: str | None, width: float = 1.0, centre: float = 0.0) -> Transform:
    check_choice("scaling", scaling, ("auto", None))
    check_number("bandwidth", width)
    return RankScaler(width, centre).fit(X).operation() if scaling else Raw()


def scaled(scaler: Transform, X: np.ndarray) -> np.ndarray:
    return scaler(X)
