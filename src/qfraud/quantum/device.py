"""What the models need from a gate-based device."""

from typing import Protocol

import numpy as np
from qiskit.circuit import ParameterVector, QuantumCircuit


class Device(Protocol):
    def distributions(self, circuit: QuantumCircuit, values: np.ndarray) -> np.ndarray:
        """Outcome probabilities, of shape (rows of values, 2**qubits)."""

    def check_budget(self, circuits: int, jobs: int = 1) -> None:
        """Refuse work of this size if it would cost too much."""


def in_sequence(first: QuantumCircuit, second: QuantumCircuit) -> QuantumCircuit:
    """One circuit after the other. It takes the values of `first`, then those of `second`."""
    values = ParameterVector("v", first.num_parameters + second.num_parameters)
    split = first.num_parameters
    return first.assign_parameters(values[:split]).compose(second.assign_parameters(values[split:]))
