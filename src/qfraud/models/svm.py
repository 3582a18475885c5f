"""scikit-learn's support vector machine, with an RBF kernel."""

from typing import Any

from qfraud.models.common.spec import ModelSpec
from qfraud.operations.base import Scorer, require
from qfraud.operations.kernels import Linear, PolynomialSum, RbfSum


def _estimator() -> Any:
    from sklearn.svm import SVC

    return SVC()


def _operation(fitted: Any) -> Scorer:
    rows, weights, bias = fitted.support_vectors_, fitted.dual_coef_[0], float(fitted.intercept_[0])
    if fitted.kernel == "linear":
        return Linear(weights @ rows, bias)
    # scikit-learn has no public way to ask what gamma="scale" came to.
    gamma = float(fitted._gamma)
    if fitted.kernel == "poly":
        return PolynomialSum(rows, weights, bias, gamma, fitted.coef0, fitted.degree)
    require(fitted.kernel == "rbf" and gamma > 0, "its kernel is not rbf, linear or poly")
    return RbfSum(rows, weights, bias, sigma=(2 * gamma) ** -0.5)


SPEC = ModelSpec(
    "svm",
    "RBF SVM",
    _estimator,
    grid={"C": [1, 10, 100], "gamma": [0.01, 0.03, 0.1, 0.3]},
    operation=_operation,
    most_rows=4000,
    needs_scaling=True,
    seedless_settings={"C", "gamma", "kernel", "degree", "coef0", "class_weight"},
)
