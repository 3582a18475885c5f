"""Gradient training, re-uploading, kernel alignment and the projected kernel."""

import numpy as np
import pytest
from qiskit.circuit import ParameterVector, QuantumCircuit
from qiskit.circuit.library import n_local, real_amplitudes, z_feature_map, zz_feature_map
from qiskit.quantum_info import Pauli, Statevector
from scipy.optimize import check_grad
from sklearn.base import clone
from sklearn.metrics import average_precision_score, log_loss
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from qfraud import (
    LayeredStack,
    ProjectedKernelSVC,
    QfraudError,
    QuantumKernel,
    QuantumKernelSVC,
    VariationalClassifier,
    load_model,
    save_model,
)
from qfraud.quantum.kernels.alignment import Alignment, weighted_simulator
from qfraud.quantum.training.objectives import Targets, exact
from qfraud.quantum.training.variational import circuit_for
from tests.quantum.test_wide_circuits import qiskit_projections

TURNS = ParameterVector("turn", 3)


def turned_first():
    circuit = QuantumCircuit(3)
    for qubit, turn in enumerate(TURNS):
        circuit.ry(turn, qubit)
    return circuit.compose(zz_feature_map(3, reps=1))


MODELS = [
    VariationalClassifier("z", real_amplitudes(3), max_iter=30),
    VariationalClassifier(optimizer="adam", batch_size=16, max_iter=40),
    VariationalClassifier(optimizer="spsa", readout="each_qubit", max_iter=100),
    VariationalClassifier(reupload=True, max_iter=20),
    VariationalClassifier(z_feature_map(3), real_amplitudes(3, reps=1), reupload=True, layers=3, max_iter=20),
    QuantumKernelSVC(align=5),
    QuantumKernelSVC(turned_first(), align=5, trainable=TURNS),
    ProjectedKernelSVC(),
    ProjectedKernelSVC("amplitude", shots=2000),
]


@pytest.mark.parametrize("model", MODELS, ids=range(len(MODELS)))
def test_each_learns_is_saved_and_joins_a_stack(model, blobs, tmp_path):
    X, y = blobs
    model = clone(model).set_params(random_state=0).fit(X[:80], y[:80])
    assert model.score(X[80:], y[80:]) > 0.85
    stack = LayeredStack([[model], [SVC()]], cv=None).fit(X[:30], y[:30])
    for fitted in (model, stack):
        save_model(fitted, tmp_path / "model")
        loaded = load_model(tmp_path / "model").detector
        np.testing.assert_allclose(loaded.decision_function(X), fitted.decision_function(X), atol=1e-9)
        if hasattr(fitted, "predict_proba"):
            np.testing.assert_allclose(loaded.predict_proba(X), fitted.predict_proba(X), atol=1e-9)


def test_a_search_over_models_and_circuits_with_two_jobs(blobs):
    stack = LayeredStack([[QuantumKernelSVC()], [SVC()]], cv=None, passthrough=False, random_state=0)
    grid = [
        {"levels__0__0": [MODELS[3], MODELS[6], MODELS[7]]},
        {"levels__0__0__feature_map": ["z", zz_feature_map(3)]},
    ]
    search = GridSearchCV(stack, grid, cv=2, n_jobs=2, error_score="raise").fit(*blobs)
    assert min(search.cv_results_["mean_test_score"]) > 0.85


@pytest.mark.parametrize(("columns", "centre"), [(3, None), (3, np.pi), (10, np.pi)])
@pytest.mark.parametrize("readout", ["parity", "each_qubit"])
def test_the_classifiers_gradient_equals_differences(columns, centre, readout):
    random = np.random.default_rng(0)
    circuit = circuit_for(*(("zz", "sim4") if columns == 3 else ("z", "separable")), 1, readout, columns, centre)
    targets = Targets.of(random.normal(size=(6, columns)), np.arange(6) < 2, random.uniform(size=6))
    batch = circuit.batch(targets.rows, keep=True)
    vector = random.uniform(size=circuit.ansatz_weights + circuit.input_weights + len(circuit.readouts) + 1)
    loss, gradient = (lambda at, part=part: exact(circuit, batch, targets, at)[part] for part in (0, 1))
    assert check_grad(loss, gradient, vector) < 1e-4 * np.linalg.norm(gradient(vector))


def test_reuploading_equals_its_circuit_in_qiskit(blobs):
    X, y = blobs
    model = VariationalClassifier(reupload=True, max_iter=10, random_state=0).fit(X, y)
    assert np.abs(model.input_weights_ - 1).min() > 1e-4
    row, state = model.scaler_(X[:1])[0], Statevector.from_label("000")
    centre = model.scaler_.centre
    for weights, input_weights in zip(np.split(model.weights_, 2), model.input_weights_):
        state = state.evolve(zz_feature_map(3).assign_parameters(centre + input_weights * (row - centre)))
        state = state.evolve(n_local(3, ["ry", "rz"], "cz", reps=1).assign_parameters(weights))
    expected = -state.expectation_value(Pauli("ZZZ")).real * model.scale_[0] + model.bias_
    assert model.decision_function(X[:1])[0] == pytest.approx(expected)
    assert log_loss(y, model.predict_proba(X)) / np.log(2) == pytest.approx(min(model.loss_curve_))


