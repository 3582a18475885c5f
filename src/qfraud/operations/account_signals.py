"""What the seven account features imply: ratios, leftover balances and round amounts.

Saved models depend on these signals and their order. Other signals need a new operation.
"""

from dataclasses import dataclass

import numpy as np

from qfraud.core.names import ACCOUNT_FEATURES
from qfraud.operations.base import Transform, require, require_indices

# Ether below this is dust, and about the fee of one transfer.
DUST, FEE = 1e-6, 1e-3


@dataclass
class DeriveSignals(Transform):
    """Replace the seven features, found at `columns`, with signals derived from them."""

    columns: list[int]

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return np.vstack([*_signals(*X.T[self.columns].clip(0)), np.delete(X.T, self.columns, axis=0)]).T

    def can_stand_for(self, other: Transform) -> bool:
        return self == other

    def check(self, columns: int) -> int:
        require_indices(np.array(self.columns), columns)
        require(len(set(self.columns)) == len(ACCOUNT_FEATURES), "an account feature is missing")
        return self(np.zeros((1, columns))).shape[1]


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
        np.where(emptied, 1 / (1 + (fee_per_transfer / (10 * FEE)) ** 2), 0.0),
        np.where(incoming > 0, 1.0, 0.0),
        np.where(outgoing > 0, 1.0, 0.0),
        np.where(balance < -DUST, 1.0, 0.0),
        _significant_digits(received),
        _significant_digits(sent),
    ]


def _significant_digits(ether: np.ndarray) -> np.ndarray:
    """People type round amounts. Counted up to six, which is what a float32 column holds."""
    mantissa = ether / 10 ** np.floor(np.log10(np.maximum(ether, 1e-30)))
    shifted = mantissa[:, None] * 10.0 ** np.arange(5)
    has_more_digits = np.abs(shifted - shifted.round()) > 2e-7 * shifted
    return np.where(ether > 0, 1, 0) + np.count_nonzero(has_more_digits, axis=1)
