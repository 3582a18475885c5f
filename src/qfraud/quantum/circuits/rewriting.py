"""Any unitary Qiskit circuit as a plain one: standard gates, matrices and the gates of `gates.py`.

The simulator and the devices both start from this, so they run the same operation.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from qiskit.circuit import AnnotatedOperation, Barrier, BoxOp, Delay, ForLoopOp, Gate, Parameter, QuantumCircuit, Reset
from qiskit.circuit.exceptions import CircuitError
from qiskit.circuit.library import (
    HamiltonianGate,
    PauliEvolutionGate,
    PermutationGate,
    RVGate,
    UnitaryGate,
    get_standard_gate_name_mapping,
)
from qiskit.quantum_info import Clifford
from qiskit.synthesis import synth_permutation_basic

from qfraud.core.errors import QfraudError
from qfraud.quantum.circuits.evolution import matrix_evolution, pauli_evolution, rotation_about
from qfraud.quantum.circuits.gates import CircuitPower, DiagonalEvolution
from qfraud.quantum.circuits.modifiers import modified

RAW_VECTOR = "ParameterizedInitialize"
PLAIN = (Barrier, Delay, UnitaryGate, DiagonalEvolution, CircuitPower)
STANDARD_GATES = get_standard_gate_name_mapping()


def plain_circuit(circuit: QuantumCircuit, from_zero: bool = False) -> QuantumCircuit:
    """The same operation with the same parameters, less the final measurements.

    A circuit that runs `from_zero` may also reset or initialise a qubit that no gate has touched yet.
    """
    result = QuantumCircuit(circuit.num_qubits)
    wires = range(circuit.num_qubits)
    _append_plain(result, circuit.remove_final_measurements(inplace=False), wires, set(wires) if from_zero else set())
    return keeping_parameters(result, circuit.parameters)


def runnable_circuit(circuit: QuantumCircuit, from_zero: bool = False) -> QuantumCircuit:
    """Like `plain_circuit`, but a circuit that needs no rewriting keeps its composite gates whole.

    The records of paid jobs know a circuit by its gates, so taking those apart would pay for the jobs again.
    """
    circuit = circuit.remove_final_measurements(inplace=False)
    if _needs_rewriting(circuit) or not _has_inverse(circuit):
        return plain_circuit(circuit, from_zero)
    result = QuantumCircuit(circuit.num_qubits, global_phase=circuit.global_phase)
    for step in circuit.data:
        result.append(step.operation, [circuit.find_bit(qubit).index for qubit in step.qubits])
    return result


def _has_inverse(circuit: QuantumCircuit) -> bool:
    """A kernel on a device needs it, and Qiskit fails to invert some of its own gates."""
    try:
        circuit.inverse()
    except CircuitError:
        return False
    return True


def _needs_rewriting(circuit: QuantumCircuit) -> bool:
    others = (step.operation for step in circuit.data if not step.is_standard_gate())
    return not all(isinstance(other, Barrier | UnitaryGate) or _is_ordinary_composite(other) for other in others)


def _is_ordinary_composite(operation: Any) -> bool:
    # A transpiler goes by names, and would take a user's own "rx" for the standard one.
    if operation.name in STANDARD_GATES or operation.num_clbits or is_raw_vector(operation):
        return False
    if isinstance(operation, PauliEvolutionGate | HamiltonianGate | RVGate):
        return False
    definition = getattr(operation, "definition", None)
    return definition is not None and not _needs_rewriting(definition)


def keeping_parameters(circuit: QuantumCircuit, parameters: Iterable[Parameter]) -> QuantumCircuit:
    """Values bind by position, so a parameter that turned out to do nothing has to keep its place."""
    for parameter in set(parameters) - set(circuit.parameters):
        circuit.rz(parameter, 0)
        circuit.rz(-parameter, 0)
    return circuit


def is_raw_vector(operation: Any) -> bool:
    """Whether this is what `raw_feature_vector` holds. Its package is optional, so the name has to tell."""
    return operation.name == RAW_VECTOR and operation.is_parameterized()


def _append_plain(result: QuantumCircuit, circuit: QuantumCircuit, wires: Sequence[int], untouched: set[int]) -> None:
    result.global_phase += circuit.global_phase
    for step in circuit.data:
        operation, qubits = step.operation, [wires[circuit.find_bit(qubit).index] for qubit in step.qubits]
        if isinstance(operation, Reset) or is_raw_vector(operation):
            if not untouched.issuperset(qubits):
                raise QfraudError(
                    f"{operation.name!r} discards a qubit's state, so it may stand only at the start of a feature map."
                )
            if isinstance(operation, Reset):
                continue
        if step.is_standard_gate() or isinstance(operation, PLAIN) or is_raw_vector(operation):
            result.append(operation, qubits)
            if not isinstance(operation, Barrier | Delay):
                untouched.difference_update(qubits)
        else:
            _append_plain(result, _one_level_down(operation), qubits, untouched)


def _one_level_down(operation: Any) -> QuantumCircuit:
    if isinstance(operation, AnnotatedOperation):
        return _apply_modifiers(operation)
    if isinstance(operation, PauliEvolutionGate):
        return pauli_evolution(operation)
    if isinstance(operation, HamiltonianGate):
        return matrix_evolution(*operation.params)
    if isinstance(operation, PermutationGate):
        return synth_permutation_basic(operation.pattern)
    if isinstance(operation, RVGate) and operation.is_parameterized():
        return rotation_about(*operation.params)
    if isinstance(operation, Clifford):
        return operation.to_circuit()
    if isinstance(operation, BoxOp):
        return operation.body
    if isinstance(operation, ForLoopOp):
        return _unrolled(operation)
    if getattr(operation, "definition", None) is not None:
        return operation.definition
    if not isinstance(operation, Gate):
        raise QfraudError(f"A circuit may hold unitary gates only, and this one has {operation.name!r}.")
    if operation.is_parameterized() or not hasattr(operation, "__array__"):
        raise QfraudError(f"The gate {operation.name!r} needs a definition, or else a matrix and no parameters.")
    return _as_circuit(UnitaryGate(operation.to_matrix()))


def _apply_modifiers(operation: AnnotatedOperation) -> QuantumCircuit:
    circuit = _as_circuit(operation.base_op)
    for modifier in operation.modifiers:
        circuit = modified(plain_circuit(circuit), modifier)
    return circuit


def _unrolled(loop: ForLoopOp) -> QuantumCircuit:
    indices, counter, body = loop.params
    circuit = body.copy_empty_like()
    circuit.global_phase = 0
    for index in indices:
        circuit.compose(body.assign_parameters({} if counter is None else {counter: index}, strict=False), inplace=True)
    return circuit


def _as_circuit(operation: Any) -> QuantumCircuit:
    circuit = QuantumCircuit(operation.num_qubits, operation.num_clbits)
    circuit.append(operation, circuit.qubits, circuit.clbits)
    return circuit
