"""Any unitary Qiskit circuit as a plain one: standard gates, matrices and the gates of `gates.py`.

The simulator and the devices both start from this, so they run the same operation.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from qiskit.circuit import AnnotatedOperation, Barrier, BoxOp, Delay, ForLoopOp, Gate, Parameter, QuantumCircuit, Reset
from qiskit.circuit.library import HamiltonianGate, PauliEvolutionGate, PermutationGate, UnitaryGate
from qiskit.quantum_info import Clifford
from qiskit.synthesis import synth_permutation_basic

from qfraud.core.errors import QfraudError
from qfraud.quantum.evolution import matrix_evolution, pauli_evolution
from qfraud.quantum.gates import CircuitPower, DiagonalEvolution
from qfraud.quantum.modifiers import modified

RAW_VECTOR = "ParameterizedInitialize"
PLAIN = (Barrier, Delay, UnitaryGate, DiagonalEvolution, CircuitPower)


def plain_circuit(circuit: QuantumCircuit, from_zero: bool = False) -> QuantumCircuit:
    """The same operation with the same parameters, less the final measurements.

    A circuit that runs `from_zero` may also reset or initialise a qubit that no gate has touched yet.
    """
    result = QuantumCircuit(circuit.num_qubits)
    wires = range(circuit.num_qubits)
    _append_plain(result, circuit.remove_final_measurements(inplace=False), wires, set(wires) if from_zero else set())
    return keeping_parameters(result, circuit.parameters)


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
    if isinstance(operation, Clifford):
        return operation.to_circuit()
    if isinstance(operation, BoxOp):
        return operation.body
    if isinstance(operation, ForLoopOp):
        return _unrolled(operation)
    if getattr(operation, "definition", None) is not None:
        return operation.definition
    if isinstance(operation, Gate) and hasattr(operation, "__array__") and not operation.is_parameterized():
        return _as_circuit(UnitaryGate(operation.to_matrix()))
    raise QfraudError(f"A circuit may hold unitary gates only, and this one has {operation.name!r}.")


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
