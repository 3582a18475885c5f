import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from qfraud import FraudDetector, LayeredStack, QfraudError, QuboSVC
from qfraud.models.common.base import seeded

pytestmark = pytest.mark.usefixtures("members_in_turn")


def test_a_setting_reaches_one_place_and_spares_the_users_objects():
    svm = SVC()
    levels = [[svm, svm], [LogisticRegression()]]
    stack = LayeredStack(levels).set_params(levels__0__1__C=7, levels__1__0=QuboSVC(), levels__1__0__sigma=2, cv=3)
    settings = stack.get_params()
    assert [settings[key] for key in ("levels__0__0__C", "levels__0__1__C", "levels__1__0__sigma", "cv")] == [
        1,
        7,
        2,
        3,
    ]
    assert svm.C == 1 and isinstance(levels[1][0], LogisticRegression)


def test_a_search_tunes_a_detectors_candidate(blobs):
    detector = FraudDetector(candidates={"my svm": SVC(), "my svm 2": SVC(gamma=1e6)}, cv=2, random_state=0)
    search = GridSearchCV(detector, {"candidates__my svm__gamma": [1e6, 0.1]}, cv=2).fit(*blobs)
    bad, good = search.cv_results_["mean_test_score"]
    assert bad < 0.6 and good > 0.9


def test_the_default_candidates_can_be_named(blobs):
    named = FraudDetector(candidates=FraudDetector.default_candidates(blobs[0]), random_state=0)
    assert named.fit(*blobs).members_ == FraudDetector(random_state=0).fit(*blobs).members_
    assert named.set_params(candidates__lgbm__num_leaves=5).candidates["lgbm"].num_leaves == 5


def test_seeding_an_ensemble_keeps_a_members_own_seed():
    assert seeded(LayeredStack([[QuboSVC(random_state=3)]]), 9).levels[0][0].random_state == 3


def test_an_unknown_member_is_refused():
    with pytest.raises(QfraudError, match="The members are levels__0__0"):
        LayeredStack([[SVC()]]).set_params(levels__0__1__C=1)
    with pytest.raises(QfraudError, match="Set candidates first"):
        FraudDetector().set_params(candidates__lgbm__num_leaves=5)
