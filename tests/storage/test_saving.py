"""A loaded model scores as the fitted one does, whose members run in their own libraries."""

from types import SimpleNamespace

import dimod
import numpy as np
import pandas as pd
import pytest
from qiskit.circuit import Parameter, ParameterVector, QuantumCircuit
from qiskit.circuit.library import PauliEvolutionGate, RYGate, real_amplitudes, zz_feature_map
from qiskit.quantum_info import SparsePauliOp, random_unitary
from qiskit_machine_learning.circuit.library import raw_feature_vector
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PowerTransformer, StandardScaler

from qfraud import (
    BaggedClassifier,
    FraudDetector,
    LayeredStack,
    QBoostClassifier,
    QfraudError,
    QuantumKernelSVC,
    QuboSVC,
    VariationalClassifier,
    load_model,
    save_model,
)
from qfraud.models.catalogue import MODEL_NAMES
from qfraud.models.common.scaling import RankScaler
from qfraud.models.common.spec import spec_of
from qfraud.models.detector.account_signals import AccountSignals
from qfraud.models.detector.candidates import practical_model

RANDOM = np.random.default_rng(0)
# One decimal puts many values on the trees' thresholds.
X, NEW = RANDOM.normal(size=(80, 4)).round(1), RANDOM.normal(size=(300, 4)).round(2)
Y = np.where(X[:, 0] + X[:, 1] * X[:, 2] + RANDOM.normal(size=80) / 2 > 0.4, 1, 0)
LOGISTIC = spec_of("logistic").build()


def alone(member):
    return LayeredStack([[member]], random_state=0)


@pytest.fixture
def reloaded(tmp_path):
    def save_and_load(fitted, **options):
        save_model(fitted, tmp_path / "model", **options)
        return load_model(tmp_path / "model").detector

    return save_and_load


def assert_same(loaded, fitted, rows=NEW):
    expected = fitted.decision_function(rows)
    assert np.ptp(expected) > 1e-3
    np.testing.assert_allclose(loaded.decision_function(rows), expected, rtol=1e-9, atol=1e-9)
    np.testing.assert_array_equal(loaded.predict(rows), fitted.predict(rows))
    if hasattr(fitted, "predict_proba"):
        np.testing.assert_allclose(loaded.predict_proba(rows), fitted.predict_proba(rows), atol=1e-9)


@pytest.mark.parametrize("name", MODEL_NAMES)
def test_every_model_of_the_catalogue(name, reloaded):
    fitted = alone(practical_model(name)).fit(X, Y)
    assert_same(reloaded(fitted), fitted)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("svm", {"kernel": "linear"}),
        ("svm", {"kernel": "poly", "degree": 2, "coef0": 0.5}),
        ("lgbm", {"num_leaves": 200, "min_child_samples": 1, "n_estimators": 5}),
        ("lgbm", {"boosting_type": "dart", "class_weight": "balanced", "n_estimators": 20}),
        ("lgbm", {"boosting_type": "rf", "subsample": 0.5, "subsample_freq": 1, "n_estimators": 5}),
        ("xgboost", {"tree_method": "exact", "gamma": 3, "n_estimators": 10}),
        ("xgboost", {"max_depth": 12, "num_parallel_tree": 2, "n_estimators": 5}),
        ("rf", {"n_estimators": 5, "class_weight": "balanced"}),
    ],
)
def test_library_settings_and_deep_trees(name, settings, reloaded):
    rows = np.random.default_rng(1).normal(size=(1000, 4)).round(1)
    fitted = alone(spec_of(name).build(**settings)).fit(rows, np.sin(5 * rows[:, 0] * rows[:, 1]) + rows[:, 2] > 0)
    loaded = reloaded(fitted)
    assert_same(loaded, fitted, np.vstack([NEW, rows]))
    assert_same(loaded, fitted, NEW)


