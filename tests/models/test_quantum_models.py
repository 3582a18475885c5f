import numpy as np
import pandas as pd
import pytest
from qiskit.circuit import QuantumCircuit
from qiskit.circuit.library import n_local, real_amplitudes, zz_feature_map
from qiskit.quantum_info import Statevector
from sklearn.base import clone

from qfraud import FraudDetector, QBoostClassifier, QfraudError, QuantumKernelSVC, QuboSVC, VariationalClassifier
from qfraud.models.ansatz_sweep import fit_seeds

MODELS = [QuantumKernelSVC(), VariationalClassifier(), QuboSVC(), QBoostClassifier(), FraudDetector()]


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_defaults_learn(model, blobs):
    X, y = blobs
    words = np.array(["clean", "fraud"])[y]
    assert clone(model).set_params(random_state=0).fit(X[:80], words[:80]).score(X[80:], words[80:]) > 0.85


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_bad_data_names_its_cause(model, blobs):
    X, y = blobs
    with pytest.raises(QfraudError, match="one class, 1, in all 120 rows"):
        clone(model).fit(X, np.ones_like(y))
    X[4, 1] = np.inf
    with pytest.raises(QfraudError, match="infinity at row 4, column b"):
        clone(model).fit(pd.DataFrame(X, columns=list("abc")), y)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (QuantumKernelSVC("zzz"), "feature_map must be one of"),
        (QuantumKernelSVC(zz_feature_map(2)), "2 parameters and the data has 3"),
        (QuantumKernelSVC(shots=0), "shots"),
        (QuantumKernelSVC(scaling="minmax"), "scaling"),
        (VariationalClassifier(ansatz="sim20"), "ansatz must be"),
        (VariationalClassifier(ansatz=real_amplitudes(2)), "ansatz has 2 qubits"),
        (VariationalClassifier(layers=0), "layers"),
        (VariationalClassifier(max_iter="many"), "max_iter"),
        (QuboSVC(sigma=-1), "sigma must be a number above 0"),
        (QuboSVC(precision=[]), "precision"),
        (QuboSVC(sampler="qpu"), "dimod sampler"),
        (QBoostClassifier(regularization=9), "keeps no tree"),
        (FraudDetector(prevalence=5), "prevalence"),
    ],
)
def test_wrong_settings(model, cause, blobs):
    with pytest.raises(QfraudError, match=cause):
        model.fit(*blobs)


@pytest.mark.parametrize("rows", [2, 120], ids=["by gates", "by unitary"])
@pytest.mark.parametrize("readout", ["parity", "first_qubit", "first_qubit_zero"])
def test_vqc_probabilities_equal_qiskit(readout, rows, blobs):
    X, y = blobs
    model = VariationalClassifier(scaling=None, optimizer="cobyla", max_iter=25, readout=readout, random_state=0).fit(
        X, y
    )
    ansatz = n_local(3, ["ry", "rz"], "cz", reps=2).assign_parameters(model.weights_)
    counted = {"parity": [1, 2, 4, 7], "first_qubit": [1, 3, 5, 7], "first_qubit_zero": [0, 2, 4, 6]}[readout]
    states = [Statevector(zz_feature_map(3).assign_parameters(row).compose(ansatz)) for row in X[:2]]
    expected = [state.probabilities()[counted].sum() for state in states]
    np.testing.assert_allclose(model.predict_proba(X[:rows])[:2, 1], expected, atol=1e-9)


def test_vqc_keeps_to_its_budget_and_its_best_weights(blobs):
    X, y = blobs
    model = VariationalClassifier(ansatz="sim6", max_iter=10, random_state=0).fit(X, y)
    assert model.n_iter_ == 10 < len(model.weights_)
    assert -np.log2(model.predict_proba(X)[np.arange(len(y)), y]).mean() == pytest.approx(min(model.loss_curve_))


def test_sweep_equals_the_estimator(blobs):
    X, y = blobs
    model = VariationalClassifier("amplitude", "sim4", 1, 20)
    for seed, run in enumerate(fit_seeds(model, range(2), X[:80], y[:80], X[80:])):
        expected = model.set_params(random_state=seed).fit(X[:80], y[:80]).decision_function(X[80:])
        np.testing.assert_allclose(run.test, expected, atol=1e-12)


def test_an_exact_tie_is_never_flagged_by_rounding(blobs):
    """Qubit 1 is in an even superposition, and no gate touches it, so the parity is as often odd as even."""
    feature_map, ansatz = QuantumCircuit(2), QuantumCircuit(2)
    feature_map.compose(real_amplitudes(1, reps=2, parameter_prefix="x"), [0], inplace=True)
    feature_map.ry(np.pi / 2, 1)
    ansatz.compose(real_amplitudes(1), [0], inplace=True)
    model = VariationalClassifier(feature_map, ansatz, optimizer="cobyla", max_iter=3, random_state=0).fit(*blobs)
    assert not model.predict(blobs[0]).any()
