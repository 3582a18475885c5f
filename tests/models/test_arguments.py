"""Every argument takes effect or is refused."""

from types import SimpleNamespace

import dimod
import numpy as np
import pandas as pd
import pytest
from qiskit.circuit import Parameter, QuantumCircuit
from qiskit.circuit.library import real_amplitudes, zz_feature_map
from qiskit_machine_learning.circuit.library import raw_feature_vector
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from qfraud import (
    BaggedClassifier,
    FraudDetector,
    LayeredStack,
    QBoostClassifier,
    QfraudError,
    QuantumKernelSVC,
    QuboSVC,
    VariationalClassifier,
)

WEIGHTS = real_amplitudes(3, reps=0)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (QuantumKernelSVC(scaling=None, bandwidth=0.3), "bandwidth"),
        (VariationalClassifier(scaling=None, bandwidth=0.3), "bandwidth"),
        (QuantumKernelSVC(train_on_device=True), "needs a device"),
        (VariationalClassifier(train_on_device=True), "needs a device"),
        (VariationalClassifier(train_on_device="no"), "train_on_device must be"),
        (QuantumKernelSVC(shots=10, device=SimpleNamespace(shots=1024, distributions=None)), "device's own shots"),
        (VariationalClassifier(ansatz=WEIGHTS, layers=2), "named ansatz only"),
        (VariationalClassifier(ansatz=zz_feature_map(3).compose(WEIGHTS)), r"parameter x\[0\]"),
        (VariationalClassifier(WEIGHTS, WEIGHTS), "trained as a weight"),
        (VariationalClassifier("amplitude", raw_feature_vector(4)), "feature map"),
        (QuantumKernelSVC(device="fake_belem"), "device must be an IBMDevice"),
        (VariationalClassifier(device="fake_belem"), "device must be an IBMDevice"),
        (BaggedClassifier(LinearRegression()), "must be a classifier"),
        (LayeredStack([["svm"]]), "must be a classifier"),
        (FraudDetector(candidates={"svm": SVC}), "must be a classifier"),
        (FraudDetector(blend="false"), "blend"),
        (FraudDetector(max_rows=-5), "max_rows"),
        (FraudDetector(candidates=[SVC()]), "dict"),
        (BaggedClassifier(SVC(), shuffle="no"), "shuffle"),
        (LayeredStack([[SVC()]], passthrough="no"), "passthrough"),
        (LayeredStack([[SVC()]], cv=1), "cv"),
        (LayeredStack([SVC(), SVC()]), "lists of models"),
    ],
)
def test_refusals(model, cause, blobs):
    with pytest.raises(QfraudError, match=cause):
        model.fit(*blobs)


def test_two_library_circuits_may_both_call_their_parameters_theta(blobs):
    assert len(VariationalClassifier(WEIGHTS, real_amplitudes(3, reps=1), max_iter=2).fit(*blobs).weights_) == 6


def test_a_parameter_named_after_a_column_never_takes_another(blobs):
    X, y = pd.DataFrame(blobs[0], columns=["sent", "fee", "age"]), blobs[1]
    circuit = QuantumCircuit(3)
    for qubit, name in enumerate(X.columns):
        circuit.ry(Parameter(name), qubit)
    with pytest.raises(QfraudError, match="takes the columns as age, fee, sent"):
        QuantumKernelSVC(circuit).fit(X, y)
    ordered = X[["age", "fee", "sent"]]
    assert QuantumKernelSVC(circuit).fit(ordered, y).score(ordered, y) > 0.9


def test_a_members_own_seed_is_kept(blobs):
    forest = ExtraTreesClassifier(2, random_state=7)
    stack = LayeredStack([[forest], [forest]], cv=None).fit(*blobs)
    detector = FraudDetector(candidates={"forest": forest}, cv=2).fit(*blobs)
    bagged = BaggedClassifier(forest, 1).fit(*blobs)
    members = [*stack.levels_[0], stack.final_estimator_, *detector.estimators_, *bagged.estimators_]
    assert [member.random_state for member in members] == [7] * 4


def test_a_bag_has_the_size_asked_for(blobs):
    bagged = BaggedClassifier(KNeighborsClassifier(), 1, bag_size=100).fit(*blobs)
    assert bagged.estimators_[0].n_samples_fit_ == 60 + 100


class SpinSolver(dimod.ExactSolver):
    """Answers in spins, with the energies of a problem that lacks the offset."""

    def sample(self, bqm):
        fields, couplings, _ = bqm.to_ising()
        return super().sample(dimod.BQM.from_ising(fields, couplings))


@pytest.mark.parametrize("model", [QuboSVC(), QBoostClassifier(5, max_depth=1, regularization=0.5)], ids=str)
def test_a_sampler_may_answer_in_spins(model, blobs):
    X, y = blobs[0][:6], np.array([0, 1, 1, 1, 0, 0])
    expected = model.set_params(sampler=dimod.ExactSolver(), random_state=0).fit(X, y).decision_function(X)
    energy = model.energy_
    np.testing.assert_allclose(model.set_params(sampler=SpinSolver()).fit(X, y).decision_function(X), expected)
    assert model.energy_ == pytest.approx(energy)