ESTIMATORS = {
    "shots": QuantumKernelSVC("z", shots=50, random_state=3),
    "raw": QuantumKernelSVC(scaling=None),
    "amplitudes": QuantumKernelSVC("amplitude", None),
    "vqc": VariationalClassifier(ansatz="sim3", layers=1, max_iter=5, readout="first_qubit", random_state=0),
    "sampler": QBoostClassifier(5, dimod.ExactSolver(), random_state=0),
    "qubo": QuboSVC(2.0, None, num_reads=1, random_state=0),
    "labels": LayeredStack([[QuantumKernelSVC(), LOGISTIC], [LOGISTIC]], None, "label", passthrough=False),
    "bag": BaggedClassifier(spec_of("rf").build(n_estimators=3), 3, "f1", random_state=0),
    "detector": FraudDetector(0.05, 0, cv=2),
    "nested detector": alone(FraudDetector(0.05, candidates={"linear": LOGISTIC}, cv=2)),
    "pipeline": make_pipeline(StandardScaler(with_mean=False), "passthrough", QuantumKernelSVC(scaling=None)),
    "scalers": alone(make_pipeline(RankScaler(2, 1), StandardScaler(), LOGISTIC)),
}


@pytest.mark.parametrize("name", ESTIMATORS)
def test_estimators_on_a_frame_with_word_labels(name, reloaded):
    frame, new = (pd.DataFrame(rows, columns=list("abcd")) for rows in (X, NEW))
    fitted = clone(ESTIMATORS[name]).fit(frame, np.where(Y == 1, "fraud", "normal"))
    loaded = reloaded(fitted)
    assert_same(loaded, fitted, new)
    assert (loaded.columns, loaded.fraud_label_) == (list("abcd"), "fraud")
    np.testing.assert_array_equal(loaded.predict(new.iloc[:, ::-1]), fitted.predict(new))
    if isinstance(fitted, FraudDetector):
        assert (loaded.threshold_, loaded.members_, loaded.prevalence_) == (fitted.threshold_, fitted.members_, 0.05)


def unusual_circuit():
    """Qiskit puts x10 before x2, and a feature map takes them the other way round."""
    a, b, c, d = (Parameter(name) for name in ("x2", "x10", "y", "z"))
    circuit = QuantumCircuit(2, global_phase=a / 3)
    circuit.h([0, 1])
    circuit.ry(a.sin() * b - 1 / (c + 5), 0)
    circuit.crx((d / 9).arcsin() + b**2 + (a + 5).log(), 0, 1, ctrl_state=0)
    circuit.unitary(random_unitary(4, seed=0), [1, 0])
    circuit.barrier()
    circuit.append(PauliEvolutionGate(SparsePauliOp(["XZ", "ZI"]), c), [0, 1])
    circuit.append(RYGate(d).power(0.5, annotated=True), [1])
    circuit.measure_all()
    return circuit


def long_vector():
    circuit = QuantumCircuit(2)
    for place, parameter in enumerate(ParameterVector("v", 12)[8:]):
        circuit.ry(parameter, place % 2)
        circuit.cx(0, 1)
    return circuit


@pytest.mark.parametrize(
    "model",
    [
        QuantumKernelSVC(unusual_circuit()),
        QuantumKernelSVC(long_vector(), shots=100, random_state=0),
        QuantumKernelSVC(raw_feature_vector(4)),
        VariationalClassifier("amplitude", unusual_circuit(), max_iter=3, random_state=0),
        VariationalClassifier(zz_feature_map(4), real_amplitudes(4), max_iter=3, random_state=0),
    ],
)
def test_own_circuits(model, reloaded):
    fitted = clone(model).fit(X[:30], Y[:30])
    assert_same(reloaded(fitted), fitted, NEW[:20])


def test_a_device_is_left_behind(reloaded):
    fitted = QuantumKernelSVC(device=SimpleNamespace(token="secret", distributions=None)).fit(X, Y)
    assert_same(reloaded(fitted), QuantumKernelSVC().fit(X, Y))


def test_the_typical_row_is_the_middle_of_the_clean_ones(tmp_path):
    save_model(QuantumKernelSVC().fit([[1], [2], [9], [50], [60]], [0, 0, 0, 1, 1]), tmp_path / "model")
    assert load_model(tmp_path / "model").typical == [2]


@pytest.mark.parametrize(
    "scalers",
    [[StandardScaler()], [RankScaler(2, 1), StandardScaler()], ["passthrough", make_pipeline(StandardScaler())]],
)
def test_a_pipelines_typical_row_is_in_the_tables_own_values(scalers, tmp_path):
    table = pd.DataFrame({"sent": [1, 2, 9, 50, 60], "fee": [700, 300, 500, 0, 0]})
    save_model(make_pipeline(*scalers, QuantumKernelSVC()).fit(table, [0, 0, 0, 1, 1]), tmp_path / "model")
    model = load_model(tmp_path / "model")
    assert dict(zip(model.columns, model.typical)) == pytest.approx({"sent": 2, "fee": 500})


