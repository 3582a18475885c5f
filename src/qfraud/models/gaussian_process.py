"""A Gaussian process classifier that keeps only what its mean prediction needs."""

from typing import Any

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit
from sklearn.metrics.pairwise import euclidean_distances

from qfraud.core.arrays import blocks
from qfraud.models.base import BinaryClassifier

NEWTON_STEPS = 30


class MaternClassifier(BinaryClassifier):
    """The Laplace mode of a Gaussian process with a Matérn 3/2 kernel; the score is its log-odds.

    scikit-learn's classifier also computes each row's variance, which makes scoring quadratic in the
    number of training rows. `length` is in standard deviations for each column.
    """

    def __init__(self, amplitude: float = 30.0, length: float = 2.5) -> None:
        self.amplitude = amplitude
        self.length = length

    def _kernel(self, X: np.ndarray) -> np.ndarray:
        distance = euclidean_distances(X, self.rows_) * (np.sqrt(3 / X.shape[1]) / self.length)
        return self.amplitude * (1 + distance) * np.exp(-distance)

    def fit(self, X: Any, y: Any) -> "MaternClassifier":
        self.rows_, is_fraud = self._training_data(X, y)
        kernel = self._kernel(self.rows_)
        odds = np.zeros(len(kernel))
        for _ in range(NEWTON_STEPS):
            probability = expit(odds)
            variance = (probability * (1 - probability)).clip(1e-10)
            system = cho_factor(kernel + np.diag(1 / variance), overwrite_a=True, check_finite=False)
            self.dual_coef_ = cho_solve(system, odds + (is_fraud - probability) / variance)
            previous, odds = odds, kernel @ self.dual_coef_
            if np.abs(odds - previous).max() < 1e-4:
                break
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        X = self._scoring_data(X)
        parts = blocks(len(X), len(self.rows_), least=1024)
        return np.concatenate([self._kernel(X[part]) @ self.dual_coef_ for part in parts])
