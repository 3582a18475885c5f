"""The fidelity kernel K(a, b) = |<state(a)|state(b)>|^2: exact, with shots, or on a device."""

from typing import Any
from zlib import crc32

import numpy as np
from qiskit.circuit import QuantumCircuit

from qfraud.core.arrays import distinct_rows, map_rows, require_memory
from qfraud.core.errors import QfraudError, check_count
from qfraud.quantum.circuits.encodings import encoding_for
from qfraud.quantum.devices.backends import as_device
from qfraud.quantum.devices.device import Device, in_sequence
from qfraud.quantum.kernels.overlaps import Overlaps


class QuantumKernel:
    """A kernel that also serves as `quantum_kernel` in qiskit-machine-learning's QSVC.

    A sampled Gram matrix is repaired to be positive semi-definite, and `smallest_eigenvalue` then
    holds its value before the repair.
    """

    def __init__(
        self,
        feature_map: str | QuantumCircuit = "zz",
        shots: int | None = None,
        seed: int = 0,
        device: Any = None,
    ) -> None:
        if shots is not None:
            check_count("shots", shots)
            check_count("seed", seed, least=0)
        self.feature_map, self.shots, self.seed, self.device = feature_map, shots, seed, as_device(device, shots)
        self.smallest_eigenvalue: float | None = None

    def evaluate(self, x_vec: np.ndarray, y_vec: np.ndarray | None = None) -> np.ndarray:
        """The kernel between the rows of `x_vec` and those of `y_vec`, by default `x_vec` again."""
        # Saved models score through `combine`, and need no scikit-learn.
        from sklearn.utils import check_array

        X = check_array(np.atleast_2d(x_vec), dtype=float)
        Y = X if y_vec is None else check_array(np.atleast_2d(y_vec), dtype=float)
        if X.shape[1] != Y.shape[1]:
            raise QfraudError(f"x_vec has {X.shape[1]} columns and y_vec has {Y.shape[1]}.")
        require_memory(8 * len(X) * len(Y), f"A kernel of {len(X):,} by {len(Y):,} rows", "Use fewer rows.")
        if np.array_equal(X, Y):
            return self._gram(X)
        return self.combine(X, Y, None)

    def combine(self, X: np.ndarray, Y: np.ndarray, weights: np.ndarray | None) -> np.ndarray:
        """K(X, Y) @ weights without holding K, or K itself if there are no weights."""
        if self.device is not None:
            rows, position = distinct_rows(X)
            left, right = np.indices((len(rows), len(Y))).reshape(2, -1)
            matrix = self._measure(self.device, rows, Y, left, right).reshape(len(rows), len(Y))
            return (matrix if weights is None else matrix @ weights)[position]

        overlaps = Overlaps(encoding_for(self.feature_map, Y.shape[1]), Y)
        if weights is not None and self.shots is None and overlaps.outnumber_amplitudes:
            return overlaps.weighted_sums(X, weights)

        def kernel_rows(rows: np.ndarray) -> np.ndarray:
            matrix = self._sample(overlaps.of(rows), rows)
            return matrix if weights is None else matrix @ weights

        return map_rows(kernel_rows, X, max(overlaps.amplitudes, len(Y)), least=overlaps.step)

    def _gram(self, X: np.ndarray) -> np.ndarray:
        if self.device is not None:
            gram, (left, right) = np.empty((len(X), len(X))), np.triu_indices(len(X), 1)
            gram[left, right] = gram[right, left] = self._measure(self.device, X, X, left, right)
        else:
            gram = Overlaps(encoding_for(self.feature_map, X.shape[1]), X).gram()
            if self.shots is None:
                return gram
            gram = np.triu(self._sample(gram, X), 1)
            gram += gram.T
        np.fill_diagonal(gram, 1)
        return self._repair(gram)

    def _sample(self, matrix: np.ndarray, rows: np.ndarray) -> np.ndarray:
        if self.shots is not None:
            # Seeded by content, so that a row's score doesn't depend on its neighbours in the batch.
            for entries, exact, row in zip(matrix, matrix.round(12).clip(0, 1), rows):
                generator = np.random.default_rng([self.seed, crc32(row.tobytes())])
                entries[:] = generator.binomial(self.shots, exact) / self.shots
        return matrix

    def _measure(self, device: Device, X: np.ndarray, Y: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        encoding = encoding_for(self.feature_map, X.shape[1])
        values = np.hstack([encoding.circuit_values(X)[left], encoding.circuit_values(Y)[right]])
        return device.distributions(in_sequence(encoding.circuit, encoding.circuit.inverse()), values)[:, 0]

    def _repair(self, gram: np.ndarray) -> np.ndarray:
        require_memory(4 * gram.nbytes, f"Repairing a sampled kernel of {len(gram):,} rows", "Use fewer rows.")
        values, vectors = np.linalg.eigh(gram)
        self.smallest_eigenvalue = float(values[0])
        return (vectors * values.clip(0)) @ vectors.T if values[0] < 0 else gram
