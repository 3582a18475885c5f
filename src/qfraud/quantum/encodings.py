"""Feature maps: from rows of numbers to quantum states."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from qiskit.circuit import Parameter, ParameterExpression, ParameterVector, ParameterVectorElement, QuantumCircuit
from qiskit.circuit.library import z_feature_map, zz_feature_map
from scipy.linalg import hadamard

from qfraud.core.arrays import blocks
from qfraud.core.errors import QfraudError, check_choice
from qfraud.quantum.angles import AngleTable
from qfraud.quantum.rewriting import is_raw_vector, runnable_circuit
from qfraud.quantum.simulator import BLOCK_STATES, Program, require_states

ENCODINGS = ("z", "zz", "amplitude")


class CircuitEncoding:
    """A circuit with one parameter for each column, in the order of `circuit.parameters`."""

    loads_amplitudes = False

    def __init__(self, circuit: QuantumCircuit) -> None:
        self.circuit = circuit
        self.qubits: int = circuit.num_qubits
        # The parameters that stand for columns, as the user knows them.
        self.data_parameters: list[Parameter] = list(circuit.parameters)

    @cached_property
    def _program(self) -> Program:
        return Program(self.circuit)

    def circuit_values(self, X: np.ndarray) -> np.ndarray:
        """The values of `circuit.parameters` that prepare each row."""
        return X

    def states(self, X: np.ndarray) -> np.ndarray:
        """One column of amplitudes for each row."""
        require_states(self.qubits, len(X))
        X = self.circuit_values(X)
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

    loads_amplitudes = True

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


class RawVectorEncoding(CircuitEncoding):
    """A circuit that holds `raw_feature_vector`, which has no gates until it is bound.

    Amplitude encoding's rotations take its place, and their angles are worked out for each row.
    """

    loads_amplitudes = True

    def __init__(self, source: QuantumCircuit) -> None:
        self._table = AngleTable(list(source.parameters))
        self._vectors: list[list[int]] = []
        circuit, rotations = source.copy_empty_like(), []
        for step in source.data:
            if is_raw_vector(step.operation):
                # A fixed amplitude becomes an expression too, so that the table can hold it.
                amplitudes = [_as_expression(value, source.parameters[0]) for value in step.params]
                self._vectors.append([self._table.index(value, is_periodic=False) for value in amplitudes])
                tree = _named_encoding("amplitude", len(amplitudes)).circuit
                angles = ParameterVector(f"rotation{len(self._vectors)}", tree.num_parameters)
                circuit.compose(tree.assign_parameters(angles), step.qubits, inplace=True)
                rotations += angles
            else:
                circuit.append(step)
        super().__init__(circuit)
        self._places = [[*source.parameters, *rotations].index(parameter) for parameter in circuit.parameters]

    def circuit_values(self, X: np.ndarray) -> np.ndarray:
        values = self._table.evaluate(X)
        angles = [_named_encoding("amplitude", len(rows)).circuit_values(values[rows].T) for rows in self._vectors]
        return np.hstack([X, *angles])[:, self._places]


def _as_expression(value: Any, parameter: Parameter) -> ParameterExpression:
    return value if isinstance(value, ParameterExpression) else 0 * parameter + value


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
    parameters = sorted(feature_map.parameters, key=_natural_order)
    circuit = runnable_circuit(feature_map, from_zero=True)
    circuit = circuit.assign_parameters(dict(zip(parameters, ParameterVector("column", columns))))
    has_raw_vector = any(is_raw_vector(step.operation) for step in circuit.data)
    encoding = RawVectorEncoding(circuit) if has_raw_vector else CircuitEncoding(circuit)
    encoding.data_parameters = parameters
    return encoding


def check_column_order(feature_map: str | QuantumCircuit, names: Iterable[str]) -> None:
    """Refuse to give a parameter that is named after one column the values of another."""
    if not isinstance(feature_map, QuantumCircuit):
        return
    names, order = list(names), [parameter.name for parameter in sorted(feature_map.parameters, key=_natural_order)]
    if any(parameter in names and parameter != column for parameter, column in zip(order, names)):
        raise QfraudError(f"feature_map takes the columns as {', '.join(order)}. Put those of X in that order.")


def _natural_order(parameter: Parameter) -> list[Any]:
    """Qiskit's order, except that x2 comes before x10."""
    is_element = isinstance(parameter, ParameterVectorElement)
    pieces = re.split("([0-9]+)", parameter.vector.name if is_element else parameter.name)
    name = [int(piece) if place % 2 == 1 else piece for place, piece in enumerate(pieces)]
    return [name, parameter.index if is_element else -1]


@lru_cache(maxsize=16)
def _named_encoding(name: str, columns: int) -> CircuitEncoding:
    if name == "amplitude":
        return AmplitudeEncoding(columns)
    require_states(columns, columns**2)
    return CircuitEncoding((zz_feature_map if name == "zz" and columns > 1 else z_feature_map)(columns))
