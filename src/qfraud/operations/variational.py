"""A feature map, an ansatz at fixed weights, and a readout."""

from dataclasses import dataclass, field

import numpy as np
from qiskit.circuit import QuantumCircuit

from qfraud.core.arrays import distinct_rows, map_rows
from qfraud.operations.base import Scorer, require, require_floats
from qfraud.quantum.ansatz import ansatz_circuit, ansatz_program
from qfraud.quantum.device import Device, in_sequence
from qfraud.quantum.encodings import encoding_for
from qfraud.quantum.simulator import BLOCK_STATES
from qfraud.quantum.variational import positive_outcomes, reader


@dataclass
class VariationalCircuit(Scorer):
    """The mean readout, from -1 for clean to 1 for fraud."""

    feature_map: str | QuantumCircuit
    ansatz: str | QuantumCircuit
    layers: int | str
    readout: str
    weights: np.ndarray
    device: Device | None = field(default=None, metadata={"saved": False})

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return 2 * self.probability(X) - 1

    def probability(self, X: np.ndarray) -> np.ndarray:
        if self.device is not None:
            rows, position = distinct_rows(X)
            return self.measure(self.device, rows)[position]
        encoding = encoding_for(self.feature_map, X.shape[1])
        program = ansatz_program(self.ansatz, encoding.qubits, self.layers)
        read = reader(program, self.weights, positive_outcomes(self.readout, encoding.qubits), len(X))
        return map_rows(lambda rows: read(encoding.states(rows)), X, program.size, least=BLOCK_STATES)

    def measure(self, device: Device, rows: np.ndarray) -> np.ndarray:
        encoding = encoding_for(self.feature_map, rows.shape[1])
        circuit = in_sequence(encoding.circuit, ansatz_circuit(self.ansatz, encoding.qubits, self.layers))
        values = np.hstack([encoding.circuit_values(rows), np.tile(self.weights, (len(rows), 1))])
        outcomes = device.distributions(circuit, values)
        return outcomes[:, positive_outcomes(self.readout, encoding.qubits)].sum(axis=1).clip(0, 1)

    def check(self, columns: int) -> None:
        require_floats(self.weights, len(self.weights))
        # The rest shows when the circuit is built, which a huge number of layers would never let end.
        require(isinstance(self.layers, str) or self.layers <= len(self.weights), "a layer has no weights")
