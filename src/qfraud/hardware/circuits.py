"""Fitting circuits to a device."""

from qiskit.circuit import QuantumCircuit
from qiskit.transpiler import Target


def describe(circuit: QuantumCircuit) -> str:
    """The same text for the same circuit in any process."""
    steps = [
        (
            step.name if step.is_standard_gate() or step.is_directive() else describe(step.operation.definition),
            [circuit.find_bit(qubit).index for qubit in step.qubits],
            list(map(str, step.params)),
        )
        for step in circuit.data
    ]
    return repr((circuit.num_qubits, steps))


def working_part(target: Target) -> Target:
    """The device without its broken two-qubit gates, which report an error of 1."""
    working = Target(num_qubits=target.num_qubits, dt=target.dt, qubit_properties=target.qubit_properties)
    for name, places in target.items():
        if None not in places:
            kept = {q: facts for q, facts in places.items() if len(q) == 1 or not facts or (facts.error or 0) < 1}
            working.add_instruction(target.operation_from_name(name), kept, name=name)
    return working


def calibration(physical: QuantumCircuit, ones: bool) -> QuantumCircuit:
    circuit = QuantumCircuit(*physical.qregs, *physical.cregs)
    for step in physical.data:
        if step.name == "measure":
            if ones:
                circuit.x(step.qubits)
            circuit.append(step)
    return circuit
