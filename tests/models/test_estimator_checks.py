import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from qfraud import (
    BaggedClassifier,
    FraudDetector,
    LayeredStack,
    QBoostClassifier,
    QuantumKernelSVC,
    QuboSVC,
    VariationalClassifier,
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
    QuantumKernelSVC("z", tol=1e-12),
    QuantumKernelSVC("z", tol=1e-12, align=3),
    VariationalClassifier("z", "separable", layers=1, max_iter=20),
    VariationalClassifier("z", "separable", layers=1, max_iter=20, reupload=True),
    FraudDetector(candidates=MEMBERS, cv=3),
    LayeredStack([[DecisionTreeClassifier(max_depth=2)], [LogisticRegression()]], cv=3),
    BaggedClassifier(LogisticRegression(), n_estimators=3),
    Reduced(LogisticRegression(), 100, 2),
    MaternClassifier(),
]


def why_weights_differ_from_repeats(estimator):
    if getattr(estimator, "feature_map", None) == "zz":
        return "the check has 30 columns, which is more than the ZZ map can entangle"
    if getattr(estimator, "shots", None):
        return "each repeat is measured anew"
    if isinstance(estimator, QuboSVC | QBoostClassifier | BaggedClassifier | FraudDetector | LayeredStack):
        return "it draws bits, trees, bags or folds at random for the rows that it is given"
    return None


def expected_failures(estimator):
    failures = {}
    if isinstance(estimator, FraudDetector):
        failures["check_classifiers_train"] = "predict flags from the threshold with the best F1, and not from 0.5"
    if isinstance(estimator, QBoostClassifier):
        failures["check_class_weight_classifiers"] = "boosting makes up for a class that weighs next to nothing"
    if reason := why_weights_differ_from_repeats(estimator):
        failures["check_sample_weight_equivalence_on_dense_data"] = reason
    return failures


@parametrize_with_checks(ESTIMATORS, expected_failed_checks=expected_failures)
def test_scikit_learn_checks(estimator, check):
    check(estimator)
