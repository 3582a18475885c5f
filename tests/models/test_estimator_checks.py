import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from qfraud import (
    BaggedClassifier,
    FraudDetector,
    LayeredStack,
    QuantumKernelSVC,
)
from qfraud.models.catalogue import MODEL_NAMES
from qfraud.models.common.reduced import Reduced
from qfraud.models.common.spec import spec_of
from qfraud.models.detector.gaussian_process import MaternClassifier

pytestmark = pytest.mark.usefixtures("members_in_turn")

MEMBERS = {"linear": LogisticRegression(), "kernel": MaternClassifier()}
# Settings that make the checks quick, for the models that have them.
QUICK = {"layers": 1, "max_iter": 40, "num_reads": 2, "n_estimators": 8}
OWN_MODELS = [
    model.set_params(**{key: value for key, value in QUICK.items() if key in model.get_params()})
    for model in (spec_of(name).build() for name in MODEL_NAMES)
    if type(model).__module__.startswith("qfraud.")
]
ESTIMATORS = [
    *OWN_MODELS,
    QuantumKernelSVC("z", shots=4000),
    FraudDetector(candidates=MEMBERS, cv=3),
    LayeredStack([[DecisionTreeClassifier(max_depth=2)], [LogisticRegression()]], cv=3),
    BaggedClassifier(LogisticRegression(), n_estimators=3),
    Reduced(LogisticRegression(), 100, 2),
    MaternClassifier(),
]


def expected_failures(estimator):
    if isinstance(estimator, FraudDetector):
        return {"check_classifiers_train": "predict flags from the threshold with the best F1, and not from 0.5"}
    return {}


@parametrize_with_checks(ESTIMATORS, expected_failed_checks=expected_failures)
def test_scikit_learn_checks(estimator, check):
    check(estimator)
