"""Feature scaling for kernels and circuits."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from qfraud.core.errors import check_choice, check_number

QUANTILES = 256


class RankScaler(TransformerMixin, BaseEstimator):
    """Map each column by rank to an interval of length `width` around `centre`.

    Unlike scikit-learn's QuantileTransformer, it gives tied values their middle rank at the ends of
    the range too, where counts and amounts have most of their ties.
    """

    def __init__(self, width: float = 1.0, centre: float = 0.0) -> None:
        self.width = width
        self.centre = centre

    def fit(self, X: Any, y: Any = None) -> "RankScaler":
        self.knots_ = []
        for column in np.sort(np.asarray(X, float), axis=0).T:
            values = np.unique(column[np.linspace(0, len(column) - 1, QUANTILES).round().astype(int)])
            ranks = np.searchsorted(column, values, "left") + np.searchsorted(column, values, "right")
            self.knots_.append(np.array([values, ranks / (2 * len(column)) - 0.5]))
        return self

    def transform(self, X: Any) -> np.ndarray:
        ranks = [np.interp(column, *knots) for column, knots in zip(np.asarray(X, float).T, self.knots_)]
        return self.centre + self.width * np.column_stack(ranks)


def fit_scaler(X: np.ndarray, scaling: str | None, width: float = 1.0, centre: float = 0.0) -> Any:
    check_choice("scaling", scaling, ("auto", None))
    check_number("bandwidth", width)
    return RankScaler(width, centre).fit(X) if scaling else None


def fit_circuit_scaler(X: np.ndarray, scaling: str | None, bandwidth: Any, feature_map: Any) -> Any:
    """Scale so that nearby rows get overlapping states, at any number of qubits."""
    if isinstance(bandwidth, str) and bandwidth == "auto":
        bandwidth = 1 / np.sqrt(X.shape[1])
    # The ZZ map's pair angles are (pi - a)(pi - b), so away from pi they scramble the state.
    # Amplitudes are normalised, and a small offset keeps a row apart from its negative.
    return fit_scaler(X, scaling, bandwidth, centre=0.1 if feature_map == "amplitude" else np.pi)


def scaled(scaler: Any, X: np.ndarray) -> np.ndarray:
    return X if scaler is None else scaler.transform(X)