def test_gradients_beat_cobyla_at_the_same_number_of_evaluations():
    X = np.random.default_rng(0).normal(size=(200, 3))
    y = X[:, 0] * X[:, 1] > 0.3
    ours, rays = (
        VariationalClassifier(optimizer=name, max_iter=60, random_state=0).fit(X, y) for name in ("auto", "cobyla")
    )
    assert min(ours.loss_curve_) < 0.6 * min(rays.loss_curve_)
    assert ours.n_iter_ <= 60


def test_a_large_table_with_rare_fraud_is_trained_in_batches():
    y = np.arange(3000) < 30
    X = np.random.default_rng(0).normal(size=(3000, 2)) + 2.5 * y[:, None]
    model = VariationalClassifier(max_iter=150, random_state=0).fit(X, y)
    fraud = model.predict_proba(X)[:, 1]
    assert model.optimizer_ == "adam"
    assert average_precision_score(y, fraud) > 0.4
    assert fraud.mean() == pytest.approx(0.01, rel=0.5)


@pytest.mark.parametrize(("feature_map", "trained", "columns"), [("z", [], 10), (turned_first(), list(TURNS), 3)])
def test_alignments_gradient_equals_differences(feature_map, trained, columns):
    random = np.random.default_rng(0)
    simulator = weighted_simulator(feature_map, trained, columns, 0.0)
    alignment = Alignment(
        simulator, random.normal(size=(7, columns)) / 4, np.arange(7) < 3, random.dirichlet(np.ones(7))
    )
    loss, gradient = (lambda at, part=part: alignment.loss_and_gradient(at)[part] for part in (0, 1))
    weights = random.uniform(size=columns + len(trained))
    assert check_grad(loss, gradient, weights) < 1e-4 * np.linalg.norm(gradient(weights))


def test_alignment_finds_the_column_that_matters_and_reports_the_fitted_kernels():
    X = np.random.default_rng(0).normal(size=(80, 3))
    y = X[:, 1] > 0
    model = QuantumKernelSVC("z", align=20).fit(X, y)
    assert abs(model.input_weights_[1]) > 5 * np.abs(model.input_weights_[[0, 2]]).max()
    model = QuantumKernelSVC(turned_first(), align=8, trainable=[turn.name for turn in TURNS], random_state=0).fit(X, y)
    kernel = QuantumKernel(model.feature_map_).evaluate(np.pi + model.input_weights_ * (model.scaler_(X) - np.pi))
    kernel, labels = kernel - kernel.mean(axis=0) - kernel.mean(axis=1)[:, None] + kernel.mean(), y - y.mean()
    expected = labels @ kernel @ labels / np.linalg.norm(kernel) / (labels @ labels)
    assert max(model.alignment_curve_) == pytest.approx(expected)
    assert expected > model.alignment_curve_[0] + 0.1


def test_the_projected_svm_equals_an_svm_on_qiskits_means(blobs):
    X, y = blobs[0][:30], blobs[1][:30]
    means = np.array(qiskit_projections(zz_feature_map(3), X))
    expected = SVC(C=3, gamma=0.5 / means.var(axis=0).sum()).fit(means, y).decision_function(means)
    ours = ProjectedKernelSVC(scaling=None, C=3, gamma=0.5).fit(X, y)
    np.testing.assert_allclose(ours.decision_function(X), expected, atol=5e-3)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (VariationalClassifier(optimizer="sgd"), "optimizer must be one of"),
        (VariationalClassifier(optimizer="lbfgs", batch_size=8), "has no batch_size"),
        (VariationalClassifier(optimizer="cobyla", readout="each_qubit"), "needs trained scales"),
        (VariationalClassifier("amplitude", reupload=True), "turns columns into angles"),
        (VariationalClassifier(reupload=True, layers=0), "layers must be"),
        (QuantumKernelSVC("amplitude", align=3), "turns columns into angles"),
        (QuantumKernelSVC(turned_first(), trainable=TURNS), "needs align above 0"),
        (QuantumKernelSVC(turned_first(), align=3, trainable=["spin"]), "spin, which is no parameter"),
        (QuantumKernelSVC(align=3, trainable=TURNS), "is a Qiskit circuit"),
        (ProjectedKernelSVC(gamma=0), "gamma must be"),
    ],
)
def test_wrong_settings(model, cause, blobs):
    with pytest.raises(QfraudError, match=cause):
        model.fit(*blobs)


@pytest.mark.parametrize(("data", "trained"), [("input", "weight"), ("weight", "input"), ("weight", "column")])
def test_the_names_of_parameters_change_nothing(data, trained, blobs):
    def models(data, trained):
        feature_map, ansatz = zz_feature_map(3, parameter_prefix=data), real_amplitudes(3, parameter_prefix=trained)
        yield VariationalClassifier(feature_map, ansatz, max_iter=3, random_state=0)
        yield VariationalClassifier(feature_map, ansatz, max_iter=3, random_state=0, reupload=True)
        yield QuantumKernelSVC(ansatz.compose(feature_map), align=3, trainable=list(ansatz.parameters), random_state=0)

    for named, usual in zip(models(data, trained), models("x", "θ")):
        scores = [model.fit(*blobs).decision_function(blobs[0]) for model in (named, usual)]
        np.testing.assert_allclose(*scores, atol=5e-3)
