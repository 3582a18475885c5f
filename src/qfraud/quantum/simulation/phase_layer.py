"""Gates that only phase and permute amplitudes, fused: one phase that is linear in the angles, and one permutation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from qfraud.core.arrays import require_memory
from qfraud.quantum.simulation.angles import AngleTable
from qfraud.quantum.simulation.lowering import PhaseGate

# Beyond this many qubits, one table over all basis states would be slow to exponentiate, and then too large.
ONE_TABLE_QUBITS = 9
# A qubit's value that depends on more basis states than this is taken to stay that way.
SIMPLIFIED_UP_TO = 256


def unit_phases(angles: np.ndarray) -> np.ndarray:
    """exp(i * angles), through the half-angle tangent, which NumPy vectorises where sin and cos are not."""
    tangent = np.tan(0.5 * angles)
    scale = 2 / (1 + tangent * tangent)
    phases = np.empty(angles.shape, complex)
    np.subtract(scale, 1, out=phases.real)
    np.multiply(scale, tangent, out=phases.imag)
    return phases


@dataclass
class PhaseTable:
    """The phase `weights @ angles + offset` of the gates that ignore one third of the qubits, or of any others."""

    # The states of each third that it tells apart.
    shape: tuple[int, ...]
    angles: list[int]
    weights: np.ndarray
    offset: np.ndarray

    def phases(self, angles: np.ndarray) -> np.ndarray:
        return unit_phases(self.weights @ angles[self.angles] + self.offset).reshape(*self.shape, -1)


class PhaseLayer:
    """While it is built, a function of the basis state is an array with an axis for each qubit, the highest first.

    The axis of a qubit that doesn't matter has length 1, so most of these arrays are tiny at any width.
    """

    def __init__(self, gates: Sequence[PhaseGate], qubits: int, table: AngleTable) -> None:
        self._thirds = np.array_split(np.arange(qubits), 3 if qubits > ONE_TABLE_QUBITS else 1)
        self._shape = tuple(2 ** len(third) for third in self._thirds)
        bits = [np.arange(2, dtype=np.int32).reshape(2, *[1] * qubit) for qubit in range(qubits)]
        bits = [np.array(bit, ndmin=qubits) for bit in bits]
        terms: dict[int | None, dict[int | None, Any]] = defaultdict(dict)
        for gate in gates:
            local = sum((bits[qubit] << bit for bit, qubit in enumerate(gate.qubits)), np.zeros([1] * qubits, np.int32))
            if np.any(gate.weights):
                weights = np.asarray(gate.weights, float)[local]
                angle = None if isinstance(gate.angle, float) else table.index(gate.angle, gate.is_periodic)
                columns = terms[self._ignored_third(weights)]
                columns[angle] = columns.get(angle, 0) + (gate.angle * weights if angle is None else weights)
            if gate.moves_to is not None:
                moved = np.asarray(gate.moves_to, np.int32)[local]
                for bit, qubit in enumerate(gate.qubits):
                    bits[qubit] = _simplified((moved >> bit) & 1)
        self._tables = [self._table(ignored, columns) for ignored, columns in terms.items()]
        self.angles = sorted({angle for one in self._tables for angle in one.angles})
        self._is_shared = all(map(table.is_shared, self.angles))
        # Basis state k goes to target[k], and comes from source[k].
        target = np.broadcast_to(sum(bit << qubit for qubit, bit in enumerate(bits)), [2] * qubits).ravel()
        self._target = None if np.array_equal(target, np.arange(len(target))) else target
        self._source = None if self._target is None else np.argsort(target)
        self.cost = 1.0 if self._target is None else 2.0

    def _ignored_third(self, weights: np.ndarray) -> int | None:
        ignored = (place for place, axes in enumerate(self._thirds) if all(weights.shape[axis] == 1 for axis in axes))
        return next(ignored, None) if len(self._thirds) > 1 else None

    def _table(self, ignored: int | None, columns: dict[int | None, Any]) -> PhaseTable:
        axes = [1 if place == ignored else 2 for place, third in enumerate(self._thirds) for _ in third]
        angles, size = [angle for angle in columns if angle is not None], int(np.prod(axes))
        if len(self._thirds) > 1:
            require_memory(8.0 * size * len(angles), "A layer of phase gates", "Use fewer qubits or gates.")
        weights = np.empty((size, len(angles)))
        for column, angle in enumerate(angles):
            weights[:, column] = np.broadcast_to(columns[angle], axes).ravel()
        shape = tuple(1 if place == ignored else length for place, length in enumerate(self._shape))
        return PhaseTable(shape, angles, weights, np.broadcast_to(columns.get(None, 0.0), axes).reshape(-1, 1))

    def has_phases_of(self, other: "PhaseLayer") -> bool:
        return len(self._tables) == len(other._tables) and all(
            (ours.shape, ours.angles) == (theirs.shape, theirs.angles)
            and np.array_equal(ours.weights, theirs.weights)
            and np.array_equal(ours.offset, theirs.offset)
            for ours, theirs in zip(self._tables, other._tables)
        )

    def bind(self, angles: np.ndarray) -> np.ndarray | None:
        """Each basis state's phase factor, or None for a bare permutation."""
        if not self._tables:
            return None
        angles = angles[:, :1] if self._is_shared else angles
        phases = reduce(np.multiply, [table.phases(angles) for table in self._tables])
        return np.broadcast_to(phases, (*self._shape, angles.shape[1])).reshape(-1, angles.shape[1])

    def apply(self, operator: np.ndarray | None, states: np.ndarray) -> np.ndarray:
        states = states if operator is None else states * operator
        return states if self._source is None else states.take(self._source, axis=0)

    def undo(self, operator: np.ndarray | None, pull: np.ndarray) -> np.ndarray:
        pull = pull if self._target is None else pull.take(self._target, axis=0)
        return pull if operator is None else pull * operator.conj()

    def add_slopes(
        self, operator: np.ndarray, before: np.ndarray, after: np.ndarray, pull: np.ndarray, slopes: np.ndarray
    ) -> None:
        by_phase = (np.vecdot(after, pull)[:, None] if self._is_shared else after.conj() * pull).imag
        by_phase = by_phase if self._target is None else by_phase[self._target]
        columns = by_phase.shape[1]
        by_phase = by_phase.reshape(*self._shape, columns)
        for table in self._tables:
            ignored = tuple(place for place, length in enumerate(table.shape) if length == 1)
            slopes[table.angles, :columns] += table.weights.T @ by_phase.sum(axis=ignored).reshape(-1, columns)


def _simplified(values: np.ndarray) -> np.ndarray:
    """Without the axes along which nothing changes."""
    if values.size <= SIMPLIFIED_UP_TO:
        for axis in [axis for axis, length in enumerate(values.shape) if length == 2]:
            first = values.take([0], axis)
            values = first if (values == first).all() else values
    return values
