"""Outcome frequencies, and undoing readout errors."""

from typing import Any

import numpy as np

from qfraud.core.arrays import require_memory


def require_outcomes(circuits: int, qubits: int) -> None:
    """Refuse, before anything is run or paid for, a request whose answers couldn't be held."""
    size = 16.0 * circuits * 2.0 ** min(qubits, 500)
    require_memory(size, f"The outcomes of {circuits:,} circuits of {qubits} qubits", "Use fewer columns or rows.")


def frequencies(outcomes: np.ndarray, qubits: int) -> np.ndarray:
    """From measured basis states of shape (circuits, shots) to shares of shape (circuits, 2**qubits)."""
    return np.array([np.bincount(shots, minlength=2**qubits) for shots in outcomes]) / outcomes.shape[1]


def outcome_shares(result: Any) -> np.ndarray:
    """The frequencies in a Sampler's result, a row for each circuit."""
    shares = []
    for pub in result:
        bits = pub.join_data().to_bool_array(order="little")
        outcomes = bits.reshape(-1, *bits.shape[-2:]) @ 2 ** np.arange(bits.shape[-1])
        shares.append(frequencies(outcomes, bits.shape[-1]))
    return np.vstack(shares)


def mitigate(measured: np.ndarray, all_zeros: np.ndarray, all_ones: np.ndarray) -> np.ndarray:
    """Invert each qubit's confusion matrix, estimated from the shares seen for |0...0> and |1...1>.

    Errors on different qubits are taken to be independent. The result sums to 1, and may be slightly
    negative in places: clipping it here would bias sums over outcomes.
    """
    outcomes = np.arange(measured.shape[1])
    for qubit in range(len(outcomes).bit_length() - 1):
        reads_one = np.array([shares @ ((outcomes >> qubit) & 1) for shares in (all_zeros, all_ones)])
        inverse = np.linalg.pinv(np.array([1 - reads_one, reads_one]))
        measured = (inverse @ measured.reshape(-1, 2, 2**qubit)).reshape(measured.shape)
    return measured
