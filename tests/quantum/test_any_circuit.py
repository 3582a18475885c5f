import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from qiskit import transpile
from qiskit.circuit import (
    AnnotatedOperation,
    ControlModifier,
    InverseModifier,
    Parameter,
    ParameterVector,
    PowerModifier,
    QuantumCircuit,
    library,
)
from qiskit.quantum_info import (
    Operator,
    SparseObservable,
    SparsePauliOp,
    Statevector,
    random_clifford,
    random_hermitian,
    random_statevector,
    random_unitary,
)
from qiskit.synthesis import LieTrotter, SuzukiTrotter
from qiskit_machine_learning.circuit.library import raw_feature_vector

from qfraud import QfraudError, QuantumKernel, QuantumKernelSVC, VariationalClassifier
from qfraud.quantum.circuits.encodings import encoding_for
from qfraud.quantum.simulation.program import Program

# Qiskit's own matrix of a Pauli evolution sets these off.
pytestmark = pytest.mark.filterwarnings("ignore::scipy.sparse.SparseEfficiencyWarning")

ISING = SparsePauliOp(["XI", "ZZ", "IY", "II"], [0.7, 1.1, -0.4, 0.3])


def composite(angle):
    circuit = QuantumCircuit(2, global_phase=0.4)
    circuit.ry(angle, 0)
    circuit.cx(0, 1)
    circuit.u(0.3, 2 * angle, 1, 1)
    return circuit.to_gate()


# Each takes an angle, which is a parameter for us and a number for Qiskit, and a seed.
GATES = {
    "permutation": lambda _, seed: library.PermutationGate(np.random.default_rng(seed).permutation(3)),
    "clifford": lambda _, seed: random_clifford(2, seed),
    "unitary": lambda _, seed: library.UnitaryGate(random_unitary(4, seed)),
    "hamiltonian": lambda angle, seed: library.HamiltonianGate(random_hermitian(4, seed=seed), angle),
    "evolution": lambda angle, _: library.PauliEvolutionGate(ISING, angle),
    "idle qubit": lambda angle, _: library.PauliEvolutionGate(SparsePauliOp(["XIY", "ZII"]), angle),
    "commuting": lambda angle, _: library.PauliEvolutionGate(SparsePauliOp(["XX", "YY", "II"], [1, 2, 3]), angle),
    "projectors": lambda angle, _: library.PauliEvolutionGate([SparseObservable("+1"), ISING], angle),
    "qft": lambda *_: library.QFTGate(3),
    "linear": lambda *_: library.LinearFunction([[1, 1], [0, 1]]),
    "diagonal": lambda *_: library.DiagonalGate(np.exp(1j * np.arange(4)).tolist()),
    "preparation": lambda _, seed: library.StatePreparation(random_statevector(4, seed)),
    "multiplexer": lambda *_: library.UCRYGate([0.3, 1.2]),
    "adder": lambda *_: library.HalfAdderGate(1),
    "mcmt": lambda *_: library.MCMTGate(library.HGate(), 1, 2),
    "pauli": lambda *_: library.PauliGate("XY"),
    "open control": lambda angle, _: library.CRYGate(angle, ctrl_state=0),
    "mcphase": lambda angle, _: library.MCPhaseGate(angle, 2),
    "rzx": lambda angle, _: library.RZXGate(angle),
    "u": lambda angle, _: library.UGate(angle, 0.2, -angle),
    "rv": lambda angle, _: library.RVGate(angle, 0.3, -2 * angle),
    "graph": lambda *_: library.GraphStateGate([[0, 1], [1, 0]]),
    "x": lambda *_: library.XGate(),
    "composite": lambda angle, _: composite(angle),
}
MODIFIERS = [
    InverseModifier(),
    ControlModifier(1),
    ControlModifier(2, ctrl_state=1),
    *(PowerModifier(power) for power in (0, 2, -3, 0.5, -1.3)),
]


class ExactDevice:
    """Qiskit's own transpiler and state vectors."""

    def check_budget(self, circuits, jobs=1):
        pass

    def distributions(self, circuit, values):
        physical = transpile(circuit, basis_gates=["rz", "sx", "cx"], optimization_level=0)
        rows = [dict(zip(circuit.parameters, row)) for row in values]
        return np.array([Statevector(physical.assign_parameters(row, strict=False)).probabilities() for row in rows])


