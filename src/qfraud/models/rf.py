"""scikit-learn's random forest."""

from typing import Any

from qfraud.models.common.spec import ModelSpec
from qfraud.operations.base import Scorer
from qfraud.operations.composition import LogOdds
from qfraud.operations.trees import fraud_share


def _estimator() -> Any:
    from sklearn.ensemble import RandomForestClassifier

    return RandomForestClassifier()


def _operation(fitted: Any) -> Scorer:
    return LogOdds(fraud_share(fitted.estimators_))


SPEC = ModelSpec(
    "rf",
    "random forest",
    _estimator,
    grid={"min_samples_leaf": [1, 4]},
    operation=_operation,
    most_rows=10_000,
)
