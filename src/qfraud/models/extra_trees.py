"""scikit-learn's extremely randomised trees."""

from typing import Any

from qfraud.models.common.spec import ModelSpec
from qfraud.operations.base import Scorer
from qfraud.operations.composition import LogOdds
from qfraud.operations.trees import fraud_share


def _estimator() -> Any:
    from sklearn.ensemble import ExtraTreesClassifier

    return ExtraTreesClassifier()


def _operation(fitted: Any) -> Scorer:
    return LogOdds(fraud_share(fitted.estimators_))


SPEC = ModelSpec(
    "extra_trees",
    "extra trees",
    _estimator,
    grid={"min_samples_leaf": [1, 4]},
    operation=_operation,
    most_rows=10_000,
)
