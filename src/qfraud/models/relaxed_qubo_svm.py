"""The QUBO SVM with real-valued multipliers: an exact reference for any annealer."""

import numpy as np
from scipy.optimize import minimize

from qfraud.annealing.solve import Solution
from qfraud.models.qubo_svm import QuboSVC


class RelaxedQuboSVC(QuboSVC):
    """The problem is then convex, and its minimum is a lower bound on the QUBO's."""

    def _best_multipliers(self, kernel: np.ndarray, signs: np.ndarray, weights: np.ndarray) -> Solution:
        curvature = kernel * np.outer(signs, signs)

        def energy(multipliers: np.ndarray) -> tuple[float, np.ndarray]:
            pull = curvature @ multipliers
            return multipliers @ (pull / 2 - 1), pull - 1

        bounds = [(0, sum(self.precision) * weight) for weight in weights]
        best = minimize(energy, np.zeros(len(signs)), jac=True, bounds=bounds, method="L-BFGS-B", tol=1e-12)
        return Solution(best.x, float(best.fun))
