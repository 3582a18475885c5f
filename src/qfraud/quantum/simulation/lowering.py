"""Any unitary Qiskit circuit as Hadamards, RY rotations, gates that phase and permute amplitudes, and matrices."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from qiskit.circuit import Barrier, Delay, Gate, Parameter, ParameterExpression, QuantumCircuit
from qiskit.circuit.library import UnitaryGate

from qfraud.quantum.circuits.gates import CircuitPower, DiagonalEvolution
from qfraud.quantum.circuits.rewriting import plain_circuit


@dataclass(frozen=True)
class Hadamard:
    qubit: int


@dataclass(frozen=True)
class Turn:
    """RY, by an angle that all rows share."""

    qubit: int
    angle: Any


@dataclass(frozen=True)
class PhaseGate:
    """Basis state k of `qubits` gains the phase `angle * weights[k]`, then becomes `moves_to[k]`."""

    qubits: Sequence[int]
    angle: Any
    weights: Any
    moves_to: Any = None
    # Whether adding 4 pi to the angle changes nothing.
    is_periodic: bool = True


@dataclass(frozen=True)
class MatrixGate:
    qubits: Sequence[int]
    gate: UnitaryGate | CircuitPower


Lowered = Hadamard | Turn | PhaseGate | MatrixGate


# Qiskit's order: the first qubit, a control, is the lowest bit.
_DIAGONAL = {
    "p": (0, 1),
    "rz": (-0.5, 0.5),
    "cp": (0, 0, 0, 1),
    "crz": (0, -0.5, 0, 0.5),
    "rzz": (-0.5, 0.5, 0.5, -0.5),
}
_AS_Z_ROTATION = {"rx": "rz", "ry": "rz", "crx": "crz", "cry": "crz"}


def lower(circuit: QuantumCircuit, shared: Collection[Parameter]) -> list[Lowered]:
    """`shared` are the parameters that have one value for all rows."""
    return list(_lower_circuit(plain_circuit(circuit), range(circuit.num_qubits), set(shared)))


def _is_symbolic(angle: Any) -> bool:
    return isinstance(angle, ParameterExpression) and bool(angle.parameters)


def _plain(angle: Any) -> Any:
    return angle if _is_symbolic(angle) else float(angle)


def _phase(qubits: Sequence[int], angle: Any, weights: Any) -> PhaseGate:
    return PhaseGate(qubits, _plain(angle), weights)


def _lower_circuit(circuit: QuantumCircuit, wires: Sequence[int], shared: set[Parameter]) -> Iterator[Lowered]:
    if circuit.global_phase != 0:
        yield _phase((), circuit.global_phase, (1,))
    for instruction in circuit.data:
        qubits = [wires[circuit.find_bit(qubit).index] for qubit in instruction.qubits]
        yield from _lower_gate(instruction.operation, qubits, instruction.is_standard_gate(), shared)


def _lower_gate(gate: Any, qubits: list[int], is_standard: bool, shared: set[Parameter]) -> Iterator[Lowered]:
    name = gate.name if is_standard else None
    if isinstance(gate, Barrier | Delay):
        return
    if name == "h":
        yield Hadamard(qubits[0])
    elif name in _DIAGONAL:
        yield _phase(qubits, gate.params[0], _DIAGONAL[name])
    elif name in ("rx", "ry") and shared.issuperset(getattr(gate.params[0], "parameters", ())):
        # RX = S* RY S.
        if name == "rx":
            yield _phase(qubits, np.pi / 2, _DIAGONAL["p"])
        yield Turn(qubits[0], _plain(gate.params[0]))
        if name == "rx":
            yield _phase(qubits, -np.pi / 2, _DIAGONAL["p"])
    elif name in _AS_Z_ROTATION:
        # A phase can differ from row to row. RX = H RZ H, and RY = S RX S*.
        target, is_y = qubits[-1], name in ("ry", "cry")
        if is_y:
            yield _phase([target], -np.pi / 2, _DIAGONAL["p"])
        yield Hadamard(target)
        yield _phase(qubits, gate.params[0], _DIAGONAL[_AS_Z_ROTATION[name]])
        yield Hadamard(target)
        if is_y:
            yield _phase([target], np.pi / 2, _DIAGONAL["p"])
    elif name == "u":
        theta, phi, lam = gate.params
        euler = QuantumCircuit(1)
        euler.p(lam, 0)
        euler.ry(theta, 0)
        euler.p(phi, 0)
        yield from _lower_circuit(euler, qubits, shared)
    elif name and not any(map(_is_symbolic, gate.params)) and (moves := _as_permutation(gate, qubits)):
        yield moves
    elif isinstance(gate, DiagonalEvolution):
        yield replace(_phase(qubits, gate.params[0], -gate.energies), is_periodic=False)
    elif isinstance(gate, UnitaryGate | CircuitPower):
        yield MatrixGate(qubits, gate)
    else:
        yield from _lower_circuit(gate.definition, qubits, shared)


def _as_permutation(gate: Gate, qubits: list[int]) -> PhaseGate | None:
    """None unless the gate sends each basis state to a single one."""
    if not hasattr(gate, "__array__"):
        return None
    matrix = gate.to_matrix()
    if np.count_nonzero(matrix) != len(matrix):
        return None
    return PhaseGate(qubits, angle=1.0, weights=np.angle(matrix.sum(axis=0)), moves_to=np.abs(matrix).argmax(axis=0))
