"""Feature maps: from rows of numbers to quantum states."""

from functools import cached_property, lru_cache

import numpy as np
from qiskit.circuit import ParameterVector, QuantumCircuit
from qiskit.circuit.library import z_feature_map, zz_feature_map
from scipy.linalg import hadamard

from qfraud.core.arrays import blocks
from qfraud.core.errors import QfraudError, check_choice
from qfraud.quantum.simulator import BLOCK_STATES, Program, require_states

ENCODINGS = ("z", "zz", "amplitude")


class CircuitEncoding:
    """A circuit with one parameter for each column, in the order of `circuit.parameters`."""

    def __init__(self, circuit: QuantumCircuit) -> None:
        self.circuit = circuit
        self.qubits: int = circuit.num_qubits

    @cached_property
    def _program(self) -> Program:
        return Program(self.circuit)

    def circuit_values(self, X: np.ndarray) -> np.ndarray:
        """The values of `circuit.parameters` that prepare each row."""
        return X

    def states(self, X: np.ndarray) -> np.ndarray:
        """One column of amplitudes for each row."""
        require_states(self.qubits, len(X))
        parts = blocks(len(X), 2**self.qubits, least=BLOCK_STATES)
        if len(parts) == 1:
            return self._program.run(X)
        states = np.empty((2**self.qubits, len(X)), complex)
        for part in parts:
            states[:, part] = self._program.run(X[part])
        return states


class AmplitudeEncoding(CircuitEncoding):
    """The row, padded with zeros and normalised, is the state. An all-zero row is |0>.

    Devices get one parametrised tree of uniformly controlled RY rotations, so that all rows share
    a transpilation and a layout.
    """

    def __init__(self, columns: int) -> None:
        qubits = max(1, (columns - 1).bit_length())
        circuit = QuantumCircuit(qubits)
        angles = iter(ParameterVector("x", 2**qubits - 1))
        for depth in range(qubits):
            target, code = qubits - 1 - depth, _gray_code(depth)
            for changed in code ^ np.roll(code, -1):
                circuit.ry(next(angles), target)
                if changed:
                    circuit.cx(target + int(changed).bit_length(), target)
        super().__init__(circuit)

    def states(self, X: np.ndarray) -> np.ndarray:
        require_states(self.qubits, len(X))
        states = np.zeros((2**self.qubits, len(X)))
        largest = np.abs(X).max(axis=1)
        states[: X.shape[1]] = X.T / np.where(largest > 0, largest, 1)
        states[0, largest == 0] = 1
        return (states / np.linalg.norm(states, axis=0)).astype(complex)

    def circuit_values(self, X: np.ndarray) -> np.ndarray:
        amplitudes = self.states(X).real.T
        levels = []
        for depth in reversed(range(self.qubits)):
            zero, one = amplitudes[:, 0::2], amplitudes[:, 1::2]
            levels.append(2 * np.arctan2(one, zero) @ hadamard(2**depth)[:, _gray_code(depth)] / 2**depth)
            amplitudes = np.hypot(zero, one)
        return np.hstack(levels[::-1])


def _gray_code(bits: int) -> np.ndarray:
    counting = np.arange(2**bits)
    return counting ^ (counting >> 1)


def encoding_for(feature_map: str | QuantumCircuit, columns: int) -> CircuitEncoding:
    if not isinstance(feature_map, QuantumCircuit):
        check_choice("feature_map", feature_map, ENCODINGS)
        return _named_encoding(feature_map, columns)
    if feature_map.num_parameters != columns:
        raise QfraudError(
            f"feature_map has {feature_map.num_parameters} parameters and the data has {columns} columns."
        )
    return CircuitEncoding(feature_map.remove_final_measurements(inplace=False))


@lru_cache(maxsize=16)
def _named_encoding(name: str, columns: int) -> CircuitEncoding:
    if name == "amplitude":
        return AmplitudeEncoding(columns)
    require_states(columns, columns**2)
    return CircuitEncoding((zz_feature_map if name == "zz" and columns > 1 else z_feature_map)(columns))
