"""Circuits that split into parts, and states that don't all fit in memory."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from qiskit.circuit import ParameterVector, QuantumCircuit
from qiskit.circuit.library import z_feature_map, zz_feature_map
from qiskit.quantum_info import Pauli, Statevector

from qfraud import ProjectedKernelSVC, QfraudError, QuantumKernel, QuantumKernelSVC, Simulator, VariationalClassifier
from qfraud.operations.quantum_kernel import Project


def qiskit_states(circuit, X):
    return [Statevector(circuit.assign_parameters(row)) for row in X]


def qiskit_kernel(circuit, X):
    states = np.array([state.data for state in qiskit_states(circuit, X)])
    return np.abs(states.conj() @ states.T) ** 2


def qiskit_projections(circuit, X):
    places = [(Pauli(axis), [qubit]) for qubit in range(circuit.num_qubits) for axis in "XYZ"]
    return [[state.expectation_value(*place).real for place in places] for state in qiskit_states(circuit, X)]


@settings(max_examples=15)
@given(st.integers(2, 12), st.integers(0, 12), st.integers(0, 10**6))
def test_kernels_equal_qiskit_however_a_circuit_splits(qubits, links, seed):
    random, circuit, x = np.random.default_rng(seed), QuantumCircuit(qubits), ParameterVector("x", qubits)
    for qubit in range(qubits):
        circuit.u(x[qubit], *random.normal(size=2), qubit)
    for _ in range(links):
        one, other = random.permutation(qubits)[:2].tolist()
        circuit.crx(x[one] * x[other], one, other)
        circuit.cx(other, one)
    circuit.barrier()
    X = random.normal(size=(3, qubits))
    expected = qiskit_kernel(circuit, X)
    np.testing.assert_allclose(QuantumKernel(circuit).evaluate(X), expected, atol=1e-10)
    np.testing.assert_allclose(QuantumKernel(circuit).evaluate(X[:1], X), expected[:1], atol=1e-10)
    np.testing.assert_allclose(Project(circuit, None, 0)(X), qiskit_projections(circuit, X), atol=1e-10)


@pytest.mark.parametrize(("name", "part"), [("z", z_feature_map(1)), ("zz_groups", zz_feature_map(8))])
def test_64_columns_give_the_product_of_their_parts(name, part):
    X = np.pi + np.random.default_rng(0).normal(size=(3, 64)) / 20
    pieces = np.split(X, 64 // part.num_qubits, axis=1)
    expected = np.prod([qiskit_kernel(part, piece) for piece in pieces], axis=0)
    np.testing.assert_allclose(QuantumKernel(name).evaluate(X), expected, rtol=1e-9)
    expected = np.hstack([qiskit_projections(part, piece) for piece in pieces])
    np.testing.assert_allclose(Project(name, None, 0)(X), expected, atol=1e-10)


@pytest.mark.parametrize(
    "model",
    [
        QuantumKernelSVC("z"),
        QuantumKernelSVC("z", align=3),
        ProjectedKernelSVC(),
        VariationalClassifier("z", "separable", max_iter=30, random_state=0),
    ],
    ids=str,
)
def test_models_learn_from_60_columns(model):
    y = np.arange(120) % 2
    X = np.random.default_rng(0).normal(size=(120, 60)) + y[:, None]
    assert model.fit(X[:60], y[:60]).score(X[60:], y[60:]) > 0.9


def test_a_wide_zz_map_equals_qiskit():
    circuit, X = zz_feature_map(14), np.random.default_rng(0).normal(size=(1, 14))
    np.testing.assert_allclose(
        Simulator(circuit, circuit.parameters).states(X)[0], qiskit_states(circuit, X)[0], atol=1e-10
    )


@pytest.mark.parametrize("model", [QuantumKernelSVC(), VariationalClassifier(max_iter=3, random_state=0)], ids=str)
def test_little_memory_changes_no_score(model, blobs, monkeypatch):
    X, y = blobs[0][:40], blobs[1][:40]
    expected = model.fit(X, y).decision_function(blobs[0])
    monkeypatch.setattr("qfraud.quantum.simulation.limits.HELD_BYTES", 7 * 8 * 16)
    np.testing.assert_allclose(model.fit(X, y).decision_function(blobs[0]), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("model", "remedy"),
    [
        (QuantumKernelSVC(), "zz_groups"),
        (ProjectedKernelSVC("zz"), "zz_groups"),
        (VariationalClassifier("z"), 'ansatz="separable"'),
    ],
    ids=str,
)
def test_too_many_entangled_qubits_are_refused_with_a_remedy(model, remedy):
    with pytest.raises(QfraudError, match=f"entangles 25 qubits.*{remedy}"):
        model.fit(np.eye(4, 25), [0, 1, 0, 1])
