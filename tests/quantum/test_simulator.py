import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from qiskit.circuit import Parameter, ParameterVector, QuantumCircuit
from qiskit.circuit.library import (
    StatePreparation,
    UnitaryGate,
    efficient_su2,
    get_standard_gate_name_mapping,
    pauli_feature_map,
    z_feature_map,
    zz_feature_map,
)
from qiskit.circuit.random import random_circuit
from qiskit.quantum_info import Operator, Statevector, random_unitary

from qfraud import QfraudError
from qfraud.quantum.circuits.ansatz import ANSATZES, ansatz_circuit
from qfraud.quantum.circuits.encodings import encoding_for
from qfraud.quantum.simulation.program import Program

GATES = [gate for gate in get_standard_gate_name_mapping().values() if gate.params and gate.name != "delay"]


def qiskit_states(circuit, values):
    return np.array([Statevector(circuit.assign_parameters(row)).data for row in values]).T


def assert_equals_qiskit(circuit, scale=7, seed=0):
    values = np.random.default_rng(seed).uniform(-scale, scale, (3, circuit.num_parameters))
    np.testing.assert_allclose(Program(circuit).run(values), qiskit_states(circuit, values), atol=1e-9, rtol=0)


@given(st.integers(1, 6), st.integers(1, 8), st.integers(0, 10**6))
def test_random_circuits(qubits, depth, seed):
    assert_equals_qiskit(random_circuit(qubits, depth, max_operands=min(qubits, 4), seed=seed))


@pytest.mark.parametrize("gate", GATES, ids=lambda gate: gate.name)
def test_each_parametrised_gate(gate):
    circuit = QuantumCircuit(2)
    circuit.u(1, 2, 3, [0, 1])
    circuit.append(gate, [1, 0][: gate.num_qubits])
    assert_equals_qiskit(circuit)


@given(st.lists(st.sampled_from(GATES), min_size=1, max_size=8), st.integers(0, 10**6))
def test_random_parametrised_circuits(gates, seed):
    random, x, circuit = np.random.default_rng(seed), ParameterVector("x", 3), QuantumCircuit(4)
    circuit.h(range(3))
    for gate in gates:
        angles = [x[random.integers(3)] * random.normal() + x[random.integers(3)].sin() for _ in gate.params]
        circuit.append(type(gate)(*angles), random.permutation(4)[: gate.num_qubits].tolist())
    assert_equals_qiskit(circuit, seed=seed)


@pytest.mark.parametrize("name", ANSATZES)
def test_every_ansatz(name):
    for qubits in (1, 2, 5):
        assert_equals_qiskit(ansatz_circuit(name, qubits, 2))


@pytest.mark.parametrize(
    "circuit", [z_feature_map(7), zz_feature_map(7), pauli_feature_map(3, paulis=["Y", "XZ"]), efficient_su2(9)]
)
def test_library_circuits(circuit):
    assert_equals_qiskit(circuit)


def test_raw_features_with_huge_phases():
    assert_equals_qiskit(z_feature_map(7), scale=1e11)
    values = np.random.default_rng(0).uniform(0, 3e5, (3, 7))
    circuit = zz_feature_map(7)
    np.testing.assert_allclose(Program(circuit).run(values), qiskit_states(circuit, values), atol=1e-4)


def test_unitary_with_custom_gates():
    circuit = QuantumCircuit(3, global_phase=0.3)
    circuit.append(UnitaryGate(random_unitary(4, seed=1)), [2, 0])
    circuit.barrier()
    circuit.ry(Parameter("an odd-name"), 1)
    expected = Operator(circuit.assign_parameters([0.4])).data
    np.testing.assert_allclose(Program(circuit).unitary(np.array([0.4])), expected, atol=1e-9)


@pytest.mark.parametrize("columns", [1, 2, 3, 7, 8, 11])
def test_amplitude_encoding_is_the_same_on_a_device(columns):
    X = np.random.default_rng(columns).normal(size=(4, columns))
    X[0], X[1, : columns // 2] = 0, 0
    encoding = encoding_for("amplitude", columns)
    (states,) = encoding.part_states(X)
    assert states[0, 0] == 1
    padded = np.pad(X[2], (0, len(states) - columns))
    np.testing.assert_allclose(states[:, 2], Statevector(StatePreparation(padded, normalize=True)).data, atol=1e-9)
    np.testing.assert_allclose(qiskit_states(encoding.circuit, encoding.circuit_values(X)), states, atol=1e-9)


def test_refusals():
    circuit = QuantumCircuit(1)
    circuit.reset(0)
    circuit.h(0)
    with pytest.raises(QfraudError, match="reset"):
        Program(circuit)
    with pytest.raises(QfraudError, match="entangles 45 qubits, and the simulator takes 24"):
        encoding_for("zz", 45)
    with pytest.raises(QfraudError, match="not finite"):
        encoding_for("zz", 2).part_states(np.full((1, 2), 1e200))
