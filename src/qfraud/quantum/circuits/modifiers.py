"""Powers and controls of a plain circuit, whose parameters may be unbound."""

import numpy as np
from qiskit.circuit import ControlModifier, Gate, InverseModifier, QuantumCircuit
from qiskit.circuit.annotated_operation import Modifier
from qiskit.circuit.library import GlobalPhaseGate, UnitaryGate
from qiskit.quantum_info import Operator

from qfraud.quantum.circuits.gates import CircuitPower, DiagonalEvolution

# A higher power of a fixed gate is quicker as one matrix.
MOST_REPEATS = 8


def modified(circuit: QuantumCircuit, modifier: Modifier) -> QuantumCircuit:
    if isinstance(modifier, InverseModifier):
        return circuit.inverse()
    if isinstance(modifier, ControlModifier):
        return _controlled(circuit, modifier.num_ctrl_qubits, modifier.ctrl_state)
    return _power(circuit, modifier.power)


def _power(circuit: QuantumCircuit, exponent: float) -> QuantumCircuit:
    result = QuantumCircuit(circuit.num_qubits)
    if float(exponent).is_integer() and (circuit.parameters or abs(exponent) <= MOST_REPEATS):
        step = circuit if exponent > 0 else circuit.inverse()
        for _ in range(abs(int(exponent))):
            result.compose(step, inplace=True)
    elif circuit.parameters:
        result.append(CircuitPower(circuit, exponent, list(circuit.parameters)), result.qubits)
    else:
        result.unitary(Operator(circuit).power(exponent, assume_unitary=True), result.qubits)
    return result


def _controlled(circuit: QuantumCircuit, count: int, state: int) -> QuantumCircuit:
    """The controls are the first `count` qubits."""
    if not count:
        return circuit
    result, controls = QuantumCircuit(count + circuit.num_qubits), list(range(count))
    if circuit.global_phase != 0:
        result.append(_controlled_gate(GlobalPhaseGate(circuit.global_phase), count, state), controls)
    for step in circuit.data:
        if isinstance(step.operation, Gate):
            targets = [count + circuit.find_bit(qubit).index for qubit in step.qubits]
            result.append(_controlled_gate(step.operation, count, state), controls + targets)
    return result


def _controlled_gate(gate: Gate, count: int, state: int) -> Gate:
    # The controls are the lowest bits of a basis state.
    active = np.where(np.arange(2**count) == state, 1.0, 0.0)
    if isinstance(gate, GlobalPhaseGate):
        return DiagonalEvolution(np.where(active == 1, -1.0, 0.0), gate.params[0])
    if isinstance(gate, DiagonalEvolution):
        return DiagonalEvolution(np.kron(gate.energies, active), gate.params[0])
    if isinstance(gate, CircuitPower):
        return CircuitPower(_controlled(gate.base, count, state), gate.exponent, gate.params)
    if isinstance(gate, UnitaryGate):
        idle = np.kron(np.eye(2**gate.num_qubits), np.diag(1 - active))
        return UnitaryGate(np.kron(gate.to_matrix(), np.diag(active)) + idle, check_input=False)
    return gate.control(count, ctrl_state=state, annotated=False)
