"""Rewrite any unitary Qiskit circuit with Hadamards and gates that only phase and permute amplitudes."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from qiskit.circuit import Gate, ParameterExpression, QuantumCircuit

from qfraud.core.errors import QfraudError


class Hadamard(NamedTuple):
    qubit: int


class PhaseGate(NamedTuple):
    """Basis state k of `qubits` gains the phase `angle * weights[k]`, then becomes `moves_to[k]`."""

    qubits: Sequence[int]
    angle: Any
    weights: Any
    moves_to: Any = None


# Qiskit's order: the first qubit, a control, is the lowest bit.
_DIAGONAL = {
    "p": (0, 1),
    "rz": (-0.5, 0.5),
    "cp": (0, 0, 0, 1),
    "crz": (0, -0.5, 0, 0.5),
    "rzz": (-0.5, 0.5, 0.5, -0.5),
}
_AS_Z_ROTATION = {"rx": "rz", "ry": "rz", "crx": "crz", "cry": "crz"}


def lower(circuit: QuantumCircuit) -> list[Hadamard | PhaseGate]:
    return list(_lower_circuit(circuit.remove_final_measurements(inplace=False), range(circuit.num_qubits)))


def _is_symbolic(angle: Any) -> bool:
    return isinstance(angle, ParameterExpression) and bool(angle.parameters)


def _phase(qubits: Sequence[int], angle: Any, weights: Any) -> PhaseGate:
    return PhaseGate(qubits, angle if _is_symbolic(angle) else float(angle), weights)


def _lower_circuit(circuit: QuantumCircuit, wires: Sequence[int]) -> Iterator[Hadamard | PhaseGate]:
    if circuit.global_phase != 0:
        yield _phase((), circuit.global_phase, (1,))
    for instruction in circuit.data:
        qubits = [wires[circuit.find_bit(qubit).index] for qubit in instruction.qubits]
        yield from _lower_gate(instruction.operation, qubits, instruction.is_standard_gate())


def _lower_gate(gate: Any, qubits: list[int], is_standard: bool) -> Iterator[Hadamard | PhaseGate]:
    name = gate.name if is_standard else None
    if gate.name in ("barrier", "delay"):
        return
    if name == "h":
        yield Hadamard(qubits[0])
    elif name in _DIAGONAL:
        yield _phase(qubits, gate.params[0], _DIAGONAL[name])
    elif name in _AS_Z_ROTATION:
        # RX = H RZ H, and RY = S RX S*.
        target, is_y = qubits[-1], name.endswith("y")
        yield from [_phase([target], -np.pi / 2, _DIAGONAL["p"])] * is_y
        yield Hadamard(target)
        yield _phase(qubits, gate.params[0], _DIAGONAL[_AS_Z_ROTATION[name]])
        yield Hadamard(target)
        yield from [_phase([target], np.pi / 2, _DIAGONAL["p"])] * is_y
    elif name == "u":
        theta, phi, lam = gate.params
        euler = QuantumCircuit(1)
        euler.p(lam, 0)
        euler.ry(theta, 0)
        euler.p(phi, 0)
        yield from _lower_circuit(euler, qubits)
    elif name and not any(map(_is_symbolic, gate.params)) and (moves := _as_permutation(gate, qubits)):
        yield moves
    elif getattr(gate, "definition", None) is not None:
        yield from _lower_circuit(gate.definition, qubits)
    else:
        raise QfraudError(f"The simulator runs unitary gates only, and the circuit has {gate.name!r}.")


def _as_permutation(gate: Gate, qubits: list[int]) -> PhaseGate | None:
    matrix = gate.to_matrix() if hasattr(gate, "__array__") else np.ones((2, 2))
    if np.count_nonzero(matrix) != len(matrix):
        return None
    return PhaseGate(qubits, 1.0, np.angle(matrix.sum(axis=0)), np.abs(matrix).argmax(axis=0))
