import numpy as np
import pytest
from sklearn.base import clone
from sklearn.ensemble import StackingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from qfraud import BaggedClassifier, LayeredStack, QuantumKernelSVC
from qfraud.models.common.folds import stratified_folds
from qfraud.models.common.reduced import Reduced
from qfraud.models.common.spec import spec_of


def test_three_levels_in_sample(blobs):
    X, y = blobs
    levels = [[SVC()], [KNeighborsClassifier(), LogisticRegression()], [LogisticRegression()]]
    columns = X
    for level in levels[:-1]:
        columns = np.column_stack([columns, *(clone(model).fit(columns, y).predict(columns) for model in level)])
    expected = LogisticRegression().fit(columns, y).decision_function(columns)
    stack = LayeredStack(levels, cv=None, response="label").fit(X, y)
    np.testing.assert_allclose(stack.decision_function(X), expected)


def test_out_of_fold_equals_scikit_learn(blobs):
    X, y = blobs
    ours = LayeredStack([[SVC()], [LogisticRegression(tol=1e-10)]], random_state=0)
    folds = stratified_folds(y, 5, ours._seed())
    theirs = StackingClassifier([("svm", SVC())], LogisticRegression(tol=1e-10), cv=folds, passthrough=True)
    np.testing.assert_allclose(ours.fit(X, y).decision_function(X), theirs.fit(X, y).decision_function(X), atol=1e-5)


def test_a_stack_of_lightgbm_and_qsvm_scores_by_its_top_model(blobs):
    X, y = blobs
    members = [spec_of("lgbm").build(n_estimators=5), QuantumKernelSVC()]
    columns = np.column_stack([X, *(clone(model).fit(X, y).decision_function(X) for model in members)])
    expected = LogisticRegression().fit(columns, y).decision_function(columns)
    stack = LayeredStack([members, [LogisticRegression()]], cv=None).fit(X, y)
    np.testing.assert_allclose(stack.decision_function(X), expected)


def test_without_passthrough_the_top_sees_outputs_alone(blobs):
    X, y = blobs
    outputs = SVC().fit(X, y).decision_function(X)[:, None]
    expected = LogisticRegression().fit(outputs, y).decision_function(outputs)
    stack = LayeredStack([[SVC()], [LogisticRegression()]], cv=None, passthrough=False).fit(X, y)
    np.testing.assert_allclose(stack.decision_function(X), expected)


@pytest.mark.parametrize("voting", ["majority", "f1"])
def test_bags_share_the_fraud_rows_and_split_the_others(voting):
    y = np.arange(40) < 10
    X = np.random.default_rng(0).normal(size=(40, 2)) + y[:, None]
    bags = [np.r_[0:10, start : start + 10] for start in (10, 20, 30)]
    votes = np.array([SVC().fit(X[bag], y[bag]).predict(X) for bag in bags])
    weights = [f1_score(y, vote) for vote in votes] if voting == "f1" else None
    bagged = BaggedClassifier(SVC(), 3, voting, shuffle=False).fit(X, y)
    np.testing.assert_allclose(bagged.decision_function(X), np.average(2.0 * votes - 1, 0, weights), atol=1e-12)


def test_reduction_keeps_rare_rows_and_skips_redundant_columns():
    X = np.random.default_rng(0).normal(size=(2000, 6))
    X[:, 0] = X[:, 4]
    y = X[:, 4] + X[:, 2] > 2.5
    model = Reduced(KNeighborsClassifier(), 400, 2, random_state=0).fit(X, y)
    assert model.columns_.tolist() in ([0, 2], [2, 4])
    assert (model.estimator_.n_samples_fit_, model.estimator_._y.sum()) == (400, y.sum())
