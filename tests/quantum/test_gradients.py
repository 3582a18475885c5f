"""The public simulator beside Qiskit: its states, its means, and parameter shifts or differences of those."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from qiskit.circuit import Parameter, ParameterVector, PowerModifier, QuantumCircuit
from qiskit.circuit.library import n_local, zz_feature_map
from qiskit.quantum_info import SparsePauliOp, Statevector, random_pauli_list

from qfraud import QfraudError, Simulator
from qfraud.quantum.circuits.ansatz import ansatz_circuit
from tests.quantum.test_any_circuit import GATES as HIGH_LEVEL_GATES
from tests.quantum.test_any_circuit import MODIFIERS, among_other_gates
from tests.quantum.test_simulator import GATES

X, W = ParameterVector("x", 2), ParameterVector("w", 3)
# Each has a generator with two eigenvalues, so a shift of a quarter turn each way gives its exact derivative.
ROTATIONS = {"rx": 1, "ry": 1, "rz": 1, "p": 1, "rzz": 2, "rxx": 2, "ryy": 2, "rzx": 2}
FIXED = {"h": 1, "t": 1, "sx": 1, "y": 1, "cx": 2, "cz": 2, "swap": 2, "iswap": 2, "ccx": 3}


def random_observable(qubits, seed):
    paulis = random_pauli_list(qubits, 3, seed, phase=False)
    return SparsePauliOp(paulis, np.random.default_rng(seed).normal(size=3)) + SparsePauliOp("Z" * qubits)


def qiskit_mean(circuit, observable, values):
    return Statevector(circuit.assign_parameters(values, strict=False)).expectation_value(observable).real


def both_gradients(simulator, observable, rows, weights):
    """Each row's, and that of a weighted sum over the rows, which takes another path."""
    amounts = np.arange(1.0, len(rows) + 1)
    each = simulator.gradients(observable, rows, weights)
    objective = simulator.objective(observable, rows, lambda means, part: (amounts[part] @ means, amounts[part]))
    loss, summed = objective(weights)
    assert loss == pytest.approx(amounts @ simulator.expectations(observable, rows, weights), abs=1e-6)
    np.testing.assert_allclose(summed, amounts @ each, atol=1e-6)
    return each


def central_differences(mean_at, weights, step=1e-5):
    return [(mean_at(weights + shift) - mean_at(weights - shift)) / (2 * step) for shift in step * np.eye(len(weights))]


@settings(max_examples=40)
@given(st.sampled_from([3, 5, 10, 11]), st.integers(4, 30), st.integers(0, 10**6))
def test_gradients_equal_parameter_shifts(qubits, gates, seed):
    """Each angle is a multiple of a weight, of which there are fewer than gates, or of a weight times an input."""
    random, circuit = np.random.default_rng(seed), QuantumCircuit(qubits)
    circuit.ry(X[0], circuit.qubits)
    circuit.rz(X[1], circuit.qubits)
    angles = {}
    for place in range(gates):
        name = random.choice(list(ROTATIONS if place < len(W) else ROTATIONS | FIXED))
        wires = random.permutation(qubits)[: (ROTATIONS | FIXED)[name]].tolist()
        if name in ROTATIONS:
            angle = Parameter(f"angle{place}")
            angles[angle] = random.normal() * W[place % len(W)] * (X[0] if random.random() < 0.3 else 1)
            wires.insert(0, angle)
        getattr(circuit, name)(*wires)
    observable, rows, weights = random_observable(qubits, seed), random.normal(size=(2, 2)), random.normal(size=3)
    simulator = Simulator(circuit.assign_parameters(angles), X)

    values = dict(zip([*X, *W], [*rows[1], *weights]))

    def at(expression):
        return (
            float(expression.bind(values, allow_unknown_parameters=True)) if hasattr(expression, "bind") else expression
        )

    bound, expected = values | {angle: at(formula) for angle, formula in angles.items()}, np.zeros(3)
    for angle, formula in angles.items():
        ahead, behind = (
            qiskit_mean(circuit, observable, bound | {angle: bound[angle] + side * np.pi / 2}) for side in (1, -1)
        )
        expected += [(ahead - behind) / 2 * at(formula.gradient(weight)) for weight in W]
    np.testing.assert_allclose(both_gradients(simulator, observable, rows, weights)[1], expected, atol=1e-10)
    mean = simulator.expectations(observable, rows, weights)[1]
    assert mean == pytest.approx(qiskit_mean(circuit, observable, bound), abs=1e-10)
    state = Statevector(circuit.assign_parameters(bound, strict=False))
    np.testing.assert_allclose(simulator.states(rows, weights)[1], state.data, atol=1e-10)


