"""Hadamards and RY rotations, at most one on a qubit. Each group of neighbours is one small real matrix product."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from qfraud.quantum.simulation.angles import AngleTable
from qfraud.quantum.simulation.lowering import Hadamard, Turn

# Wider groups cost more arithmetic, narrower ones more passes over memory.
GROUP = 4
HADAMARD = np.array([[1.0, 1.0], [1.0, -1.0]]) / np.sqrt(2)
# RY(angle) = exp(angle * TURNING).
TURNING = np.array([[0.0, -0.5], [0.5, 0.0]])


def _rotations(angles: np.ndarray) -> np.ndarray:
    halves = angles[:, None, None] / 2
    return np.cos(halves) * np.eye(2) + np.sin(halves) * 2 * TURNING


@cache
def _kronecker_places(width: int) -> np.ndarray:
    """For each qubit, the entry of its matrix that each entry of the group's has as a factor."""
    bits = (np.arange(2**width) >> np.arange(width)[:, None]) & 1
    return 4 * np.arange(width)[:, None, None] + 2 * bits[:, :, None] + bits[:, None, :]


@cache
def _turning_each(width: int) -> np.ndarray:
    """TURNING on each qubit of a group, as flat matrices."""
    return np.array(
        [np.kron(np.kron(np.eye(2 ** (width - 1 - q)), TURNING), np.eye(2**q)).ravel() for q in range(width)]
    )


class RealLayer:
    def __init__(self, gates: Mapping[int, Hadamard | Turn], qubits: int, table: AngleTable) -> None:
        self._fixed = np.tile(np.eye(2), (qubits, 1, 1))
        self._turned: list[int] = []
        self.angles: list[int] = []
        for qubit, gate in gates.items():
            if isinstance(gate, Hadamard):
                self._fixed[qubit] = HADAMARD
            elif isinstance(gate.angle, float):
                self._fixed[qubit] = _rotations(np.array([gate.angle]))[0]
            else:
                self._turned.append(qubit)
                self.angles.append(table.index(gate.angle))
        self._groups: list[range] = []
        waiting = sorted(gates)
        while waiting:
            high = max(qubit for qubit in waiting if qubit < waiting[0] + GROUP)
            self._groups.append(range(waiting[0], high + 1))
            waiting = [qubit for qubit in waiting if qubit > high]
        self.cost = 2.0 * len(self._groups)

    def bind(self, angles: np.ndarray) -> list[np.ndarray]:
        """A matrix for each group."""
        factors = self._fixed.copy()
        factors[self._turned] = _rotations(angles[self.angles, 0])
        return [
            factors[group.start : group.stop].take(_kronecker_places(len(group)))[::-1].prod(axis=0)
            for group in self._groups
        ]

    def apply(self, operator: list[np.ndarray], states: np.ndarray) -> np.ndarray:
        for group, matrix in zip(self._groups, operator):
            states = (matrix @ _around(group, states)).reshape(len(states), -1).view(complex)
        return states

    def undo(self, operator: list[np.ndarray], pull: np.ndarray) -> np.ndarray:
        return self.apply([matrix.T for matrix in operator], pull)

    def add_slopes(
        self, operator: list[np.ndarray], before: np.ndarray, after: np.ndarray, pull: np.ndarray, slopes: np.ndarray
    ) -> None:
        by_qubit = np.zeros(len(self._fixed))
        for group in self._groups:
            products = (_around(group, pull) @ _around(group, after).mT).sum(axis=0)
            by_qubit[group.start : group.stop] = _turning_each(len(group)) @ products.ravel()
        np.add.at(slopes[:, 0], self.angles, by_qubit[self._turned])


def _around(group: range, states: np.ndarray) -> np.ndarray:
    """The states as real numbers, with an axis for the higher qubits, one for the group, and one for the rest."""
    return states.view(float).reshape(-1, 2 ** len(group), (2 * states.shape[1]) << group.start)
