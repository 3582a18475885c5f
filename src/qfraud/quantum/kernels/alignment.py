"""Training a feature map so that its kernel is high within a class and low between them (Hubregtsen et al. 2022)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import Any

import numpy as np
from qiskit.circuit import Parameter, ParameterVector, QuantumCircuit

from qfraud.core.errors import QfraudError
from qfraud.quantum.circuits.encodings import encoding_for, with_input_weights
from qfraud.quantum.simulation.batch import States
from qfraud.quantum.simulation.limits import require_states
from qfraud.quantum.simulation.program import probabilities
from qfraud.quantum.simulation.simulator import Simulator
from qfraud.quantum.training.optimisers import by_lbfgs


@dataclass(frozen=True)
class Aligned:
    """`feature_map` has its trained parameters bound. `curve` is the alignment at each evaluation."""

    feature_map: str | QuantumCircuit
    input_weights: np.ndarray
    weights: np.ndarray
    curve: list[float]


def trainable_parameters(feature_map: str | QuantumCircuit, trainable: Any) -> list[Parameter]:
    """`trainable` lists parameters of the circuit, or their names."""
    if trainable is None:
        return []
    if not isinstance(feature_map, QuantumCircuit) or isinstance(trainable, str) or not np.iterable(trainable):
        raise QfraudError("trainable must list parameters of a feature_map that is a Qiskit circuit.")
    by_name = {parameter.name: parameter for parameter in feature_map.parameters}
    if unknown := [str(one) for one in trainable if str(one) not in by_name]:
        raise QfraudError(f"trainable has {unknown[0]}, which is no parameter of feature_map.")
    return list(dict.fromkeys(by_name[str(one)] for one in trainable))


def bound(feature_map: str | QuantumCircuit, parameters: Sequence[Parameter], values: Any) -> str | QuantumCircuit:
    if isinstance(feature_map, str) or not parameters:
        return feature_map
    return feature_map.assign_parameters(dict(zip(parameters, values)))


def weighted_simulator(
    feature_map: str | QuantumCircuit, trained: Sequence[Parameter], columns: int, centre: float
) -> Simulator:
    """Its weights are one for each column, and then those that are `trained`."""
    inputs, weights = ParameterVector("input", columns), ParameterVector("weight", columns + len(trained))
    encoding = encoding_for(bound(feature_map, trained, weights[columns:]), columns, weights[columns:])
    return Simulator(with_input_weights(encoding, inputs, weights[:columns], centre), inputs)


_named_simulator = lru_cache(maxsize=4)(weighted_simulator)


class Alignment:
    """The cosine between the centred kernel and the outer product of the centred labels (Cortes et al. 2012)."""

    def __init__(self, simulator: Simulator, X: np.ndarray, is_fraud: np.ndarray, shares: np.ndarray) -> None:
        require_states(max(len(part.qubits) for part in simulator.parts), 2 * len(X))
        self._simulator, self._X, self._batch = simulator, X, simulator.batch(X)
        self._centring = np.sqrt(shares)[:, None] * (np.eye(len(X)) - shares)
        target = self._centring @ is_fraud.astype(float)
        self._target = np.outer(target, target) / (target @ target)

    def loss_and_gradient(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """The loss is minus the alignment."""
        states = self._simulator.part_states(self._X, weights)
        overlaps = [own.conj().T @ own for own in states]
        factors = list(map(probabilities, overlaps))
        kernel = self._centring @ np.prod(factors, axis=0) @ self._centring.T
        # A kernel that tells no rows apart has no direction.
        length = max(float(np.linalg.norm(kernel)), 1e-12)
        alignment = float(np.vdot(kernel, self._target)) / length
        slopes = self._centring.T @ (alignment * kernel / length - self._target) @ self._centring / length
        pulls: States = [
            4 * own @ prod(factors[:part] + factors[part + 1 :], start=slopes * overlaps[part])
            for part, own in enumerate(states)
        ]
        return -alignment, self._batch.gradient(lambda _, rows: [pull[:, rows].copy() for pull in pulls], weights)


def align(
    feature_map: str | QuantumCircuit,
    trained: Sequence[Parameter],
    X: np.ndarray,
    is_fraud: np.ndarray,
    shares: np.ndarray,
    *,
    centre: float,
    budget: int,
    seed: int,
) -> Aligned:
    columns = X.shape[1]
    build = _named_simulator if isinstance(feature_map, str) else weighted_simulator
    alignment = Alignment(build(feature_map, tuple(trained), columns, centre), X, is_fraud, shares)
    start = np.append(np.ones(columns), np.random.default_rng(seed).uniform(size=len(trained)))
    best = by_lbfgs(alignment.loss_and_gradient, start, budget)
    input_weights, weights = best.weights[:columns], best.weights[columns:]
    return Aligned(bound(feature_map, trained, weights), input_weights, weights, [-loss for loss in best.losses])
