"""A circuit as independent parts. Their states are simulated apart, so the whole state is never needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from qiskit.circuit import Barrier, CircuitInstruction, Delay, Parameter, QuantumCircuit

from qfraud.quantum.simulation.limits import require_states
from qfraud.quantum.simulation.program import Program

# A narrow circuit is quicker whole, and tiny parts are quicker together.
WHOLE_QUBITS, PACKED_QUBITS = 8, 4


def independent_qubits(circuit: QuantumCircuit) -> list[list[int]]:
    """Sets of qubits that no gate joins."""
    if circuit.num_qubits <= WHOLE_QUBITS:
        return [list(range(circuit.num_qubits))]
    # It is slow to load, and scoring with a narrow circuit starts sooner without it.
    from scipy.cluster.hierarchy import DisjointSet

    joined = DisjointSet(range(circuit.num_qubits))
    for step in _gates(circuit):
        first, *others = qubits_of(circuit, step)
        for other in others:
            joined.merge(first, other)
    packed: list[list[int]] = []
    for qubits in sorted(map(sorted, joined.subsets()), key=len):
        if packed and len(packed[-1]) + len(qubits) <= PACKED_QUBITS:
            packed[-1] += qubits
        else:
            packed.append(qubits)
    return packed


def _gates(circuit: QuantumCircuit) -> list[CircuitInstruction]:
    return [step for step in circuit.data if step.qubits and not isinstance(step.operation, Barrier | Delay)]


def qubits_of(circuit: QuantumCircuit, step: CircuitInstruction) -> list[int]:
    return [circuit.find_bit(qubit).index for qubit in step.qubits]


class Stretch:
    """Consecutive gates of a part.

    `places` says where each of its parameters is among the whole circuit's values, which are the inputs and then the
    weights. Weights count from the end, so their places also hold for the weights alone.
    """

    def __init__(self, circuit: QuantumCircuit, places: Mapping[Parameter, int]) -> None:
        self._circuit = circuit
        self._weights = [parameter for parameter in circuit.parameters if places[parameter] < 0]
        self.places = np.array([places[parameter] for parameter in circuit.parameters], int)
        self.has_inputs = len(self._weights) < len(self.places)

    @cached_property
    def program(self) -> Program:
        return Program(self._circuit, shared=self._weights)

    @cached_property
    def row_by_row(self) -> Program:
        """A slower program, which keeps each row's gradient apart."""
        return Program(self._circuit)


@dataclass(frozen=True)
class Part:
    """No weight reaches the `beginning`, so training runs it once. The `rest` follows it."""

    qubits: list[int]
    beginning: Stretch
    rest: Stretch

    @property
    def size(self) -> int:
        return 2 ** len(self.qubits)


def split(
    circuit: QuantumCircuit, groups: list[list[int]], inputs: Sequence[Parameter], weights: Sequence[Parameter]
) -> list[Part]:
    """A part for each of the `groups` of qubits."""
    places = dict(zip(inputs, range(len(inputs)))) | dict(zip(weights, range(-len(weights), 0)))
    group_of = {qubit: group for group, qubits in enumerate(groups) for qubit in qubits}
    beginnings, rests = ([QuantumCircuit(len(qubits)) for qubits in groups] for _ in range(2))

    def is_trained(angle: Any) -> bool:
        return any(places[parameter] < 0 for parameter in getattr(angle, "parameters", ()))

    (rests if is_trained(circuit.global_phase) else beginnings)[0].global_phase = circuit.global_phase
    reached: set[int] = set()
    for step in _gates(circuit):
        qubits = qubits_of(circuit, step)
        group, comes_later = group_of[qubits[0]], not reached.isdisjoint(qubits) or any(map(is_trained, step.params))
        (rests if comes_later else beginnings)[group].append(step.operation, list(map(groups[group].index, qubits)))
        if comes_later:
            reached.update(qubits)
    return [
        Part(qubits, Stretch(beginning, places), Stretch(rest, places))
        for qubits, beginning, rest in zip(groups, beginnings, rests)
    ]


def joined_states(parts: Sequence[Part], states: Sequence[np.ndarray]) -> np.ndarray:
    """The whole states, from those of the parts."""
    if len(parts) == 1:
        return states[0]
    order = [qubit for part in parts for qubit in reversed(part.qubits)]
    rows = states[0].shape[1]
    require_states(len(order), rows)
    whole = np.ones((1, rows), complex)
    for own in states:
        whole = (whole[:, None] * own).reshape(-1, rows)
    highest_first = np.argsort(order)[::-1]
    return whole.reshape(*[2] * len(order), rows).transpose(*highest_first, -1).reshape(-1, rows)