def among_other_gates(name, modifiers, angle, seed):
    gate = GATES[name](angle, seed)
    gate = AnnotatedOperation(gate, modifiers) if modifiers else gate
    circuit = QuantumCircuit(max(5, gate.num_qubits))
    circuit.rx(angle, circuit.qubits)
    circuit.append(gate, np.random.default_rng(seed).permutation(circuit.num_qubits)[: gate.num_qubits].tolist())
    circuit.h(0)
    return circuit


def assert_equals_qiskit(name, modifiers, seed):
    program = Program(among_other_gates(name, modifiers, Parameter("t"), seed))
    angles = np.random.default_rng(seed).uniform(-9, 9, (2, 1))
    expected = [Operator(among_other_gates(name, modifiers, angle, seed)).data for angle in angles[:, 0]]
    np.testing.assert_allclose(program.run(angles).T, [matrix[:, 0] for matrix in expected], atol=1e-8)
    np.testing.assert_allclose(program.unitary(angles[0]), expected[0], atol=1e-8)


def overlaps(states):
    return np.array([[abs(left.inner(right)) ** 2 for right in states] for left in states])


@pytest.mark.parametrize("name", GATES)
def test_each_high_level_gate(name):
    assert_equals_qiskit(name, [], seed=0)


@settings(max_examples=40)
@given(st.sampled_from(list(GATES)), st.lists(st.sampled_from(MODIFIERS), min_size=1, max_size=2), st.integers(0, 99))
def test_annotated_gates(name, modifiers, seed):
    assert_equals_qiskit(name, modifiers, seed)


def test_a_long_evolution_has_no_period():
    circuit = QuantumCircuit(2)
    circuit.append(library.PauliEvolutionGate(ISING, Parameter("t")), [0, 1])
    expected = library.PauliEvolutionGate(ISING, 5000.0).to_matrix()
    np.testing.assert_allclose(Program(circuit).unitary(np.array([5000.0])), expected, atol=1e-8)


@pytest.mark.parametrize("synthesis", [SuzukiTrotter(), LieTrotter(reps=3)])
def test_a_chosen_synthesis_is_kept(synthesis):
    circuit = QuantumCircuit(2)
    circuit.append(library.PauliEvolutionGate(ISING, Parameter("t"), synthesis=synthesis), [0, 1])
    expected = Operator(circuit.decompose().assign_parameters([1.5])).data
    np.testing.assert_allclose(Program(circuit).unitary(np.array([1.5])), expected, atol=1e-9)


@pytest.mark.parametrize("name", ["permutation", "clifford", "hamiltonian", "evolution", "rv"])
def test_a_device_gets_the_exact_operation(name):
    X, modifiers = np.array([[0.4], [1.3]]), [InverseModifier()]
    kernel = QuantumKernel(among_other_gates(name, modifiers, Parameter("t"), 0), device=ExactDevice())
    states = [Statevector(among_other_gates(name, modifiers, angle, 0)) for angle in X[:, 0]]
    np.testing.assert_allclose(kernel.evaluate(X), overlaps(states), atol=1e-7)


@pytest.mark.parametrize("device", [None, ExactDevice()], ids=["simulator", "device"])
@pytest.mark.parametrize("stem", ["x{}", "x[{}]", "column[{}]"])
def test_numbered_parameters_bind_in_natural_order(stem, device):
    def chain(angles):
        circuit = QuantumCircuit(1)
        for angle in angles:
            circuit.ry(angle, 0)
            circuit.rz(1, 0)
        return circuit

    X = np.random.default_rng(0).normal(size=(4, 12))
    circuit, states = chain([Parameter(stem.format(i)) for i in range(12)]), [Statevector(chain(row)) for row in X]
    np.testing.assert_allclose(QuantumKernel(circuit, device=device).evaluate(X), overlaps(states), atol=1e-9)
    ansatz = chain(ParameterVector("v", 12))
    model = VariationalClassifier(circuit, ansatz, max_iter=2, scaling=None, optimizer="cobyla", device=device).fit(
        X, [0, 1, 0, 1]
    )
    expected = [state.evolve(chain(model.weights_)).probabilities()[1] for state in states]
    np.testing.assert_allclose(model.predict_proba(X)[:, 1], expected, atol=1e-9)


