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
from qfraud.models.gaussian_process import MaternClassifier
from qfraud.models.reduced import Reduced

MEMBERS = {"linear": LogisticRegression(), "kernel": MaternClassifier()}
ESTIMATORS = [
    QuantumKernelSVC(),
    QuantumKernelSVC("z", shots=4000),
    VariationalClassifier(layers=1, max_iter=40),
    QuboSVC(num_reads=2),
    QBoostClassifier(n_estimators=8),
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
