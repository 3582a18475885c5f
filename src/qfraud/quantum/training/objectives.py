"""A variational classifier's cross-entropy, in bits, as a function of what is trained."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from qfraud.core.arrays import distinct_rows
from qfraud.quantum.devices.device import Device
from qfraud.quantum.simulation.batch import Batch
from qfraud.quantum.training.variational import Circuit

PROBABILITY_FLOOR = 1e-10
# A scale is trained in this unit, in which a step changes the loss about as much as a step in an angle does.
SCALE_UNIT = 4.0
# How far SPSA moves each weight to either side.
NUDGE = 0.1


@dataclass(frozen=True)
class Targets:
    """The distinct rows, with the share of all weight that each has as fraud, and as the other class."""

    rows: np.ndarray
    fraud: np.ndarray
    others: np.ndarray

    @classmethod
    def of(cls, X: np.ndarray, is_fraud: np.ndarray, counts: np.ndarray) -> "Targets":
        rows, position = distinct_rows(X)
        fraud, others = (np.bincount(position, counts * own) / counts.sum() for own in (is_fraud, ~is_fraud))
        return cls(rows, fraud, others)

    def sample(self, size: int, generator: np.random.Generator) -> "Targets":
        """Rows whose loss is that of all on average. Each class gets about half, so that rare fraud is seen."""
        if size >= len(self.rows):
            return self
        chance = (self.fraud / self.fraud.sum() + self.others / self.others.sum()) / 2
        drawn = generator.choice(len(chance), size, p=chance)
        return Targets(self.rows[drawn], *(own[drawn] / (size * chance[drawn]) for own in (self.fraud, self.others)))

    def loss_of_means(self, means: np.ndarray) -> float:
        """Where the probability of fraud is that of the readout's outcome 1."""
        fraud, others = (((1 + sign * means[:, 0]) / 2).clip(PROBABILITY_FLOOR, 1) for sign in (1, -1))
        return -(self.fraud @ np.log2(fraud) + self.others @ np.log2(others))

    def loss_of_odds(self, odds: np.ndarray) -> float:
        return float(self.fraud @ np.logaddexp(0, -odds) + self.others @ np.logaddexp(0, odds)) / np.log(2)

    def slopes(self, odds: np.ndarray, rows: slice = slice(None)) -> np.ndarray:
        return ((self.fraud[rows] + self.others[rows]) * expit(odds) - self.fraud[rows]) / np.log(2)


@dataclass(frozen=True)
class Trained:
    """The log-odds of fraud are `scale` times the means of the readouts, plus `bias`."""

    weights: np.ndarray
    scale: np.ndarray
    bias: float

    @classmethod
    def unpacked(cls, vector: np.ndarray, circuit: Circuit) -> "Trained":
        weights, scale = np.split(vector[:-1], [-len(circuit.readouts)])
        return cls(weights, SCALE_UNIT * scale, float(vector[-1]))

    def packed(self) -> np.ndarray:
        return np.concatenate([self.weights, self.scale / SCALE_UNIT, [self.bias]])

    def odds(self, means: np.ndarray) -> np.ndarray:
        return means @ self.scale + self.bias

    def loss_and_gradient(
        self, targets: Targets, means: np.ndarray, in_weights: np.ndarray
    ) -> tuple[float, np.ndarray]:
        """Packed, with the gradient `in_weights` that came through the circuit."""
        odds = self.odds(means)
        slopes = targets.slopes(odds)
        return targets.loss_of_odds(odds), np.concatenate([in_weights, SCALE_UNIT * slopes @ means, [slopes.sum()]])


def exact(circuit: Circuit, batch: Batch, targets: Targets, vector: np.ndarray) -> tuple[float, np.ndarray]:
    trained = Trained.unpacked(vector, circuit)

    def slopes_at(means: np.ndarray, rows: slice) -> np.ndarray:
        return np.outer(targets.slopes(trained.odds(means), rows), trained.scale)

    means, gradient = batch.expectations_and_gradient(circuit.observables, trained.weights, slopes_at)
    return trained.loss_and_gradient(targets, means, gradient)


def by_perturbation(
    circuit: Circuit, device: Device | None, targets: Targets, vector: np.ndarray, generator: np.random.Generator
) -> tuple[float, np.ndarray]:
    """SPSA: all weights move at once, a random way and the opposite one. That is two circuits a row, in one request."""
    trained, rows = Trained.unpacked(vector, circuit), targets.rows
    direction = generator.choice([-1.0, 1.0], len(trained.weights))
    sides = trained.weights + NUDGE * np.array([direction, -direction])
    if device is None:
        batch = circuit.batch(rows, keep=True)
        ahead, behind = (batch.expectations(circuit.observables, weights) for weights in sides)
    else:
        ahead, behind = np.split(circuit.measure(device, np.vstack([rows, rows]), sides.repeat(len(rows), axis=0)), 2)
    rise = targets.loss_of_odds(trained.odds(ahead)) - targets.loss_of_odds(trained.odds(behind))
    return trained.loss_and_gradient(targets, (ahead + behind) / 2, rise / (2 * NUDGE) * direction)
