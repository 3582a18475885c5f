"""A sum of the quantum kernel over stored rows."""

from dataclasses import dataclass, field

import numpy as np
from qiskit.circuit import QuantumCircuit

from qfraud.operations.kernels import KernelSum
from qfraud.quantum.device import Device
from qfraud.quantum.kernel import QuantumKernel


@dataclass
class QuantumKernelSum(KernelSum):
    feature_map: str | QuantumCircuit
    shots: int | None
    seed: int
    device: Device | None = field(default=None, metadata={"saved": False})

    def __call__(self, X: np.ndarray) -> np.ndarray:
        kernel = QuantumKernel(self.feature_map, self.shots, self.seed, self.device)
        return kernel.combine(X, self.rows, self.weights) + self.bias
