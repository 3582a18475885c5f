"""A Qiskit circuit compiled to layers that act on many states at once, forwards and back.

Layers of real one-qubit gates alternate with layers of phases and a permutation. A gate that is given as a matrix is
a layer of its own.
"""

from collections.abc import Collection
from itertools import groupby
from typing import Any

import numpy as np
from qiskit.circuit import Parameter, QuantumCircuit

from qfraud.quantum.simulation.angles import AngleTable
from qfraud.quantum.simulation.layer import Layer
from qfraud.quantum.simulation.limits import require_width
from qfraud.quantum.simulation.lowering import Hadamard, MatrixGate, PhaseGate, lower
from qfraud.quantum.simulation.matrix_layer import MatrixLayer
from qfraud.quantum.simulation.phase_layer import PhaseLayer
from qfraud.quantum.simulation.real_layer import RealLayer


def _schedule(gates: list[Any], qubits: int) -> list[Any]:
    """Put each gate in the earliest layer it can join.

    Even places hold lists of phase gates, and odd places the real gate of each qubit that has one.
    """
    layers: list[Any] = [[]]
    # The place of the last layer that acts on each qubit.
    level = [0] * qubits
    for gate in gates:
        if isinstance(gate, PhaseGate):
            at = max((level[qubit] for qubit in gate.qubits), default=0)
            if isinstance(layers[at], dict):
                at += 1
            layers[at].append(gate)
            for qubit in gate.qubits:
                level[qubit] = at
            continue
        at = level[gate.qubit]
        if isinstance(gate, Hadamard) and isinstance(layers[at], dict) and layers[at][gate.qubit] == gate:
            # Two Hadamards in a row cancel, which frees the qubit for the layer before them.
            del layers[at][gate.qubit]
            level[gate.qubit] = at - 1
            continue
        at += 2 if isinstance(layers[at], dict) else 1
        if at == len(layers):
            layers += [{}, []]
        layers[at][gate.qubit] = gate
        level[gate.qubit] = at
    return layers


class Program:
    """Values follow `circuit.parameters`. Those that are `shared` must be the same in every row."""

    def __init__(self, circuit: QuantumCircuit, shared: Collection[Parameter] = ()) -> None:
        self.qubits = circuit.num_qubits
        require_width(self.qubits)
        self.size = 2**self.qubits
        self.table = AngleTable(list(circuit.parameters), shared)
        self.layers: list[Layer] = []
        for is_matrix, stretch in groupby(lower(circuit, shared), lambda gate: isinstance(gate, MatrixGate)):
            gates: list[Any] = list(stretch)
            if is_matrix:
                self.layers += [MatrixLayer(gate, self.qubits, self.table, Program) for gate in gates]
            else:
                self.layers += map(self._fused, filter(None, _schedule(gates, self.qubits)))
        # A feature map's repetitions share their phases.
        self.first_like = [self._first_like(place) for place in range(len(self.layers))]

    def _fused(self, gates: Any) -> Layer:
        kind = RealLayer if isinstance(gates, dict) else PhaseLayer
        return kind(gates, self.qubits, self.table)

    def _first_like(self, place: int) -> int:
        layer = self.layers[place]
        if isinstance(layer, PhaseLayer) and layer.angles:
            for first, earlier in enumerate(self.layers[:place]):
                if earlier.angles == layer.angles and isinstance(earlier, PhaseLayer) and earlier.has_phases_of(layer):
                    return first
        return place

    def bind(self, values: np.ndarray) -> "BoundProgram":
        """The circuit at one row of `values` for each state, or one row for all."""
        return BoundProgram(self, np.atleast_2d(values))

    def run(self, values: np.ndarray) -> np.ndarray:
        """The state that each row of `values` makes of |0>."""
        states = self.bind(values).evolve(np.eye(self.size, 1, dtype=complex))
        return np.ascontiguousarray(np.broadcast_to(states, (self.size, len(np.atleast_2d(values)))))

    def unitary(self, values: np.ndarray) -> np.ndarray:
        return self.bind(values).evolve(np.eye(self.size, dtype=complex))


class BoundProgram:
    def __init__(self, program: Program, values: np.ndarray) -> None:
        self._layers, self._table, self._values = program.layers, program.table, values
        self._angles = program.table.evaluate(values)
        self._operators: list[Any] = []
        for place, first in enumerate(program.first_like):
            self._operators.append(self._layers[place].bind(self._angles) if first == place else self._operators[first])

    def evolve(self, states: np.ndarray) -> np.ndarray:
        for layer, operator in zip(self._layers, self._operators):
            states = layer.apply(operator, states)
        return states

    def trace(self, states: np.ndarray) -> list[np.ndarray]:
        """The states before the first layer, and after each."""
        trace = [states]
        for layer, operator in zip(self._layers, self._operators):
            trace.append(layer.apply(operator, trace[-1]))
        return trace

    def slopes(self, trace: list[np.ndarray], pull: np.ndarray) -> np.ndarray:
        """The adjoint method: the slope in every angle, from one pass back with the pull on the last states."""
        slopes = np.zeros(self._angles.shape)
        for place in reversed(range(len(self._layers))):
            layer, operator = self._layers[place], self._operators[place]
            if layer.angles:
                layer.add_slopes(operator, trace[place], trace[place + 1], pull, slopes)
            if place:
                pull = layer.undo(operator, pull)
        return slopes

    def gradient(self, slopes: np.ndarray) -> np.ndarray:
        """A row for each parameter. A shared one's gradient is the sum of its row."""
        return self._table.gradient(self._values, slopes)


def probabilities(states: np.ndarray) -> np.ndarray:
    return states.real**2 + states.imag**2
