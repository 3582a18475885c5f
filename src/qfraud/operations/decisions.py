"""From a score for fraud to scikit-learn's terms, in which `classes_` is sorted and fraud may come first."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from qfraud.core.errors import QfraudError


class Decisions:
    """What a fitted estimator and a loaded one share."""

    classes_: np.ndarray
    _fraud_position: int

    @property
    def fraud_label_(self) -> Any:
        return self.classes_[self._fraud_position]

    def _fraud_margin(self, X: Any) -> np.ndarray:
        """A score that is above 0 for the rows to flag."""
        raise NotImplementedError

    def decision_function(self, X: Any) -> np.ndarray:
        """A score that is above 0 for `classes_[1]`, whether or not that is `fraud_label_`."""
        score = self._fraud_margin(X)
        if self._fraud_position == 1:
            return score
        # A tied vote flags nothing, so it has to come out just above 0.
        return np.where(score == 0, np.finfo(float).tiny, -score)

    def predict(self, X: Any) -> np.ndarray:
        positions = np.where(self.decision_function(X) > 0, 1, 0)
        return self.classes_[positions]

    def _class_probabilities(self, fraud: np.ndarray) -> np.ndarray:
        """The probability of fraud and of the rest, in the order of `classes_`."""
        return np.column_stack([1 - fraud, fraud] if self._fraud_position == 1 else [fraud, 1 - fraud])


def refuse_infinity(X: np.ndarray, names: Sequence[str]) -> None:
    if np.isinf(X).any():
        row, column = np.argwhere(np.isinf(X))[0]
        raise QfraudError(f"X has infinity at row {row}, column {names[column]}.")
