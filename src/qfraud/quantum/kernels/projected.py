"""What a projected kernel compares: the means of X, Y and Z on each qubit of an encoded row."""

from zlib import crc32

import numpy as np
from qiskit.circuit import QuantumCircuit

from qfraud.quantum.circuits.encodings import CircuitEncoding
from qfraud.quantum.devices.device import Device, in_sequence
from qfraud.quantum.simulation.batch import States
from qfraud.quantum.simulation.observables import bloch_vectors


def exact_projections(encoding: CircuitEncoding, X: np.ndarray) -> np.ndarray:
    """A row for each of X: X, Y and Z of qubit 0, then of qubit 1, and so on."""
    simulator, result = encoding.simulator, np.empty((len(X), encoding.qubits, 3))

    def store(states: States, rows: slice) -> None:
        for part, own in zip(simulator.parts, states):
            result[rows, part.qubits] = bloch_vectors(own).transpose(2, 0, 1)

    simulator.batch(encoding.simulator_rows(X)).map(store, np.zeros(0))
    return result.reshape(len(X), -1)


def sampled_projections(encoding: CircuitEncoding, X: np.ndarray, shots: int, seed: int) -> np.ndarray:
    """Each mean is drawn on its own, seeded by its row's content so that it doesn't depend on the batch."""
    zeros = ((1 + exact_projections(encoding, X)) / 2).round(12).clip(0, 1)
    counts = [np.random.default_rng([seed, crc32(row.tobytes())]).binomial(shots, own) for row, own in zip(X, zeros)]
    return 2 * np.array(counts) / shots - 1


def measured_projections(encoding: CircuitEncoding, X: np.ndarray, device: Device) -> np.ndarray:
    """Three circuits for each row, which measure all qubits along one axis."""
    along_x, along_y, along_z = (QuantumCircuit(encoding.qubits) for _ in range(3))
    along_y.sdg(along_y.qubits)
    for turn in (along_x, along_y):
        turn.h(turn.qubits)
    device.check_budget(len(X), jobs=3)
    values = encoding.circuit_values(X)
    outcomes = [
        device.distributions(in_sequence(encoding.circuit, turn), values) for turn in (along_x, along_y, along_z)
    ]
    signs = 1 - 2 * ((np.arange(2**encoding.qubits)[:, None] >> np.arange(encoding.qubits)) & 1)
    return np.stack([shares @ signs for shares in outcomes], axis=2).reshape(len(X), -1)
