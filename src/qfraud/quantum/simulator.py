"""A statevector simulator that runs one Qiskit circuit on many rows at once.

Every circuit is rewritten as two kinds of layer in turn: Hadamards, which are small real matrix
products, and "phase layers", which multiply each amplitude by a phase that is linear in the gate
angles and then permute the amplitudes. A gate that is given as a matrix is a layer of its own.
States are columns: an array of shape (2**qubits, rows).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import groupby
from typing import Any

import numpy as np
from qiskit.circuit import Parameter, QuantumCircuit

from qfraud.core.arrays import require_memory
from qfraud.quantum.angles import AngleTable
from qfraud.quantum.gates import CircuitPower
from qfraud.quantum.lowering import Hadamard, MatrixGate, PhaseGate, lower

# Wider groups cost more arithmetic, narrower ones more passes over memory.
HADAMARD_GROUP = 4
# With fewer states at a time, the matrix products are too thin to be quick.
BLOCK_STATES = 16


def unit_phases(angles: np.ndarray) -> np.ndarray:
    """exp(i * angles), through the half-angle tangent, which NumPy vectorises where sin and cos are not."""
    tangent = np.tan(0.5 * angles)
    scale = 2 / (1 + tangent * tangent)
    phases = np.empty(angles.shape, complex)
    np.subtract(scale, 1, out=phases.real)
    np.multiply(scale, tangent, out=phases.imag)
    return phases


@cache
def _hadamard_matrix(mask: tuple[bool, ...]) -> np.ndarray:
    hadamard = np.array([[1.0, 1.0], [1.0, -1.0]]) / np.sqrt(2)
    return reduce(np.kron, [hadamard if used else np.eye(2) for used in reversed(mask)])


class HadamardLayer:
    def __init__(self, qubits: set[int]) -> None:
        # The matrix of each run of neighbouring qubits, by its lowest qubit.
        self.groups: dict[int, np.ndarray] = {}
        waiting = sorted(qubits)
        while waiting:
            low = waiting[0]
            high = max(qubit for qubit in waiting if qubit < low + HADAMARD_GROUP)
            self.groups[low] = _hadamard_matrix(tuple(q in qubits for q in range(low, high + 1)))
            waiting = [qubit for qubit in waiting if qubit > high]

    def apply(self, states: np.ndarray) -> np.ndarray:
        size, rows = states.shape
        parts = states.view(float)
        for low, matrix in self.groups.items():
            parts = matrix @ parts.reshape(-1, len(matrix), (2 * rows) << low)
        return parts.reshape(size, 2 * rows).view(complex)


@dataclass
class PhaseLayer:
    angles: list[int]
    weights: np.ndarray
    offset: np.ndarray
    source: np.ndarray | None

    @classmethod
    def fuse(cls, gates: list[PhaseGate], qubits: int, table: AngleTable) -> "PhaseLayer":
        identity = np.arange(2**qubits)
        position = identity
        offset = np.zeros(2**qubits)
        columns: dict[int, Any] = {}
        for gate in gates:
            local = sum(((position >> qubit) & 1) << bit for bit, qubit in enumerate(gate.qubits))
            weights = np.asarray(gate.weights, float)[local]
            if isinstance(gate.angle, float):
                offset += gate.angle * weights
            else:
                angle = table.index(gate.angle, gate.is_periodic)
                columns[angle] = columns.get(angle, 0) + weights
            if gate.moves_to is not None:
                flipped = np.asarray(gate.moves_to)[local] ^ local
                position = position ^ sum(((flipped >> bit) & 1) << q for bit, q in enumerate(gate.qubits))
        matrix = np.empty((2**qubits, len(columns)))
        for column, values in enumerate(columns.values()):
            matrix[:, column] = values
        source = None if np.array_equal(position, identity) else np.argsort(position)
        return cls(list(columns), matrix, offset[:, None], source)

    def phases(self, angles: np.ndarray) -> np.ndarray:
        return unit_phases(self.weights @ angles[self.angles] + self.offset)

    def equals(self, other: "PhaseLayer") -> bool:
        return (
            self.angles == other.angles
            and np.array_equal(self.weights, other.weights)
            and np.array_equal(self.offset, other.offset)
        )


class MatrixLayer:
    def __init__(self, step: MatrixGate, qubits: int, table: AngleTable) -> None:
        self.gate, self.qubits = step.gate, qubits
        # As a tensor, a state has its highest qubit first, and so has a gate.
        self.axes = [qubits - 1 - qubit for qubit in reversed(step.qubits)]
        values = self.gate.params if isinstance(self.gate, CircuitPower) else []
        self.angles = [table.index(value, is_periodic=False) for value in values]

    def matrices(self, angles: np.ndarray) -> np.ndarray:
        """A matrix for each column of `angles`, or one for all."""
        if isinstance(self.gate, CircuitPower):
            return np.array([self.gate.matrix_at(values) for values in angles[self.angles].T])
        return self.gate.to_matrix()[None]

    def apply(self, states: np.ndarray, matrices: np.ndarray) -> np.ndarray:
        front = range(len(self.axes))
        tensor = np.moveaxis(states.reshape(*[2] * self.qubits, -1), self.axes, front)
        grouped = tensor.reshape(matrices.shape[1], -1, states.shape[1])
        if len(matrices) == 1:
            product = np.tensordot(matrices[0], grouped, axes=1)
        else:
            product = (matrices @ grouped.transpose(2, 0, 1)).transpose(1, 2, 0)
        tensor = np.moveaxis(product.reshape(*[2] * self.qubits, -1), front, self.axes)
        return np.ascontiguousarray(tensor).reshape(len(states), -1)


def _schedule(gates: list[Any], qubits: int) -> list[Any]:
    """Put each gate in the earliest layer it can join.

    Even places hold lists of phase gates, and odd places the sets of qubits that get a Hadamard.
    """
    layers: list[Any] = [[]]
    # The place of the last layer that acts on each qubit.
    level = [0] * qubits
    for gate in gates:
        if isinstance(gate, Hadamard):
            at = level[gate.qubit]
            if not isinstance(layers[at], set):
                at += 1
            if at == len(layers):
                layers += [set(), []]
            layers[at] ^= {gate.qubit}
            # Two Hadamards in a row cancel, which frees the qubit for the layer before them.
            level[gate.qubit] = at if gate.qubit in layers[at] else at - 1
        else:
            at = max((level[qubit] for qubit in gate.qubits), default=0)
            if isinstance(layers[at], set):
                at += 1
            layers[at].append(gate)
            for qubit in gate.qubits:
                level[qubit] = at
    return layers


class Program:
    """A compiled circuit. Values follow `parameters`, by default the order of `circuit.parameters`."""

    def __init__(self, circuit: QuantumCircuit, parameters: Sequence[Parameter] | None = None) -> None:
        self.qubits = circuit.num_qubits
        self.size = 2**self.qubits
        require_states(self.qubits, len(circuit.data) // 2 + 8)
        self.table = AngleTable(list(circuit.parameters if parameters is None else parameters))
        self.layers: list[HadamardLayer | PhaseLayer | MatrixLayer] = []
        for is_matrix, stretch in groupby(lower(circuit), lambda gate: isinstance(gate, MatrixGate)):
            gates = list(stretch)
            self.layers += self._matrix_layers(gates) if is_matrix else self._fused_layers(gates)
        # A feature map's repetitions share their phases.
        self._repeats = {
            place: first
            for place, layer in enumerate(self.layers)
            if isinstance(layer, PhaseLayer) and layer.angles
            for first, earlier in reversed(list(enumerate(self.layers[:place])))
            if isinstance(earlier, PhaseLayer) and earlier.equals(layer)
        }

    def _matrix_layers(self, gates: list[Any]) -> list[MatrixLayer]:
        return [MatrixLayer(gate, self.qubits, self.table) for gate in gates]

    def _fused_layers(self, gates: list[Any]) -> list[HadamardLayer | PhaseLayer]:
        return [
            HadamardLayer(layer) if isinstance(layer, set) else PhaseLayer.fuse(layer, self.qubits, self.table)
            for layer in filter(None, _schedule(gates, self.qubits))
        ]

    def run(self, values: np.ndarray, states: np.ndarray | None = None) -> np.ndarray:
        """Evolve `states` (|0> by default) with one row of `values` for each, or one row for all."""
        values = np.atleast_2d(values)
        states = self.bind(values)(np.eye(self.size, 1) if states is None else states)
        return states if states.shape[1] >= len(values) else states.repeat(len(values), axis=1)

    def bind(self, values: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        """The circuit at these values as a function of states, with its phases worked out once."""
        angles = self.table.evaluate(np.atleast_2d(values))
        phases: dict[int, np.ndarray] = {}
        matrices: dict[int, np.ndarray] = {}
        for place, layer in enumerate(self.layers):
            if isinstance(layer, PhaseLayer):
                phases[place] = phases[self._repeats[place]] if place in self._repeats else layer.phases(angles)
            elif isinstance(layer, MatrixLayer):
                matrices[place] = layer.matrices(angles)

        def evolve(states: np.ndarray) -> np.ndarray:
            states = np.ascontiguousarray(states, complex)
            for place, layer in enumerate(self.layers):
                if isinstance(layer, HadamardLayer):
                    states = layer.apply(states)
                elif isinstance(layer, MatrixLayer):
                    states = layer.apply(states, matrices[place])
                else:
                    states = states * phases[place]
                    states = states if layer.source is None else states[layer.source]
            return states

        return evolve

    def unitary(self, values: np.ndarray) -> np.ndarray:
        return self.run(values, np.eye(self.size, dtype=complex))


def require_states(qubits: int, count: int) -> None:
    """Refuse at once if `count` states, with room to work on them, don't fit in memory."""
    require_memory(
        2.0 ** min(qubits, 500) * 32 * count,
        f"Simulating {qubits} qubits",
        'Use fewer columns or rows, or feature_map="amplitude".',
    )


def probabilities(states: np.ndarray) -> np.ndarray:
    return states.real**2 + states.imag**2
