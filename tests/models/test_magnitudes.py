import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from qfraud import (
    BaggedClassifier,
    FraudDetector,
    LayeredStack,
    QBoostClassifier,
    QuantumKernelSVC,
    QuboSVC,
    VariationalClassifier,
    load_model,
    save_model,
)
from qfraud.core.names import ACCOUNT_FEATURES
from qfraud.models.common.fitting import fit_and_score

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

LABELS = np.arange(60) % 2
X = np.random.default_rng(0).uniform(1, 2, (60, 2)) + np.outer(LABELS, [2, 0])
TREE = DecisionTreeClassifier()
LEARNERS = [
    QBoostClassifier(4),
    QuantumKernelSVC(),
    QuboSVC(num_reads=1),
    BaggedClassifier(TREE, 1),
    LayeredStack([[QBoostClassifier(2)], [TREE]], cv=2),
    FraudDetector(candidates={"tree": TREE}, cv=2),
]
RAW = [
    QuantumKernelSVC(scaling=None),
    VariationalClassifier(scaling=None, max_iter=3),
    QuboSVC(scaling=None, num_reads=1),
    LayeredStack([[LogisticRegression()], [TREE]], cv=2),
]


def name(model):
    return type(model).__name__


@pytest.mark.parametrize("unit", [1e39, 4e307, 1e-12, 1e-300])
@pytest.mark.parametrize("model", LEARNERS, ids=name)
def test_a_column_of_any_size_is_learned(model, unit):
    rows = X * [unit, 1]
    assert clone(model).set_params(random_state=0).fit(rows[:40], LABELS[:40]).score(rows[40:], LABELS[40:]) > 0.9


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("model", LEARNERS + RAW, ids=name)
def test_a_few_huge_values_at_fit_or_at_scoring(model):
    huge = pd.DataFrame(X).astype(object)
    huge.iloc[:3] = [[2**256, 2**256], [1e300, -1e300], [5e-324, 0]]
    for rows in (pd.DataFrame(X), huge):
        fitted = clone(model).set_params(random_state=0).fit(rows, LABELS)
        assert np.isfinite(fitted.decision_function(huge)).all()
        assert model in RAW or fitted.score(X[3:], LABELS[3:]) > 0.9


def test_raw_amplitudes_keep_their_ratios():
    plain, huge = (QuantumKernelSVC("amplitude", None).fit(X * unit, LABELS) for unit in (1, 2.0**1000))
    np.testing.assert_allclose(huge.decision_function(X * 2.0**1000), plain.decision_function(X), atol=1e-9)


def test_a_bare_tree_in_a_study():
    run = fit_and_score(TREE, 0, X * 1e300, LABELS, X * 1e300)
    np.testing.assert_array_equal(run.flagged, LABELS == 1)


def test_an_unlimited_approval_among_accounts_survives_saving(accounts, tmp_path):
    table = accounts[list(ACCOUNT_FEATURES)][:150].copy()
    table.loc[:2, ["in_strength", "strength"]] = 2.0**256
    model = FraudDetector(cv=2, random_state=0).fit(table, np.where(accounts.label[:150], "fraud", "normal"))
    save_model(model, tmp_path / "model")
    np.testing.assert_allclose(load_model(tmp_path / "model").log_odds(table), model.log_odds(table), atol=1e-9)
