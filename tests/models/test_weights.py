"""class_weight and sample_weight."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from qfraud import (
    BaggedClassifier,
    FraudDetector,
    LayeredStack,
    ProjectedKernelSVC,
    QBoostClassifier,
    QfraudError,
    QuantumKernel,
    QuantumKernelSVC,
    QuboSVC,
    VariationalClassifier,
)
from qfraud.models.common.reduced import Reduced

pytestmark = pytest.mark.usefixtures("members_in_turn")

SCALED = make_pipeline(StandardScaler(), LogisticRegression())
MODELS = [
    QuantumKernelSVC(),
    ProjectedKernelSVC(),
    VariationalClassifier(max_iter=30),
    VariationalClassifier(max_iter=60, optimizer="cobyla"),
    QuboSVC(num_reads=2),
    QBoostClassifier(10, max_depth=1),
    BaggedClassifier(SCALED),
    LayeredStack([[SCALED], [LogisticRegression()]], cv=2),
    FraudDetector(candidates={"linear": SCALED}, cv=2),
]
Y = np.where(np.arange(90) % 3 == 0, "fraud", "normal")
X = np.random.default_rng(0).normal(size=(90, 2)) + np.where(Y == "fraud", 0.7, 0)[:, None]


def fitted(model, X=X, y=Y, class_weight=None, **weights):
    return clone(model).set_params(class_weight=class_weight, random_state=0).fit(X, y, **weights)


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_a_heavier_class_is_flagged_more_by_either_kind_of_weight(model):
    light, heavy = (fitted(model, class_weight={"fraud": weight}) for weight in (0.5, 6))
    assert np.sum(heavy.predict(X) == "fraud") > np.sum(light.predict(X) == "fraud") + 15
    by_rows = fitted(model, class_weight={}, sample_weight=np.where(Y == "fraud", 6, 1))
    np.testing.assert_allclose(by_rows.decision_function(X), heavy.decision_function(X))


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_rows_of_weight_0_are_as_if_absent(model):
    weights = np.where(np.arange(90) < 20, 0, 1)
    spoilt = fitted(model, np.where(weights[:, None], X, 1e40), sample_weight=weights)
    np.testing.assert_allclose(
        spoilt.decision_function(X), fitted(model, X[20:], Y[20:]).decision_function(X), atol=1e-4
    )


@pytest.mark.parametrize("class_weight", ["balanced", {"fraud": 3, "normal": 0.5}])
def test_the_qsvm_weighs_rows_as_scikit_learn_does(class_weight):
    kernel = QuantumKernel().evaluate(X)
    expected = SVC(kernel="precomputed", class_weight=class_weight).fit(kernel, Y).decision_function(kernel)
    ours = fitted(QuantumKernelSVC(scaling=None), class_weight=class_weight)
    np.testing.assert_allclose(ours.decision_function(X), expected, atol=5e-3)


def test_the_detectors_groups_follow_their_rows_past_those_of_weight_0():
    weights, groups = np.where(np.arange(90) < 20, 0, 1), np.arange(90) // 7
    whole = fitted(MODELS[-1], groups=groups, sample_weight=weights)
    assert whole.cutoff_ == pytest.approx(fitted(MODELS[-1], X[20:], Y[20:], groups=groups[20:]).cutoff_)


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ({"sample_weight": np.ones(3)}, "each of the 90 rows"),
        ({"sample_weight": np.full(90, -1)}, "not negative"),
        ({"sample_weight": np.where(Y == "fraud", 0, 1)}, "one class"),
        ({"class_weight": {1: 2}}, "the labels are 'fraud' and 'normal'"),
        ({"class_weight": "even"}, "class_weight must be"),
    ],
)
def test_wrong_weights(weights, cause):
    with pytest.raises(QfraudError, match=cause):
        fitted(QuantumKernelSVC(), **weights)


def test_a_member_that_would_ignore_the_weights_is_refused():
    with pytest.raises(QfraudError, match="KNeighborsClassifier takes no sample_weight"):
        fitted(BaggedClassifier(KNeighborsClassifier()), class_weight="balanced")


@pytest.mark.parametrize(("fraud_weight", "share"), [(1, 0.5), (9, 0.5), (27, 0.75), (1e18, 1)])
def test_a_balanced_sample_does_not_favour_rare_fraud_a_second_time(fraud_weight, share):
    y = np.arange(1000) % 10 == 0
    model = Reduced(DummyClassifier(), 100).fit(np.zeros((1000, 1)), y, sample_weight=np.where(y, fraud_weight, 1))
    assert model.estimator_.class_prior_[1] == pytest.approx(share)
