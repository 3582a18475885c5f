"""Fitting circuits to a device."""

from qiskit import transpile
from qiskit.circuit import CircuitInstruction, QuantumCircuit
from qiskit.transpiler import Target


def describe(circuit: QuantumCircuit) -> str:
    """The same text for the same circuit in any process."""
    steps = [
        (
            _describe_step(step),
            [circuit.find_bit(qubit).index for qubit in step.qubits],
            list(map(str, step.params)),
        )
        for step in circuit.data
    ]
    return repr((circuit.num_qubits, steps))


def _describe_step(step: CircuitInstruction) -> str:
    if step.is_standard_gate() or step.is_directive() or step.name in ("reset", "delay"):
        return step.name
    definition = getattr(step.operation, "definition", None)
    if definition is None:
        # Permutations, Cliffords and annotated gates get their gates from the transpiler.
        alone = QuantumCircuit(len(step.qubits))
        alone.append(step.operation, alone.qubits)
        definition = transpile(alone, basis_gates=["u", "cx"], optimization_level=0, qubits_initially_zero=False)
    return describe(definition)


def working_part(target: Target) -> Target:
    """The device without its broken two-qubit gates, which report an error of 1."""
    if target.build_coupling_map() is None:
        # An ideal simulator has every gate on every qubit.
        return target
    working = Target(num_qubits=target.num_qubits, dt=target.dt, qubit_properties=target.qubit_properties)
    for name, places in target.items():
        if None not in places:
            kept = {q: facts for q, facts in places.items() if len(q) == 1 or not facts or (facts.error or 0) < 1}
            working.add_instruction(target.operation_from_name(name), kept, name=name)
    return working


def calibration(physical: QuantumCircuit, ones: bool) -> QuantumCircuit:
    circuit = QuantumCircuit(list(physical.qubits), *physical.qregs, *physical.cregs)
    for step in physical.data:
        if step.name == "measure":
            if ones:
                circuit.x(step.qubits)
            circuit.append(step)
    return circuit
