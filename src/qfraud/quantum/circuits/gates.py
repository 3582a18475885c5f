"""Two gates that Qiskit has no exact form of while their parameters are unbound."""

from typing import Any

import numpy as np
from qiskit.circuit import Gate, QuantumCircuit
from qiskit.circuit.library import PauliEvolutionGate
from qiskit.quantum_info import Operator, SparsePauliOp


class DiagonalEvolution(Gate):
    """Basis state k gains the phase -time * energies[k]."""

    def __init__(self, energies: np.ndarray, time: Any) -> None:
        super().__init__("diagonal_evolution", len(energies).bit_length() - 1, [time])
        self.energies = energies

    def inverse(self, annotated: bool = False) -> "DiagonalEvolution":
        return DiagonalEvolution(-self.energies, self.params[0])

    def _define(self) -> None:
        # The terms are products of Z, which commute, so Qiskit's product formula is exact.
        terms = SparsePauliOp.from_operator(np.diag(self.energies), atol=1e-14, rtol=1e-14)
        self.definition = PauliEvolutionGate(terms, self.params[0]).definition


class CircuitPower(Gate):
    """A circuit to a power that is no whole number. Its matrix has to be worked out for each row of values."""

    def __init__(self, base: QuantumCircuit, exponent: float, values: list[Any]) -> None:
        super().__init__("circuit_power", base.num_qubits, values)
        self.base, self.exponent = base, exponent

    def inverse(self, annotated: bool = False) -> "CircuitPower":
        return CircuitPower(self.base, -self.exponent, self.params)

    def matrix_at(self, values: np.ndarray) -> np.ndarray:
        return Operator(self.base.assign_parameters(values)).power(self.exponent, assume_unitary=True).data

    def to_matrix(self) -> np.ndarray:
        return self.matrix_at(np.array(self.params, float))
