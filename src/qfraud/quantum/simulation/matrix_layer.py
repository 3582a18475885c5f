"""A gate that is given as a matrix, or as a fractional power of a circuit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from qfraud.quantum.circuits.gates import CircuitPower
from qfraud.quantum.simulation.angles import AngleTable
from qfraud.quantum.simulation.lowering import MatrixGate

# Eigenvalues that are closer than this count as one.
SAME_EIGENVALUE = 1e-7


@dataclass(frozen=True)
class Matrices:
    """One matrix for each state, or one for all, with the gate's values for each."""

    matrices: np.ndarray
    values: np.ndarray


class MatrixLayer:
    """`compile_circuit` makes a `Program`, which a power needs for its base."""

    def __init__(self, step: MatrixGate, qubits: int, table: AngleTable, compile_circuit: Callable[..., Any]) -> None:
        self._gate, self._qubits, self._compile = step.gate, qubits, compile_circuit
        # As a tensor, a state has its highest qubit first, and so has a gate.
        self._axes = [qubits - 1 - qubit for qubit in reversed(step.qubits)]
        values = self._gate.params if isinstance(self._gate, CircuitPower) else []
        self.angles = [table.index(value, is_periodic=False) for value in values]
        self._is_shared = all(map(table.is_shared, self.angles))
        self.cost = 4 + 2 ** len(self._axes) / 8

    def bind(self, angles: np.ndarray) -> Matrices:
        values = angles[self.angles, : 1 if self._is_shared else None].T
        if isinstance(self._gate, CircuitPower):
            return Matrices(np.array([self._gate.matrix_at(row) for row in values]), values)
        return Matrices(self._gate.to_matrix()[None], values)

    def _grouped(self, states: np.ndarray) -> np.ndarray:
        """With an axis for the gate's qubits, one for the others and one for the rows."""
        tensor = np.moveaxis(states.reshape(*[2] * self._qubits, -1), self._axes, range(len(self._axes)))
        return tensor.reshape(2 ** len(self._axes), -1, states.shape[1])

    def apply(self, operator: Matrices, states: np.ndarray) -> np.ndarray:
        if len(operator.matrices) == 1:
            product = np.tensordot(operator.matrices[0], self._grouped(states), axes=1)
        else:
            product = (operator.matrices @ self._grouped(states).transpose(2, 0, 1)).transpose(1, 2, 0)
        tensor = np.moveaxis(product.reshape(*[2] * self._qubits, -1), range(len(self._axes)), self._axes)
        return np.ascontiguousarray(tensor).reshape(len(states), -1)

    def undo(self, operator: Matrices, pull: np.ndarray) -> np.ndarray:
        return self.apply(Matrices(operator.matrices.conj().mT, operator.values), pull)

    def add_slopes(
        self, operator: Matrices, before: np.ndarray, after: np.ndarray, pull: np.ndarray, slopes: np.ndarray
    ) -> None:
        pulls = np.einsum("ior,jor->rij", self._grouped(pull), self._grouped(before).conj())
        pulls = pulls.sum(axis=0, keepdims=True) if len(operator.matrices) == 1 else pulls
        for column, (power, values) in enumerate(zip(operator.matrices, operator.values)):
            np.add.at(slopes[:, column], self.angles, self._power_gradient(power, values, pulls[column]))

    @cached_property
    def _base(self) -> Any:
        return self._compile(self._gate.base, shared=self._gate.base.parameters)

    def _power_gradient(self, power: np.ndarray, values: np.ndarray, pull: np.ndarray) -> np.ndarray:
        """In the base's eigenbasis, a change of its power is its own change times divided differences."""
        # It is slow to load, and scoring doesn't need it.
        from scipy.linalg import schur

        base = self._base.bind(values)
        trace = base.trace(np.eye(len(power), dtype=complex))
        triangle, basis = schur(trace[-1], output="complex")
        roots, powers = triangle.diagonal(), (basis.conj().T @ power @ basis).diagonal()
        gaps = roots[:, None] - roots
        are_apart = np.abs(gaps) > SAME_EIGENVALUE
        differences = (powers[:, None] - powers) / np.where(are_apart, gaps, 1)
        differences = np.where(are_apart, differences, self._gate.exponent * powers / roots)
        pull = basis @ (differences.conj() * (basis.conj().T @ pull @ basis)) @ basis.conj().T
        return base.gradient(base.slopes(trace, pull))[:, 0]