@pytest.mark.parametrize("device", [None, ExactDevice()], ids=["simulator", "device"])
def test_raw_feature_vector_alone_and_among_other_gates(device):
    wider = QuantumCircuit(3)
    wider.initialize([0.6, 0.8j], 1)
    wider.compose(raw_feature_vector(4), [2, 0], inplace=True)
    wider.crx(wider.parameters[1] * Parameter("y"), 0, 1)
    for circuit in (raw_feature_vector(8), wider):
        X = np.random.default_rng(0).normal(size=(3, circuit.num_parameters))
        X[0] *= 200
        states = [Statevector(circuit.assign_parameters(row)) for row in X]
        np.testing.assert_allclose(encoding_for(circuit, X.shape[1]).part_states(X)[0].T, states, atol=1e-9)
        np.testing.assert_allclose(QuantumKernel(circuit, device=device).evaluate(X), overlaps(states), atol=1e-9)


def test_raw_feature_vector_is_scaled_as_amplitudes(blobs):
    X, y = np.column_stack([blobs[0], blobs[0][:, 0] ** 2]), blobs[1]
    theirs, ours = (QuantumKernelSVC(feature_map).fit(X, y) for feature_map in (raw_feature_vector(4), "amplitude"))
    np.testing.assert_allclose(theirs.decision_function(X), ours.decision_function(X), atol=5e-3)


@pytest.mark.parametrize("device", [None, ExactDevice()], ids=["simulator", "device"])
def test_a_rotation_vector_may_have_zeros(device):
    def rotated(vector):
        circuit = QuantumCircuit(1)
        circuit.u(0.4, 0.9, 0, 0)
        circuit.rv(*vector, 0)
        return circuit

    X = np.array([[0, 0, 0], [0, -2, 0], [1, 0, 0], [0, 0, -1], [-1, 2, 0], [-3, 1, -2.0]])
    kernel = QuantumKernel(rotated(ParameterVector("v", 3)), device=device)
    np.testing.assert_allclose(kernel.evaluate(X), overlaps([Statevector(rotated(row)) for row in X]), atol=1e-9)


@pytest.mark.parametrize("name", ["graph", "composite", "evolution"])
def test_a_device_runs_a_bare_composite_gate_exactly(name):
    X = np.array([[0.4], [1.3]])
    kernel = QuantumKernel(among_other_gates(name, [], Parameter("t"), 0), device=ExactDevice())
    states = [Statevector(Operator(among_other_gates(name, [], angle, 0)).data[:, 0]) for angle in X[:, 0]]
    np.testing.assert_allclose(kernel.evaluate(X), overlaps(states), atol=1e-7)


def test_loops_and_boxes_run():
    looped, flat, x = QuantumCircuit(1), QuantumCircuit(1), Parameter("x")
    with looped.for_loop(range(3)) as turn, looped.box():
        looped.rx(x, 0)
        looped.rz(turn, 0)
    for turn in range(3):
        flat.rx(0.7, 0)
        flat.rz(turn, 0)
    np.testing.assert_allclose(Program(looped).unitary(np.array([0.7])), Operator(flat).data, atol=1e-9)


@pytest.mark.parametrize("device", [None, ExactDevice()], ids=["simulator", "device"])
@pytest.mark.parametrize("step", ["measure", "reset", "initialize"])
def test_a_step_that_is_not_unitary_is_refused(step, device):
    circuit = QuantumCircuit(1, 1)
    circuit.ry(Parameter("x"), 0)
    getattr(circuit, step)(*{"measure": (0, 0), "reset": (0,), "initialize": ("+", 0)}[step])
    circuit.h(0)
    with pytest.raises(QfraudError, match=r"'measure'|'reset'"):
        QuantumKernel(circuit, device=device).evaluate(np.array([[1.0], [2.0]]))
