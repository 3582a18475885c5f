"""A support vector machine whose multipliers come from an annealer."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from qfraud.annealing.near_margin import anneal_near_margin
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
# The kernel, and the distances that it is made of.
BYTES_PER_KERNEL_ENTRY = 24
# Annealing every row ranks a little better than the search near the margin, and beyond this takes far longer.
MOST_ROWS_ANNEALED_WHOLE = 600
# The search near the margin tries every sum of a row's bits.
MOST_BITS = 8


class QuboSVC(BinaryClassifier):
    """Ray's equations 14 to 19: minimise l (K * y y^T) l / 2 - sum(l) over multipliers l made of bits.

    Parameters
    ----------
    sigma : the width in K = exp(-|a - b|^2 / (2 sigma^2)); "scale" matches scikit-learn's gamma="scale".
    scaling : "auto" scales columns by rank; None leaves them raw, as Ray does.
    sampler : any dimod sampler; None is simulated annealing, which beyond 600 rows takes those near the margin only.
    precision : what each of a multiplier's bits is worth.
    num_reads : samples to draw, for samplers that take that option.
    class_weight : "balanced", or a weight for each label. A row's bits are worth `precision` times its share of the
        heaviest row's weight: bits that were worth more would be too coarse to be chosen.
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
        class_weight: Any = None,
    ) -> None:
        self.sigma = sigma
        self.scaling = scaling
        self.sampler = sampler
        self.random_state = random_state
        self.precision = precision
        self.num_reads = num_reads
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "QuboSVC":
        self._check_settings()
        rows = self._training_rows(X, y, sample_weight, keep_units=self.scaling is None)
        variables = len(rows) * len(self.precision)
        is_whole = self._takes_whole_qubo(len(rows))
        size = BYTES_PER_QUBO_ENTRY * variables**2 if is_whole else BYTES_PER_KERNEL_ENTRY * len(rows) ** 2
        require_memory(size, f"A QUBO of {variables:,} variables", "Use fewer rows.")
        self.scaler_ = fit_scaler(rows.X, self.scaling, weights=rows.weights)
        X = self.scaler_(rows.X)
        natural_width = np.sqrt(X.shape[1] * X.var() / 2) or 1.0
        self.sigma_ = float(natural_width if self.sigma == "scale" else self.sigma)
        signs = np.where(rows.is_fraud, 1.0, -1.0)
        kernel = rbf_kernel(X, X, self.sigma_)
        best = self._best_multipliers(kernel, signs, rows.counts / rows.counts.max())
        self.multipliers_, self.energy_ = best.values, best.energy
        coefficients = self.multipliers_ * signs
        self.intercept_ = float(np.average(signs - kernel @ coefficients, weights=rows.weights))
        self.support_vectors_, self.dual_coef_ = X[coefficients != 0], coefficients[coefficients != 0]
        return self

    def _takes_whole_qubo(self, rows: int) -> bool:
        return self.sampler is not None or rows <= MOST_ROWS_ANNEALED_WHOLE or len(self.precision) > MOST_BITS

    def _best_multipliers(self, kernel: np.ndarray, signs: np.ndarray, weights: np.ndarray) -> Solution:
        beta_range = (1 / max(self.precision), 200 / (min(self.precision) * weights.mean()))
        if not self._takes_whole_qubo(len(signs)):
            best = anneal_near_margin(kernel, signs * weights, self.precision, beta_range, self.num_reads, self._seed())
            return Solution(weights * best.values, best.energy)
        qubo = svm_qubo(kernel, signs * weights, self.precision)
        bits = minimise(qubo, beta_range, self.sampler, self.num_reads, self._seed())
        steps = bits.values.reshape(len(signs), -1) @ np.asarray(self.precision, float)
        return Solution(weights * steps, bits.energy)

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
