"""Training and reading out a variational circuit on encoded states."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
from scipy.optimize import minimize

from qfraud.core.arrays import blocks
from qfraud.core.errors import check_choice
from qfraud.core.progress import progress
from qfraud.quantum.simulator import BLOCK_STATES, Program

READOUTS = ("parity", "first_qubit", "first_qubit_zero")
PROBABILITY_FLOOR = 1e-10


def positive_outcomes(readout: str, qubits: int) -> np.ndarray:
    """Which basis states count for the positive class: odd parity, qubit 0 at 1, or qubit 0 at 0."""
    check_choice("readout", readout, READOUTS)
    outcomes = np.arange(2**qubits)
    if readout == "parity":
        return np.bitwise_count(outcomes) % 2 == 1
    return outcomes % 2 == (1 if readout == "first_qubit" else 0)


def reader(
    program: Program, weights: np.ndarray, positive: np.ndarray, rows: int
) -> Callable[[np.ndarray], np.ndarray]:
    """A function from encoded states to the positive class's probability, to be used on `rows` states."""
    # Costs for each amplitude, in passes over memory: a row's gates, or its share of a dense product.
    gates, product = 2 * len(program.layers), program.size / 8
    if rows * gates > program.size * gates + rows * product:
        projection = program.unitary(weights)[positive]
        return lambda states: _squared_norms(projection @ states)
    evolve = program.bind(weights)

    def by_gates(states: np.ndarray) -> np.ndarray:
        parts = blocks(states.shape[1], program.size, least=BLOCK_STATES)
        return np.concatenate([_squared_norms(evolve(states[:, part])[positive]) for part in parts])

    return by_gates


def _squared_norms(states: np.ndarray) -> np.ndarray:
    parts = np.einsum("ij,ij->j", states.view(float), states.view(float))
    return (parts[0::2] + parts[1::2]).clip(0, 1)


class _BudgetSpent(Exception):
    pass


def train_weights(
    probability: Callable[[np.ndarray], np.ndarray], labels: np.ndarray, size: int, budget: int, seed: int
) -> tuple[np.ndarray, list[float]]:
    """Minimise cross-entropy, in bits, with at most `budget` COBYLA evaluations.

    Returns the best weights seen and every loss.
    """
    best = np.random.default_rng(seed).uniform(size=size)
    losses: list[float] = []
    lowest = np.inf

    def loss(weights: np.ndarray) -> float:
        nonlocal best, lowest
        # SciPy raises a small budget to size + 2, which would favour large circuits.
        if len(losses) == budget:
            raise _BudgetSpent
        positive = probability(weights)
        losses.append(-np.log2(np.where(labels, positive, 1 - positive).clip(PROBABILITY_FLOOR)).mean())
        if losses[-1] < lowest:
            best, lowest = weights.copy(), losses[-1]
        bar.update()
        # Rounding hides the last bits, which differ between machines and which COBYLA would magnify.
        return round(losses[-1], 10)

    with progress(None, "COBYLA", budget) as bar, suppress(_BudgetSpent):
        minimize(loss, best, method="COBYLA", options={"maxiter": max(budget, size + 2)})
    return best, [float(value) for value in losses]


def train_on_states(
    program: Program,
    states: np.ndarray,
    position: np.ndarray,
    labels: np.ndarray,
    positive: np.ndarray,
    budget: int,
    seed: int,
) -> tuple[np.ndarray, list[float]]:
    """`train_weights` on the simulator. Row i's state is column `position[i]` of `states`."""

    def probability(weights: np.ndarray) -> np.ndarray:
        return reader(program, weights, positive, states.shape[1])(states)[position]

    return train_weights(probability, labels, len(program.table.parameters), budget, seed)
