import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer
from sklearn.tree import DecisionTreeClassifier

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

pytestmark = pytest.mark.usefixtures("members_in_turn")

IS_FRAUD = np.arange(60) % 5 == 0
X = np.random.default_rng(0).normal(size=(60, 2)) + 1.5 * IS_FRAUD[:, None]
BAGGED = BaggedClassifier(DecisionTreeClassifier(), 4)
DETECTOR = FraudDetector(0.05, candidates={"linear": LogisticRegression()}, cv=2)
MODELS = [
    QuantumKernelSVC(),
    VariationalClassifier(max_iter=10),
    QuboSVC(num_reads=1),
    QBoostClassifier(4),
    BAGGED,
    DETECTOR,
    LayeredStack([[BAGGED], [DETECTOR]], cv=2),
]


def fitted(model, labels):
    return clone(model).set_params(random_state=0).fit(X, labels)


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_words_flag_as_numbers_do_and_keep_scikit_learns_meaning(model):
    words = np.where(IS_FRAUD, "fraud", "normal")
    by_number, by_word = fitted(model, IS_FRAUD.astype(int)), fitted(model, words)
    assert by_word.classes_.tolist() == ["fraud", "normal"]
    np.testing.assert_array_equal(by_word.predict(X) == "fraud", by_number.predict(X) == 1)
    np.testing.assert_array_equal(by_word.decision_function(X) > 0, by_word.predict(X) == "normal")
    area = get_scorer("roc_auc")
    assert area(by_word, X, words) == pytest.approx(area(by_number, X, IS_FRAUD))
    if hasattr(model, "predict_proba"):
        np.testing.assert_array_equal(by_word.predict_proba(X), by_number.predict_proba(X)[:, ::-1])


@pytest.mark.parametrize("kind", ["object", "category"])
@pytest.mark.parametrize(
    ("fraud", "other"),
    [
        ("Illicit", "LICIT"),
        ("Fraud", "Non-Fraud"),
        ("fraud", "regular"),
        ("attack", "benign"),
        ("spam", "ham"),
        ("criminal", "honest"),
        ("2", "1"),
        (1, -1),
        (True, False),
    ],
)
def test_the_detector_speaks_of_fraud_whatever_the_labels(fraud, other, kind):
    labels = pd.Series([fraud if is_fraud else other for is_fraud in IS_FRAUD], dtype=kind).infer_objects()
    by_number, model = fitted(DETECTOR, IS_FRAUD.astype(int)), fitted(DETECTOR, labels)
    assert (model.fraud_label_, model.threshold_) == (fraud, by_number.threshold_)
    np.testing.assert_array_equal(model.log_odds(X), by_number.log_odds(X))


@pytest.mark.parametrize(
    ("fraud", "other"), [("is_fraud", "other"), ("alert", "not a scam"), ("Not legit", "Verified")]
)
def test_a_phrase_tells_where_the_classes_are_even(fraud, other):
    assert fitted(DETECTOR, [fraud, other] * 30).fraud_label_ == fraud


def test_a_prevalence_is_never_applied_to_a_guess():
    labels = ["group t", "group u"] * 30
    with pytest.raises(QfraudError, match="which of 'group t' and 'group u' is fraud"):
        fitted(DETECTOR, labels)
    assert fitted(BAGGED, labels).fraud_label_ == "group u"
