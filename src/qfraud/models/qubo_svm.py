"""A support vector machine whose multipliers come from an annealer."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from qfraud.annealing.qubo import svm_qubo
from qfraud.annealing.solve import Solution, minimise
from qfraud.core.arrays import require_memory
from qfraud.core.errors import QfraudError, check_number
from qfraud.models.common.base import BinaryClassifier, Members
from qfraud.models.common.scaling import fit_scaler
from qfraud.models.common.spec import ModelSpec
from qfraud.operations.base import Scorer
from qfraud.operations.composition import Chain
from qfraud.operations.kernels import RbfSum, rbf_kernel

# Measured: dimod's model and the sampler's copies of it.
BYTES_PER_QUBO_ENTRY = 100


class QuboSVC(BinaryClassifier):
    """Ray's equations 14 to 19: minimise l (K * y y^T) l / 2 - sum(l) over multipliers l made of bits.

    Parameters
    ----------
    sigma : the width in K = exp(-|a - b|^2 / (2 sigma^2)); "scale" matches scikit-learn's gamma="scale".
    scaling : "auto" scales columns by rank; None leaves them raw, as Ray does.
    sampler : any dimod sampler; None is simulated annealing.
    precision : what each of a multiplier's bits is worth.
    num_reads : samples to draw, for samplers that take that option.
    """

    def __init__(
        self,
        sigma: float | str = "scale",
        scaling: str | None = "auto",
        sampler: Any = None,
        random_state: Any = None,
        *,
        precision: Sequence[float] = (1, 2),
        num_reads: int = 10,
    ) -> None:
        self.sigma = sigma
        self.scaling = scaling
        self.sampler = sampler
        self.random_state = random_state
        self.precision = precision
        self.num_reads = num_reads

    def fit(self, X: Any, y: Any) -> "QuboSVC":
        self._check_settings()
        X, is_fraud = self._training_data(X, y, keep_units=self.scaling is None)
        variables = len(X) * len(self.precision)
        require_memory(BYTES_PER_QUBO_ENTRY * variables**2, f"A QUBO of {variables:,} variables", "Use fewer rows.")
        self.scaler_ = fit_scaler(X, self.scaling)
        X = self.scaler_(X)
        natural_width = np.sqrt(X.shape[1] * X.var() / 2) or 1.0
        self.sigma_ = float(natural_width if self.sigma == "scale" else self.sigma)
        signs = np.where(is_fraud, 1.0, -1.0)
        kernel = rbf_kernel(X, X, self.sigma_)
        best = self._best_multipliers(kernel, signs)
        self.multipliers_, self.energy_ = best.values, best.energy
        coefficients = self.multipliers_ * signs
        self.intercept_ = float((signs - kernel @ coefficients).mean())
        self.support_vectors_, self.dual_coef_ = X[coefficients != 0], coefficients[coefficients != 0]
        return self

    def _best_multipliers(self, kernel: np.ndarray, signs: np.ndarray) -> Solution:
        qubo = svm_qubo(kernel, signs, self.precision)
        beta_range = (1 / max(self.precision), 200 / min(self.precision))
        bits = minimise(qubo, beta_range, self.sampler, self.num_reads, self._seed())
        return Solution(bits.values.reshape(len(signs), -1) @ np.asarray(self.precision, float), bits.energy)

    def _check_settings(self) -> None:
        if self.sigma != "scale":
            check_number("sigma", self.sigma)
        if np.ndim(self.precision) != 1 or not len(self.precision):
            raise QfraudError(f"precision must be a list of positive numbers; got {self.precision!r}.")
        for worth in self.precision:
            check_number("Each entry of precision", worth)

    def _scorer(self, members: Members) -> Scorer:
        return Chain([self.scaler_], RbfSum(self.support_vectors_, self.dual_coef_, self.intercept_, self.sigma_))


SPEC = ModelSpec("qubo_svm", "QUBO SVM", QuboSVC, grid={"sigma": [0.25, 0.5, 1.0], "num_reads": [4]}, most_rows=600)
