"""From an array or a DataFrame of any columns to a matrix of floats."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_float_dtype
from sklearn.utils.validation import check_consistent_length, column_or_1d, validate_data

from qfraud.core.columns import Feature, FeatureRows, Kind, numbered_columns
from qfraud.core.errors import QfraudError
from qfraud.operations.decisions import refuse_infinity


class TableInput:
    """Reads an estimator's X.

    Attributes
    ----------
    features_ : the columns that it learns from, each with its name and kind.
    left_out_ : the other columns of a DataFrame, each with the reason.
    """

    def _read_training(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        self.left_out_: dict[str, str] = {}
        self._places: list[int] | slice = slice(None)
        if isinstance(X, FeatureRows):
            self.feature_names_in_, self.n_features_in_ = np.array(X.names, object), len(X.names)
            rows, y = X, np.asarray(y)
        elif _needs_reading(X):
            validate_data(self, X, y, skip_check_array=True)
            check_consistent_length(X, y)
            rows, y = self._find_features(X), column_or_1d(y, warn=True)
        else:
            with _within_floats():
                X, y = validate_data(self, X, y, dtype=np.float64, ensure_all_finite=False)
            rows = FeatureRows(X, [Feature(name) for name in self._column_names()])
        self.features_ = rows.features
        refuse_infinity(rows.X, rows.names)
        return rows.X, y

    def _find_features(self, frame: pd.DataFrame) -> FeatureRows:
        # DuckDB is loaded only for a frame that needs it.
        from qfraud.tables.frames import find_frame_features

        read = find_frame_features(frame, self._column_names())
        self._places, self.left_out_ = read.places, read.left_out
        if read.notes:
            warnings.warn(" ".join(read.notes), stacklevel=5)
        return read.rows

    def _column_names(self) -> list[str]:
        return list(getattr(self, "feature_names_in_", numbered_columns(self.n_features_in_)))

    def _read_scoring(self, X: Any) -> np.ndarray:
        if isinstance(X, FeatureRows):
            return X.X
        if _needs_reading(X) or self.left_out_ or any(feature.holds != Kind.NUMBER for feature in self.features_):
            from qfraud.tables.frames import read_frame

            X = read_frame(self._feature_columns(X), self.features_)
        else:
            with _within_floats():
                X = validate_data(self, X, dtype=np.float64, ensure_all_finite=False, reset=False)
        refuse_infinity(X, self._feature_names())
        return X

    def _feature_columns(self, X: Any) -> pd.DataFrame:
        """The columns that were left out need not be there."""
        if self.left_out_ and set(self._feature_names()) <= set(getattr(X, "columns", ())):
            return X[self._feature_names()]
        validate_data(self, X, skip_check_array=True, reset=False)
        return pd.DataFrame(X).iloc[:, self._places]

    def _feature_names(self) -> list[str]:
        return [feature.name for feature in self.features_]

    def _kinds(self) -> list[str]:
        return [feature.holds for feature in self.features_]


def _needs_reading(X: Any) -> bool:
    return isinstance(X, pd.DataFrame) and len(X) > 0 and not all(map(is_float_dtype, X.dtypes))


@contextmanager
def _within_floats() -> Iterator[None]:
    try:
        yield
    except OverflowError as error:
        raise QfraudError("X has a whole number beyond 1.8e308, the largest that a float holds.") from error
