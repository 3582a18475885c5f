"""scikit-learn's logistic regression."""

from typing import Any

from qfraud.models.common.spec import ModelSpec
from qfraud.operations.base import Scorer
from qfraud.operations.kernels import Linear


def _estimator() -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression()


def _operation(fitted: Any) -> Scorer:
    return Linear(fitted.coef_[0], float(fitted.intercept_[0]))


SPEC = ModelSpec(
    "logistic",
    "logistic regression",
    _estimator,
    grid={"C": [0.1, 1, 10, 100], "max_iter": [1000]},
    operation=_operation,
    needs_scaling=True,
    seedless_settings={"C", "max_iter", "class_weight"},
)
