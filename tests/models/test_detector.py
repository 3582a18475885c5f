import numpy as np
import pytest
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn.dummy import DummyClassifier
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process.kernels import Matern
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from qfraud import FraudDetector
from qfraud.core.names import ACCOUNT_FEATURES
from qfraud.models.detector.cutoffs import Cutoffs
from qfraud.models.detector.gaussian_process import MaternClassifier


def draw(rows, prevalence, seed):
    random = np.random.default_rng(seed)
    y = random.random(rows) < prevalence
    return random.normal(size=(rows, 2)) + 2 * y[:, None], y


def test_probabilities_and_threshold_suit_the_stated_prevalence():
    model = FraudDetector(0.02, 0, cv=3).fit(*draw(600, 0.5, 0))
    X, y = draw(20_000, 0.02, 1)
    probability, flagged = model.predict_proba(X)[:, 1], model.predict(X)
    assert probability.mean() == pytest.approx(0.02, abs=0.005)
    assert (flagged == (probability > model.threshold_)).all()
    ideal = max(f1_score(y, X.sum(axis=1) > cut) for cut in np.arange(2, 5, 0.2))
    assert f1_score(y, flagged) > ideal - 0.07


@pytest.mark.usefixtures("members_in_turn")
def test_a_few_errors_do_not_set_the_threshold():
    """For these two normal classes the best cut is known, and 60 rows must come close to it on average."""
    cuts = np.linspace(0, 6, 601)
    recall, false_alarms = norm.sf(cuts, 4, 2**0.5), norm.sf(cuts, 0, 2**0.5)
    f1 = 2 * 0.02 * recall / (0.02 * (1 + recall) + 0.98 * false_alarms)
    line = np.column_stack([cuts / 2, cuts / 2])
    chosen = []
    for seed in range(20):
        model = FraudDetector(0.02, 0, candidates={"linear": LogisticRegression()}, cv=2).fit(*draw(60, 0.5, seed))
        chosen.append(np.count_nonzero(~model.predict(line[:-1])))
    assert f1[chosen].mean() > 0.9 * f1.max()


@pytest.mark.parametrize("blend", [True, False])
def test_cross_validation_drops_a_useless_candidate(blend):
    candidates = {"noise": DummyClassifier(strategy="stratified"), "linear": LogisticRegression()}
    model = FraudDetector(random_state=0, candidates=candidates, blend=blend).fit(*draw(400, 0.3, 0))
    assert model.members_ == {"linear": 1.0}


def test_sampling_rows_keeps_the_prevalence():
    X, y = draw(20_000, 0.02, 0)
    model = FraudDetector(candidates={"linear": LogisticRegression()}, max_rows=1000, random_state=0).fit(X, y)
    assert model.predict_proba(X)[:, 1].mean() == pytest.approx(y.mean(), abs=0.004)


def test_account_features_are_found_by_name_in_any_order(accounts):
    X = accounts[list(ACCOUNT_FEATURES)]
    renamed = X.iloc[:, ::-1].rename(columns=lambda name: name.title().replace("_", " "))
    first, second = (
        FraudDetector(random_state=0, cv=2).fit(table[:100], accounts.label[:100]) for table in (X, renamed)
    )
    np.testing.assert_allclose(first.predict_proba(X), second.predict_proba(renamed), atol=1e-9)


def test_gaussian_process_equals_scikit_learn(blobs):
    X, y = blobs
    reference = GaussianProcessClassifier(30 * Matern(2.5 * 3**0.5, nu=1.5), optimizer=None).fit(X[:80], y[:80])
    ours = MaternClassifier().fit(X[:80], y[:80]).decision_function(X[80:])
    np.testing.assert_allclose(ours, reference.latent_mean_and_variance(X[80:])[0], atol=1e-3)


def test_the_threshold_is_half_the_best_f1_unless_the_rows_refute_it():
    X, y = draw(20_000, 0.1, 0)
    even_odds = 2 * X.sum(axis=1) - 4
    best_f1 = max(f1_score(y, even_odds > cut) for cut in np.arange(0, 4, 0.1))
    assert expit(Cutoffs(even_odds, y, 0.1, np.ones(len(y))).for_best_f1()) == pytest.approx(best_f1 / 2, abs=0.005)
    # Scores that are far too sure of fraud would have half the best F1 flag many rows too many.
    flagged = even_odds + 2 + logit(0.1) > Cutoffs(even_odds + 2, y, 0.1, np.ones(len(y))).for_best_f1()
    assert f1_score(y, flagged) > f1_score(y, expit(even_odds + 2 + logit(0.1)) > best_f1 / 2) + 0.01
