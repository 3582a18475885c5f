"""Sums of Pauli strings, measured on the states of independent parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from qiskit.exceptions import QiskitError
from qiskit.quantum_info import SparseObservable, SparsePauliOp

from qfraud.core.arrays import require_memory
from qfraud.core.errors import QfraudError
from qfraud.quantum.simulation.program import probabilities


@dataclass(frozen=True)
class SameFlip:
    """The strings that flip the same qubits. String t sends basis state k to `factors[t, k]` times `flipped[k]`."""

    strings: np.ndarray
    factors: np.ndarray
    flipped: np.ndarray | None

    def means(self, states: np.ndarray) -> np.ndarray:
        if self.flipped is None:
            squares = self.factors @ np.square(states.view(float))
            return squares[:, 0::2] + squares[:, 1::2]
        return (self.factors @ (states * states[self.flipped].conj())).real

    def combined(self, states: np.ndarray, amounts: np.ndarray) -> np.ndarray:
        """The sum of the strings on each state, with a column of amounts for each."""
        if self.flipped is None:
            result = np.dot(self.factors.T, amounts.repeat(2, axis=1))
            return np.multiply(result, states.view(float), out=result).view(complex)
        return (np.dot(self.factors.T, amounts) * states)[self.flipped]


def _by_flip(x: np.ndarray, z: np.ndarray) -> list[SameFlip]:
    basis, worth = np.arange(2 ** x.shape[1]), 2 ** np.arange(x.shape[1])
    require_memory(32.0 * len(x) * len(basis), f"Measuring {len(x):,} Pauli strings", "Use fewer strings or qubits.")
    groups = []
    for flip in np.unique(x @ worth):
        strings = np.flatnonzero(x @ worth == flip)
        signs = (-1.0) ** np.bitwise_count((z[strings] @ worth)[:, None] & basis)
        if flip:
            # Y = i X Z.
            signs = signs * 1j ** (x & z)[strings].sum(axis=1, keepdims=True)
        groups.append(SameFlip(strings, signs, basis ^ flip if flip else None))
    return groups


def _as_pauli_sum(observable: Any, qubits: int) -> SparsePauliOp:
    try:
        is_sparse = isinstance(observable, SparseObservable)
        paulis = SparsePauliOp.from_sparse_observable(observable) if is_sparse else SparsePauliOp(observable)
    except (QiskitError, TypeError) as error:
        raise QfraudError(f'An observable is a SparsePauliOp or a label such as "ZI"; got {observable!r}.') from error
    if paulis.num_qubits != qubits:
        raise QfraudError(f"The observable has {paulis.num_qubits} qubits and the circuit has {qubits}.")
    if paulis.coeffs.dtype == object or not np.allclose(paulis.coeffs.imag, 0):
        raise QfraudError("An observable's coefficients must be real numbers.")
    return paulis


class Observables:
    """`parts` are the qubits of each part. A string's mean is the product of its means on them."""

    def __init__(self, observables: Sequence[Any], parts: Sequence[list[int]]) -> None:
        if not len(observables):
            raise QfraudError("Give at least one observable.")
        sums = [_as_pauli_sum(observable, sum(map(len, parts))) for observable in observables]
        x, z = np.vstack([one.paulis.x for one in sums]), np.vstack([one.paulis.z for one in sums])
        self._flips = [_by_flip(x[:, qubits], z[:, qubits]) for qubits in parts]
        self._coefficients = np.zeros((len(sums), len(x)))
        owners = np.repeat(np.arange(len(sums)), [len(one) for one in sums])
        self._coefficients[owners, np.arange(len(x))] = np.concatenate([one.coeffs.real for one in sums])

    def part_means(self, states: Sequence[np.ndarray]) -> np.ndarray:
        """Of shape (parts, strings, rows)."""
        means = np.empty((len(states), self._coefficients.shape[1], states[0].shape[1]))
        for own_means, own_states, flips in zip(means, states, self._flips):
            for flip in flips:
                own_means[flip.strings] = flip.means(own_states)
        return means

    def values(self, part_means: np.ndarray) -> np.ndarray:
        """Of shape (rows, observables)."""
        return (self._coefficients @ part_means.prod(axis=0)).T

    def pulls(self, states: Sequence[np.ndarray], part_means: np.ndarray, slopes: np.ndarray) -> list[np.ndarray]:
        """The pull on each part's states, from the loss's slope in each of the `values`."""
        amounts = 2 * (slopes @ self._coefficients).T
        pulls = []
        for part, (own_states, flips) in enumerate(zip(states, self._flips)):
            own = amounts * part_means[:part].prod(axis=0) * part_means[part + 1 :].prod(axis=0)
            first, *others = (flip.combined(own_states, own[flip.strings]) for flip in flips)
            pulls.append(sum(others, first))
        return pulls


def bloch_vectors(states: np.ndarray) -> np.ndarray:
    """The means of X, Y and Z on each qubit alone, of shape (qubits, 3, rows)."""
    vectors, shares = [], probabilities(states)
    for qubit in range(len(states).bit_length() - 1):
        shape = (-1, 2, 2**qubit, states.shape[1])
        zero, one = states.reshape(shape).swapaxes(0, 1)
        coherence = 2 * (zero.conj() * one).sum(axis=(0, 1))
        of_zero, of_one = shares.reshape(shape).sum(axis=(0, 2))
        vectors.append([coherence.real, coherence.imag, of_zero - of_one])
    return np.array(vectors)
