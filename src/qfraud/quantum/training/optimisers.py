"""Ways to lower a loss within an exact number of evaluations."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.optimize import minimize

from qfraud.core.progress import progress

LossAndGradient = Callable[[np.ndarray], tuple[float, np.ndarray]]
# L-BFGS remembers this many steps.
MEMORY = 30
# Adam's step falls from this to nothing. The others are its usual constants.
FIRST_STEP, MEAN_DECAY, SQUARE_DECAY, TINY = 0.1, 0.9, 0.999, 1e-8


@dataclass
class Training:
    """The weights that came out, and the loss at each evaluation."""

    weights: np.ndarray
    losses: list[float] = field(default_factory=list)


class _BudgetSpent(Exception):
    pass


def _by_scipy(objective: Callable[..., Any], start: np.ndarray, budget: int, method: str, **settings: Any) -> Training:
    """Keeps the best weights seen. SciPy's own limits are loose, which would favour large circuits."""
    training = Training(start)

    def counted(weights: np.ndarray) -> Any:
        if len(training.losses) == budget:
            raise _BudgetSpent
        result = objective(weights)
        loss = float(result[0] if settings.get("jac") else result)
        if loss < min(training.losses, default=np.inf):
            training.weights = weights.copy()
        training.losses.append(loss)
        bar.update()
        # Rounding hides the last bits, which differ between machines and which COBYLA would magnify.
        return result if settings.get("jac") else round(result, 10)

    with progress(None, method, budget) as bar, suppress(_BudgetSpent):
        minimize(counted, start, method=method, **settings)
    return training


def by_cobyla(loss: Callable[[np.ndarray], float], start: np.ndarray, budget: int) -> Training:
    return _by_scipy(loss, start, budget, "COBYLA", options={"maxiter": max(budget, len(start) + 2)})


def by_lbfgs(objective: LossAndGradient, start: np.ndarray, budget: int) -> Training:
    options = {"maxiter": budget, "maxfun": budget, "maxcor": MEMORY}
    return _by_scipy(objective, start, budget, "L-BFGS-B", jac=True, options=options)


def by_adam(objective: LossAndGradient, start: np.ndarray, budget: int) -> Training:
    """For an objective that is noisy, as each call takes other rows or shots."""
    training, mean, square = Training(start), np.zeros(len(start)), np.zeros(len(start))
    for step in progress(range(1, budget + 1), "Adam"):
        loss, gradient = objective(training.weights)
        training.losses.append(loss)
        mean = MEAN_DECAY * mean + (1 - MEAN_DECAY) * gradient
        square = SQUARE_DECAY * square + (1 - SQUARE_DECAY) * gradient**2
        direction = mean / (1 - MEAN_DECAY**step) / (np.sqrt(square / (1 - SQUARE_DECAY**step)) + TINY)
        training.weights = training.weights - FIRST_STEP * np.cos(np.pi / 2 * (step - 1) / budget) ** 2 * direction
    return training
