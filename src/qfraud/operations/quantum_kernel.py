"""A sum of the fidelity kernel over stored rows, and the columns that a projected kernel compares."""

from dataclasses import dataclass, field

import numpy as np
from qiskit.circuit import QuantumCircuit

from qfraud.core.arrays import distinct_rows
from qfraud.operations.base import Transform, require
from qfraud.operations.kernels import KernelSum
from qfraud.quantum.circuits.encodings import encoding_for
from qfraud.quantum.devices.backends import as_device
from qfraud.quantum.kernels.fidelity import QuantumKernel
from qfraud.quantum.kernels.projected import exact_projections, measured_projections, sampled_projections


@dataclass
class QuantumKernelSum(KernelSum):
    feature_map: str | QuantumCircuit
    shots: int | None
    seed: int
    device: object = field(default=None, metadata={"saved": False})

    def __call__(self, X: np.ndarray) -> np.ndarray:
        kernel = QuantumKernel(self.feature_map, self.shots, self.seed, self.device)
        return kernel.combine(X, self.rows, self.weights) + self.bias


@dataclass
class Project(Transform):
    """The means of X, Y and Z on each qubit of the encoded row."""

    feature_map: str | QuantumCircuit
    shots: int | None
    seed: int
    device: object = field(default=None, metadata={"saved": False})

    def __call__(self, X: np.ndarray) -> np.ndarray:
        encoding, (rows, position) = encoding_for(self.feature_map, X.shape[1]), distinct_rows(X)
        if (device := as_device(self.device, self.shots)) is not None:
            return measured_projections(encoding, rows, device)[position]
        if self.shots is not None:
            return sampled_projections(encoding, rows, self.shots, self.seed)[position]
        return exact_projections(encoding, rows)[position]

    def check(self, columns: int) -> int:
        require(self.shots is None or (self.shots > 0 and self.seed >= 0), "shots or their seed are out of range")
        return 3 * encoding_for(self.feature_map, columns).qubits
