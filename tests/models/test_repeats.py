import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from qfraud import FraudDetector, LayeredStack, QfraudError
from qfraud.core.columns import Feature, FeatureRows, numbered_columns
from qfraud.evaluation.intervals import Bootstrap
from qfraud.models.common.folds import stratified_folds
from qfraud.models.common.repeats import repeat_groups
from qfraud.tables.labelled import LabelledTable
from qfraud.workflows.validation import cross_validate

RANDOM = np.random.default_rng(0)
NOISE, LABELS = np.tile(RANDOM.normal(size=(200, 3)), (3, 1)), np.tile(RANDOM.random(200) < 0.2, 3)
TREE = DecisionTreeClassifier()


def validated(X, is_fraud):
    rows = FeatureRows(X, [Feature(name) for name in numbered_columns(X.shape[1])])
    model = FraudDetector(candidates={"tree": TREE}, cv=2)
    metrics = cross_validate({"tree": model}, LabelledTable(rows, is_fraud, "label", []), 5, 0)["tree"].metrics()
    return {name: estimate.value for name, estimate in metrics.items()}


def test_repeated_noise_is_still_noise(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    assert validated(NOISE, LABELS)["pr_auc"] < 0.3
    detector = FraudDetector(candidates={"tree": TREE}, random_state=0).fit(NOISE, LABELS)
    assert detector.predict_proba(NOISE)[:, 1].max() < 0.4
    stack = LayeredStack([[TREE], [LogisticRegression()]], random_state=0).fit(NOISE, LABELS)
    assert abs(stack.final_estimator_.coef_[0, -1]) < 0.1


def test_a_table_of_flags_is_learned():
    X = np.random.default_rng(0).integers(2, size=(200, 2))
    y = X[:, 0] != X[:, 1]
    assert FraudDetector(candidates={"tree": TREE}, random_state=0).fit(X, y).score(X, y) == 1


def test_a_class_that_is_one_repeated_row_can_be_fitted_but_not_tested():
    X = np.where(LABELS[:, None], 9.0, NOISE)
    assert FraudDetector(candidates={"tree": TREE}, random_state=0).fit(X, LABELS).score(X, LABELS) == 1
    with pytest.raises(QfraudError, match="copies of one row"):
        validated(X, LABELS)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 1), st.integers(1, 30)), min_size=3), st.integers(2, 6))
def test_groups_stay_whole_and_every_training_part_has_both_classes(runs, folds):
    names, classes, lengths = np.array(runs).T
    groups, labels = np.repeat(names, lengths), np.repeat(classes, lengths)
    assume(all(len(set(groups[labels == label])) >= 2 for label in (0, 1)))
    parts = stratified_folds(labels, folds, 0, groups)
    assert sorted(np.concatenate([held_out for _, held_out in parts])) == list(range(len(labels)))
    for train, held_out in parts:
        assert set(labels[train]) == {0, 1}
        assert set(groups[train]).isdisjoint(groups[held_out])


def test_folds_are_even_around_a_large_group():
    X, labels = np.random.default_rng(0).normal(size=(10_000, 2)), np.where(np.arange(10_000) % 100 == 0, 1, 0)
    X[:1500] = np.copysign(0, X[:1500])
    groups = repeat_groups(X)
    assert len(set(groups[:1500])) == 1
    for _, held_out in stratified_folds(labels, 5, 0, groups):
        assert np.bincount(labels[held_out]) == pytest.approx([1980, 20], abs=1)


def test_without_repeats_the_folds_are_scikit_learns():
    labels = LABELS[:200].astype(int)
    expected = StratifiedKFold(5, shuffle=True, random_state=3).split(labels, labels)
    np.testing.assert_equal(stratified_folds(labels, 5, 3, repeat_groups(NOISE[:200])), list(expected))


def test_copies_do_not_narrow_an_interval():
    is_fraud, flagged = np.random.default_rng(0).random((2, 5000)) < 0.5
    copies = Bootstrap(np.tile(is_fraud, 4), np.tile(np.arange(5000), 4))
    low, high = copies.metrics(np.tile(flagged, 4)[None])["recall"].interval
    assert high - low == pytest.approx(2 * 1.96 * np.sqrt(0.25 / is_fraud.sum()), rel=0.15)
