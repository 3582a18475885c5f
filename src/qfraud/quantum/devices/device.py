"""What the models need from a gate-based device."""

from typing import Protocol

import numpy as np
from qiskit.circuit import ParameterVector, QuantumCircuit

from qfraud.core.errors import QfraudError
from qfraud.quantum.circuits.gates import CircuitPower, DiagonalEvolution


class Device(Protocol):
    def distributions(self, circuit: QuantumCircuit, values: np.ndarray) -> np.ndarray:
        """Outcome probabilities, of shape (rows of values, 2**qubits)."""

    def check_budget(self, circuits: int, jobs: int = 1) -> None:
        """Refuse work of this size if it would cost too much."""


def in_sequence(first: QuantumCircuit, second: QuantumCircuit) -> QuantumCircuit:
    """One circuit after the other, for a device. It takes the values of `first`, then those of `second`."""
    values = ParameterVector("v", first.num_parameters + second.num_parameters)
    split = first.num_parameters
    circuit = first.assign_parameters(values[:split]).compose(second.assign_parameters(values[split:]))
    operations = [step.operation for step in circuit.data]
    if any(isinstance(operation, CircuitPower) for operation in operations):
        raise QfraudError("A device can't run a fractional power of a gate that has parameters. Scale its angles.")
    # Decomposing may reorder gates, and the records of paid jobs know a circuit by its gates in order.
    if any(isinstance(operation, DiagonalEvolution) for operation in operations):
        return circuit.decompose(DiagonalEvolution)
    return circuit


def values_for(physical: QuantumCircuit, circuit: QuantumCircuit, values: np.ndarray) -> np.ndarray:
    """From the values of a circuit to those of its transpiled form, which may have dropped some parameters."""
    places = {parameter.name: place for place, parameter in enumerate(circuit.parameters)}
    return values[:, [places[parameter.name] for parameter in physical.parameters]]
