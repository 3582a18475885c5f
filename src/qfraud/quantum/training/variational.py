"""A variational circuit: a feature map and an ansatz, and what is read from them."""

from functools import cached_property, lru_cache

import numpy as np
from qiskit.circuit import ParameterVector, QuantumCircuit
from qiskit.quantum_info import SparsePauliOp

from qfraud.core.errors import check_choice, check_count
from qfraud.quantum.circuits.ansatz import DEFAULT_LAYERS, ansatz_circuit
from qfraud.quantum.circuits.encodings import encoding_for, with_input_weights
from qfraud.quantum.devices.device import Device, in_sequence
from qfraud.quantum.simulation.batch import Batch
from qfraud.quantum.simulation.observables import Observables
from qfraud.quantum.simulation.simulator import Simulator

READOUTS = ("parity", "first_qubit", "first_qubit_zero", "each_qubit")
ROUNDING = 1e-13


def readout_observables(readout: str, qubits: int) -> list[SparsePauliOp]:
    """Each is 1 on the outcomes that speak for fraud, and -1 on the others."""
    check_choice("readout", readout, READOUTS)
    read = {"parity": [list(range(qubits))], "each_qubit": [[qubit] for qubit in range(qubits)]}.get(readout, [[0]])
    sign = 1 if readout == "first_qubit_zero" else -1
    return [SparsePauliOp.from_sparse_list([("Z" * len(own), own, sign)], qubits) for own in read]


class Circuit:
    """With a `centre`, the feature map comes again before each layer, with a weight on each column's distance from it.

    Those input weights follow the ansatz's among the weights.
    """

    def __init__(
        self,
        feature_map: str | QuantumCircuit,
        ansatz: str | QuantumCircuit,
        layers: int | str,
        readout: str,
        columns: int,
        centre: float | None,
    ) -> None:
        self.encoding, self._columns, self._centre = encoding_for(feature_map, columns), columns, centre
        self.readouts = readout_observables(readout, self.encoding.qubits)
        self._ansatz = ansatz_circuit(ansatz, self.encoding.qubits, layers if centre is None else 1)
        self.uploads = 0 if centre is None else _repetitions(layers)
        self.ansatz_weights: int = self._ansatz.num_parameters * max(self.uploads, 1)
        self.input_weights = columns * self.uploads

    @cached_property
    def _reuploading(self) -> QuantumCircuit:
        """Its parameters are the columns, and then the weights."""
        assert self._centre is not None
        columns = ParameterVector("input", self._columns)
        weights = np.array(ParameterVector("weight", self.ansatz_weights + self.input_weights).params)
        of_ansatz, of_inputs = (np.split(own, self.uploads) for own in np.split(weights, [self.ansatz_weights]))
        circuit = QuantumCircuit(self.encoding.qubits)
        for own, input_weights in zip(of_ansatz, of_inputs):
            circuit.compose(with_input_weights(self.encoding, columns, list(input_weights), self._centre), inplace=True)
            circuit.compose(self._ansatz.assign_parameters(own), inplace=True)
        return circuit

    @cached_property
    def _simulator(self) -> Simulator:
        if self.uploads:
            return Simulator(self._reuploading, self._reuploading.parameters[: self._columns])
        return self.encoding.followed_by(self._ansatz.assign_parameters(ParameterVector("weight", self.ansatz_weights)))

    @cached_property
    def observables(self) -> Observables:
        return self._simulator.prepare(self.readouts)

    def batch(self, X: np.ndarray, keep: bool = False) -> Batch:
        return self._simulator.batch(self.encoding.simulator_rows(X), keep)

    def means(self, batch: Batch, weights: np.ndarray) -> np.ndarray:
        """The exact mean of each readout for each row. Where a symmetry makes one 0, rounding must not flag the row."""
        means = batch.expectations(self.observables, weights).clip(-1, 1)
        return np.where(np.abs(means) < ROUNDING, 0.0, means)

    def measure(self, device: Device, X: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The mean of each readout for each row, in one request. `weights` may have a row for each too."""
        nothing = QuantumCircuit(self.encoding.qubits)
        pair = (self._reuploading, nothing) if self.uploads else (self.encoding.circuit, self._ansatz)
        values = np.hstack([self.encoding.circuit_values(X), np.broadcast_to(weights, (len(X), weights.shape[-1]))])
        outcomes = device.distributions(in_sequence(*pair), values)
        signs = np.column_stack([readout.to_matrix(sparse=True).diagonal().real for readout in self.readouts])
        return (outcomes @ signs).clip(-1, 1)


def _repetitions(layers: int | str) -> int:
    layers = DEFAULT_LAYERS if layers == "auto" else layers
    check_count("layers", layers)
    return int(layers)


_named_circuit = lru_cache(maxsize=8, typed=True)(Circuit)


def circuit_for(
    feature_map: str | QuantumCircuit,
    ansatz: str | QuantumCircuit,
    layers: int | str,
    readout: str,
    columns: int,
    centre: float | None = None,
) -> Circuit:
    """Named circuits are compiled once."""
    is_named = all(isinstance(setting, str | int) for setting in (feature_map, ansatz, layers, readout))
    return (_named_circuit if is_named else Circuit)(feature_map, ansatz, layers, readout, columns, centre)