@pytest.mark.parametrize("gate", GATES, ids=lambda gate: gate.name)
def test_each_parametrised_gate_with_any_formula(gate):
    circuit = QuantumCircuit(2, global_phase=W[1] + W[2] + X[1])
    circuit.u(1, 2, X[0], [0, 1])
    formulas = [W[0].sin() * W[1], abs(W[2]) + X[0], W[0], 2 * W[1].exp()]
    circuit.append(type(gate)(*formulas[: len(gate.params)]), [1, 0][: gate.num_qubits])
    circuit.rx(W[0], 0)
    observable, rows, weights = random_observable(2, 1), np.array([[0.3, 1.1], [-2, 0.5]]), np.array([0.4, -0.7, -1.3])
    expected = central_differences(lambda w: qiskit_mean(circuit, observable, [*w, *rows[0]]), weights)
    np.testing.assert_allclose(both_gradients(Simulator(circuit, X), observable, rows, weights)[0], expected, atol=1e-7)


@settings(max_examples=40)
@given(st.sampled_from(list(HIGH_LEVEL_GATES)), st.lists(st.sampled_from(MODIFIERS), max_size=2), st.integers(0, 99))
def test_high_level_and_annotated_gates(name, modifiers, seed):
    assert_gradient_equals_differences(name, modifiers, seed)


@pytest.mark.parametrize("name", ["composite", "evolution"])
def test_a_fractional_power(name):
    assert_gradient_equals_differences(name, [PowerModifier(0.37)], seed=0)


def assert_gradient_equals_differences(name, modifiers, seed):
    simulator = Simulator(among_other_gates(name, modifiers, Parameter("t"), seed))
    observable, weights = random_observable(simulator.qubits, seed), np.random.default_rng(seed).uniform(0.1, 1, 1)
    # test_any_circuit.py checks these means against Qiskit's.
    expected = central_differences(lambda w: simulator.expectations(observable, None, w)[0], weights)
    np.testing.assert_allclose(both_gradients(simulator, observable, np.zeros((2, 0)), weights)[0], expected, atol=1e-6)


@pytest.mark.parametrize("weights", [[0, 0, 0], [0, -2, 0], [1, 0, 0], [-3, 1, 2]])
def test_a_rotation_vector_with_zeros(weights):
    circuit = QuantumCircuit(1)
    circuit.u(0.4, 0.9, 0, 0)
    circuit.rv(*W, 0)
    observable, weights = SparsePauliOp(["X", "Y", "Z"], [1, 2, 3]), np.array(weights, float)
    simulator = Simulator(circuit)
    expected = central_differences(lambda w: simulator.expectations(observable, None, w)[0], weights)
    np.testing.assert_allclose(simulator.gradients(observable, None, weights)[0], expected, atol=1e-5)


@pytest.mark.parametrize(
    ("qubits", "ansatz", "rows"), [(3, "sim6", 300), (9, "two_local", 700)], ids=["unitary", "threads"]
)
def test_many_rows_give_what_each_gives_alone(qubits, ansatz, rows):
    encoding, random = zz_feature_map(qubits), np.random.default_rng(0)
    simulator = Simulator(encoding.compose(ansatz_circuit(ansatz, qubits, 1)), encoding.parameters)
    rows, weights = random.normal(size=(rows, qubits)), random.normal(size=len(simulator.weights))
    observable = random_observable(qubits, 0)
    each = both_gradients(simulator, observable, rows, weights)
    np.testing.assert_allclose(each[-1:], simulator.gradients(observable, rows[-1:], weights), atol=1e-12)


def test_a_list_of_observables_gives_a_column_for_each():
    circuit = n_local(3, "ry", "cx", reps=1)
    weights, observables = np.arange(6.0), ["IIZ", SparsePauliOp(["XYY", "ZII"], [2, 1])]
    expected = [qiskit_mean(circuit, SparsePauliOp(one), weights) for one in observables]
    np.testing.assert_allclose(Simulator(circuit).expectations(observables, weights=weights), [expected], atol=1e-12)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda circuit: Simulator(circuit, X), "inputs must be parameters"),
        (lambda circuit: Simulator("zz"), "must be a Qiskit circuit"),
        (lambda circuit: Simulator(circuit).states(weights=[1]), "has 2 weights"),
        (lambda circuit: Simulator(circuit, circuit.parameters).states([1, 2]), "rows of 2 values"),
        (lambda circuit: Simulator(circuit, circuit.parameters).states([[1, np.nan]]), "not finite"),
        (lambda circuit: Simulator(circuit).expectations("Z", weights=[1, 2]), "has 1 qubits and the circuit has 2"),
        (lambda circuit: Simulator(circuit).expectations("AB", weights=[1, 2]), "An observable is"),
        (lambda circuit: Simulator(circuit).expectations("iZZ", weights=[1, 2]), "must be real"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(QfraudError, match=cause):
        call(zz_feature_map(2))
