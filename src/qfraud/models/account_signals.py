"""What the seven account features imply: ratios, leftover balances and round amounts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from qfraud.core.names import ACCOUNT_FEATURES, plain_name

# Ether below this is dust, and about the fee of one transfer.
DUST, FEE = 1e-6, 1e-3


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
        columns = list(self.columns)
        return np.column_stack([*_signals(*X[:, columns].clip(0).T), np.delete(X, columns, axis=1)])


def _signals(*features: np.ndarray) -> list[np.ndarray]:
    incoming, outgoing, degree, received, sent, strength, neighbors = features
    balance = received - sent
    fee_per_transfer = np.abs(balance) / np.maximum(outgoing, 1)
    emptied = (sent > 0) & (balance >= 0)
    return [
        *(np.log1p(count) for count in (incoming, outgoing, degree, neighbors)),
        *(np.log(ether + FEE) for ether in (received, sent, strength)),
        np.log(received / np.maximum(incoming, 1) + DUST),
        np.log(sent / np.maximum(outgoing, 1) + DUST),
        np.log(strength / np.maximum(neighbors, 1) + DUST),
        incoming / np.maximum(degree, 1),
        neighbors / np.maximum(degree, 1),
        np.log((neighbors + 1) / (incoming + 1)),
        np.log((neighbors + 1) / (outgoing + 1)),
        np.log1p(np.maximum(degree - neighbors, 0)),
        np.log1p(np.minimum(incoming, outgoing)),
        # At least this many distinct senders, whoever the outgoing transfers went to.
        np.log1p(np.maximum(neighbors - outgoing, 0)),
        balance / (strength + DUST),
        np.arcsinh(balance / FEE),
        np.log(np.abs(balance) / (strength + DUST) + DUST),
        # A drained account keeps no more than its fees.
        emptied / (1 + (fee_per_transfer / (10 * FEE)) ** 2),
        (incoming > 0) * 1.0,
        (outgoing > 0) * 1.0,
        (balance < -DUST) * 1.0,
        _significant_digits(received),
        _significant_digits(sent),
    ]


def _significant_digits(ether: np.ndarray) -> np.ndarray:
    """People type round amounts. Counted up to six, which is what a float32 column holds."""
    mantissa = ether / 10 ** np.floor(np.log10(np.maximum(ether, 1e-30)))
    shifted = mantissa[:, None] * 10.0 ** np.arange(5)
    return (ether > 0) + (np.abs(shifted - shifted.round()) > 2e-7 * shifted).sum(axis=1)
