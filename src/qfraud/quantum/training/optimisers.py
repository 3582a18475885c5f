"""Ways to lower a loss within an exact number of evaluations."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import minimize

from qfraud.core.progress import progress
from qfraud.quantum.training import cobyla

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


@contextmanager
def _counting(training: Training, budget: int, title: str) -> Iterator[Callable[[np.ndarray, float], None]]:
    """Yields what takes note of an evaluation. It keeps the best weights, and ends the block once the budget is spent.

    SciPy's own limits are loose, which would favour large circuits.
    """

    def note(weights: np.ndarray, loss: float) -> None:
        if loss < min(training.losses, default=np.inf):
            training.weights = weights.copy()
        training.losses.append(float(loss))
        bar.update()
        if len(training.losses) == budget:
            raise _BudgetSpent

    with progress(None, title, budget) as bar, suppress(_BudgetSpent):
        yield note


def by_cobyla(objective: Callable[[np.ndarray], float], start: np.ndarray, budget: int) -> Training:
    def rounded(weights: np.ndarray) -> float:
        loss = objective(weights)
        note(weights, loss)
        # Rounding hides the last bits, which differ between machines and which COBYLA would magnify.
        return round(loss, 10)

    training = Training(start)
    with _counting(training, budget, "COBYLA") as note:
        cobyla.minimise(rounded, start)
    return training


def by_lbfgs(objective: LossAndGradient, start: np.ndarray, budget: int) -> Training:
    def noted(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss, gradient = objective(weights)
        note(weights, loss)
        return loss, gradient

    training, options = Training(start), {"maxiter": budget, "maxfun": budget, "maxcor": MEMORY}
    with _counting(training, budget, "L-BFGS") as note:
        minimize(noted, start, method="L-BFGS-B", jac=True, options=options)
    return training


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
