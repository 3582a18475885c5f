"""The two papers' QUBOs, as matrices Q whose energy at the bit vector w is w @ Q @ w."""

from collections.abc import Sequence

import numpy as np


def svm_qubo(kernel: np.ndarray, signs: np.ndarray, precision: Sequence[float]) -> np.ndarray:
    """Ray's equation 17. Multiplier i is `precision` dotted with the i-th run of bits, times the size of sign i."""
    qubo = np.kron(0.5 * kernel * np.outer(signs, signs), np.outer(precision, precision))
    qubo[np.diag_indices_from(qubo)] -= np.outer(np.abs(signs), precision).ravel()
    return qubo


def qboost_qubo(votes: np.ndarray, signs: np.ndarray, weights: np.ndarray, penalty: float) -> np.ndarray:
    """The weighted mean of (votes @ w / N - signs)^2 plus penalty * sum(w), less the constant 1."""
    learners = votes.shape[1]
    weighted = votes.T * (weights / weights.sum())
    qubo = weighted @ votes / learners**2
    qubo[np.diag_indices(learners)] += penalty - 2 * (weighted @ signs) / learners
    return qubo
