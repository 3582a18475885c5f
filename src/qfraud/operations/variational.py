"""A feature map, an ansatz at fixed weights, and a readout."""

from dataclasses import dataclass, field

import numpy as np
from qiskit.circuit import QuantumCircuit

from qfraud.core.arrays import distinct_rows
from qfraud.operations.base import Scorer, require, require_floats
from qfraud.quantum.devices.backends import as_device
from qfraud.quantum.training.variational import Circuit, circuit_for


@dataclass
class VariationalCircuit(Scorer):
    """The mean readout, from -1 for clean to 1 for fraud."""

    feature_map: str | QuantumCircuit
    ansatz: str | QuantumCircuit
    layers: int | str
    readout: str
    weights: np.ndarray
    device: object = field(default=None, kw_only=True, metadata={"saved": False})

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return self._means(circuit_for(self.feature_map, self.ansatz, self.layers, self.readout, X.shape[1]), X)[:, 0]

    def _means(self, circuit: Circuit, X: np.ndarray) -> np.ndarray:
        require(len(self.weights) == circuit.ansatz_weights + circuit.input_weights, "a circuit has other weights")
        rows, position = distinct_rows(X)
        if (device := as_device(self.device)) is not None:
            return circuit.measure(device, rows, self.weights)[position]
        return circuit.means(circuit.batch(rows), self.weights)[position]

    def check(self, columns: int) -> None:
        require_floats(self.weights, len(self.weights))
        # The rest shows when the circuit is built, which a huge number of layers would never let end.
        require(isinstance(self.layers, str) or self.layers <= len(self.weights), "a layer has no weights")


@dataclass
class ScaledCircuit(VariationalCircuit):
    """`scale` times the mean of each readout, plus `bias`. With a `centre`, it uploads the row before each layer."""

    scale: np.ndarray
    bias: float
    centre: float | None

    def __call__(self, X: np.ndarray) -> np.ndarray:
        circuit = circuit_for(self.feature_map, self.ansatz, self.layers, self.readout, X.shape[1], self.centre)
        return self._means(circuit, X) @ self.scale + self.bias

    def check(self, columns: int) -> None:
        super().check(columns)
        require_floats(self.scale, len(self.scale))