def test_a_loaded_model_is_saved_again_under_its_own_columns(reloaded, tmp_path):
    fitted = QuantumKernelSVC().fit(X, Y)
    assert_same(reloaded(reloaded(fitted)), fitted)
    with pytest.raises(QfraudError, match="keeps the names"):
        reloaded(load_model(tmp_path / "model"), columns=list("abcd"))


def test_a_value_on_a_threshold_goes_where_scikit_learn_sends_it(reloaded):
    rows = np.arange(0.0, 600, 2)[:, None]
    # Small trees, large trees and short batches are each walked in their own way.
    for depth in (3, None):
        forest = spec_of("rf").build(n_estimators=1, max_depth=depth, bootstrap=False)
        fitted = alone(forest).fit(rows, np.arange(300) // 2 % 2)
        for repeats in (1, 4):
            assert_same(reloaded(fitted), fitted, np.tile(rows + 1, (repeats, 1)))


@pytest.mark.parametrize("values", [20, 600])
def test_a_column_with_few_thresholds_or_more_than_a_byte_counts(values, reloaded):
    rows = np.arange(float(values)).repeat(5)[:, None]
    forest = spec_of("rf").build(n_estimators=1, min_samples_leaf=1, bootstrap=False)
    fitted = alone(forest).fit(rows, np.random.default_rng(0).integers(2, size=len(rows)))
    assert_same(reloaded(fitted), fitted, np.arange(-1, 601, 0.5)[:, None])


def test_members_share_their_signals_only_if_they_are_the_same(reloaded):
    rows = np.random.default_rng(0).lognormal(size=(80, 7))
    for orders in ([range(7), range(7)], [range(7), range(6, -1, -1)]):
        members = [make_pipeline(AccountSignals(list(order)), LOGISTIC) for order in orders]
        fitted = LayeredStack([members, [LOGISTIC]], random_state=0).fit(rows, rows[:, 0] > 1)
        assert_same(reloaded(fitted), fitted, rows)


def test_columns_of_an_array(reloaded):
    fitted = QuantumKernelSVC().fit(X, Y == 1)
    assert reloaded(fitted).columns == ["1", "2", "3", "4"]
    loaded = reloaded(fitted, columns=list("abcd"))
    assert loaded.predict(NEW).dtype == bool
    for rows, cause in [
        (pd.DataFrame(NEW, columns=list("abce")), "needs: d"),
        (NEW[:, :3], "rows of 4 columns"),
        ([[1, 2, np.inf, 4]], "row 0, column c"),
    ]:
        with pytest.raises(QfraudError, match=cause):
            loaded.predict(rows)
    with pytest.raises(QfraudError, match="must name the 4 columns"):
        reloaded(fitted, columns=["a"])


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (alone(KNeighborsClassifier()), "KNeighborsClassifier can't be saved"),
        (alone(make_pipeline(PowerTransformer(), LOGISTIC)), "PowerTransformer can't be saved"),
        (alone(spec_of("svm").build(kernel="sigmoid")), "SVC can't be saved: its kernel"),
        (alone(spec_of("lgbm").build(zero_as_missing=True)), "LGBMClassifier can't be saved"),
        (alone(spec_of("lgbm").build(linear_tree=True)), "LGBMClassifier can't be saved"),
        (alone(spec_of("xgboost").build(booster="dart", n_estimators=2)), "XGBClassifier can't be saved"),
        (alone(spec_of("xgboost").build(missing=0, n_estimators=2)), "XGBClassifier can't be saved"),
        (GridSearchCV(QuantumKernelSVC(), {"C": [1]}, cv=2), "Save its best_estimator_"),
        (LOGISTIC, "LogisticRegression is not one of qfraud's"),
    ],
)
def test_what_cannot_be_saved_is_named(model, cause, tmp_path):
    with pytest.raises(QfraudError, match=cause):
        save_model(clone(model).fit(X, Y), tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_an_unfitted_model_is_refused(tmp_path):
    with pytest.raises(NotFittedError):
        save_model(QuboSVC(), tmp_path / "model")
