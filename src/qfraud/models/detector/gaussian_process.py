"""A Gaussian process classifier that keeps only what its mean prediction needs."""

from typing import Any

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit

from qfraud.core.errors import check_number
from qfraud.models.common.base import BinaryClassifier, Members
from qfraud.operations.base import Scorer
from qfraud.operations.kernels import MaternSum, matern_gram

NEWTON_STEPS = 30


class MaternClassifier(BinaryClassifier):
    """The Laplace mode of a Gaussian process with a Matérn 3/2 kernel; the score is its log-odds.

    scikit-learn's classifier also computes each row's variance, which makes scoring quadratic in the
    number of training rows. `length` is in standard deviations for each column.
    """

    def __init__(self, amplitude: float = 30.0, length: float = 2.5) -> None:
        self.amplitude = amplitude
        self.length = length

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "MaternClassifier":
        check_number("amplitude", self.amplitude)
        check_number("length", self.length)
        rows = self._training_rows(X, y, sample_weight)
        self.rows_ = rows.X
        kernel = matern_gram(self.rows_, self.amplitude, self.length)
        targets, odds = rows.is_fraud.astype(float), np.zeros(len(kernel))
        for _ in range(NEWTON_STEPS):
            probability = expit(odds)
            variance = (probability * (1 - probability)).clip(1e-10)
            system = cho_factor(kernel + np.diag(1 / (rows.counts * variance)), overwrite_a=True, check_finite=False)
            self.dual_coef_ = cho_solve(system, odds + (targets - probability) / variance)
            previous, odds = odds, kernel @ self.dual_coef_
            if np.abs(odds - previous).max() < 1e-4:
                break
        return self

    def _scorer(self, members: Members) -> Scorer:
        return MaternSum(self.rows_, self.dual_coef_, 0.0, self.amplitude, self.length)
