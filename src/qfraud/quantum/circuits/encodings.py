"""Feature maps: from rows of numbers to quantum states."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from math import ceil
from typing import Any

import numpy as np
from qiskit.circuit import Parameter, ParameterExpression, ParameterVector, ParameterVectorElement, QuantumCircuit
from qiskit.circuit.library import z_feature_map, zz_feature_map

from qfraud.core.errors import QfraudError, check_choice
from qfraud.quantum.circuits.rewriting import is_raw_vector, runnable_circuit
from qfraud.quantum.simulation.angles import AngleTable
from qfraud.quantum.simulation.batch import States
from qfraud.quantum.simulation.limits import require_states, require_width
from qfraud.quantum.simulation.simulator import FromStates, Simulator

ENCODINGS = ("z", "zz", "zz_groups", "amplitude")
# "zz_groups" entangles no more columns than this with each other.
GROUP_COLUMNS = 8


class CircuitEncoding:
    """A circuit with one parameter for each column, in the order of `circuit.parameters`."""

    loads_amplitudes = False

    def __init__(self, circuit: QuantumCircuit) -> None:
        self.circuit = circuit
        self.qubits: int = circuit.num_qubits
        # The parameters that stand for columns, as the user knows them.
        self.data_parameters: list[Parameter] = list(circuit.parameters)

    def circuit_values(self, X: np.ndarray) -> np.ndarray:
        """The values of `circuit.parameters` that prepare each row."""
        return X

    def followed_by(self, circuit: QuantumCircuit) -> Simulator:
        """A simulator of both, which takes `simulator_rows`."""
        return Simulator(self.circuit.compose(circuit), self.circuit.parameters)

    def simulator_rows(self, X: np.ndarray) -> np.ndarray:
        return self.circuit_values(X)

    @cached_property
    def simulator(self) -> Simulator:
        return self.followed_by(QuantumCircuit(self.qubits))

    def part_states(self, X: np.ndarray) -> States:
        """For each independent part of the circuit, a column of amplitudes for each row."""
        return self.simulator.part_states(self.simulator_rows(X), np.zeros(0))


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

    def followed_by(self, circuit: QuantumCircuit) -> Simulator:
        return FromStates(circuit, self._amplitudes)

    def simulator_rows(self, X: np.ndarray) -> np.ndarray:
        return X

    def _amplitudes(self, X: np.ndarray) -> np.ndarray:
        require_states(self.qubits, len(X))
        states = np.zeros((2**self.qubits, len(X)))
        largest = np.abs(X).max(axis=1)
        states[: X.shape[1]] = X.T / np.where(largest > 0, largest, 1)
        states[0, largest == 0] = 1
        return (states / np.linalg.norm(states, axis=0)).astype(complex)

    def circuit_values(self, X: np.ndarray) -> np.ndarray:
        # It is slow to load, and most feature maps have no use for it.
        from scipy.linalg import hadamard

        amplitudes = self._amplitudes(X).real.T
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


def encoding_for(feature_map: str | QuantumCircuit, columns: int, weights: Sequence[Parameter] = ()) -> CircuitEncoding:
    """`weights` are parameters that stand for no column. Such an encoding is only for `with_input_weights`."""
    if not isinstance(feature_map, QuantumCircuit):
        check_choice("feature_map", feature_map, ENCODINGS)
        return _named_encoding(feature_map, columns)
    parameters = sorted((one for one in feature_map.parameters if one not in weights), key=_natural_order)
    if len(parameters) != columns:
        raise QfraudError(f"feature_map has {len(parameters)} parameters and the data has {columns} columns.")
    circuit = runnable_circuit(feature_map, from_zero=True)
    circuit = circuit.assign_parameters(dict(zip(parameters, ParameterVector("column", columns))))
    has_raw_vector = any(is_raw_vector(step.operation) for step in circuit.data)
    encoding = RawVectorEncoding(circuit) if has_raw_vector else CircuitEncoding(circuit)
    encoding.data_parameters = parameters
    return encoding


def with_input_weights(
    encoding: CircuitEncoding, columns: Sequence[Parameter], weights: Sequence[Parameter], centre: float
) -> QuantumCircuit:
    """Its circuit on `columns`, with each one's distance from `centre` times its weight."""
    if encoding.loads_amplitudes:
        raise QfraudError("Input weights need a feature map that turns columns into angles, such as z or zz.")
    stretched = [centre + weight * (column - centre) for column, weight in zip(columns, weights, strict=True)]
    # The columns come first, as "column" sorts before "weight".
    return encoding.circuit.assign_parameters(dict(zip(encoding.circuit.parameters, stretched)))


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
    if name == "z" or columns == 1:
        return CircuitEncoding(z_feature_map(columns))
    if name == "zz_groups" and columns > GROUP_COLUMNS:
        return CircuitEncoding(_zz_in_groups(columns))
    require_width(columns)
    return CircuitEncoding(zz_feature_map(columns))


def _zz_in_groups(columns: int) -> QuantumCircuit:
    circuit, values = QuantumCircuit(columns), ParameterVector("x", columns)
    for group in np.array_split(np.arange(columns), ceil(columns / GROUP_COLUMNS)):
        own = zz_feature_map(len(group)).assign_parameters(values[group[0] : group[-1] + 1])
        circuit.compose(own, group.tolist(), inplace=True)
    return circuit
