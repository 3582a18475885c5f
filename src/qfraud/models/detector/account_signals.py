"""Finding the seven account features, and a pipeline step that derives signals from them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from qfraud.core.names import ACCOUNT_FEATURES, plain_name
from qfraud.operations.account_signals import DeriveSignals


def find_account_columns(names: Sequence[str]) -> tuple[int, ...] | None:
    """Where the seven features are among `names`, if they are all there."""
    plain = [plain_name(name).replace("neighbours", "neighbors") for name in names]
    wanted = [plain_name(name) for name in ACCOUNT_FEATURES]
    return tuple(map(plain.index, wanted)) if set(wanted) <= set(plain) else None


class AccountSignals(TransformerMixin, BaseEstimator):
    """Replace the seven features, found at `columns`, with signals derived from them."""

    def __init__(self, columns: Sequence[int]) -> None:
        self.columns = columns

    def fit(self, X: Any, y: Any = None) -> "AccountSignals":
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self.operation()(X)

    def operation(self) -> DeriveSignals:
        return DeriveSignals(list(self.columns))
