"""Expressibility and entangling capacity (Sim, Johnson and Aspuru-Guzik 2019)."""

from typing import Any

import numpy as np
from scipy.special import entr

from qfraud.core.arrays import blocks
from qfraud.quantum.circuits.ansatz import ansatz_circuit
from qfraud.quantum.simulation.observables import bloch_vectors
from qfraud.quantum.simulation.program import Program, probabilities

BINS = 75


def circuit_metrics(program: Program, pairs: int = 5000, seed: int = 0) -> dict[str, float]:
    """The KL divergence from Haar fidelities (lower is more expressive), and two mean entanglements."""
    angles = np.random.default_rng(seed).uniform(0, 2 * np.pi, (2, pairs, len(program.table.parameters)))
    fidelities, purities = [], []
    for block in blocks(pairs, program.size):
        first, second = program.run(angles[0, block]), program.run(angles[1, block])
        fidelities.append(probabilities((first.conj() * second).sum(axis=0)))
        purities.append((1 + (bloch_vectors(first) ** 2).sum(axis=1)) / 2)
    purity = np.hstack(purities).clip(0.5, 1)
    larger_eigenvalue = (1 + np.sqrt(2 * purity - 1)) / 2
    return {
        "kl": _haar_divergence(np.concatenate(fidelities), program.size),
        "meyer_wallach": float(2 * (1 - purity.mean())),
        "von_neumann": float((entr(larger_eigenvalue) + entr(1 - larger_eigenvalue)).mean() / np.log(2)),
    }


def _haar_divergence(fidelities: np.ndarray, size: int) -> float:
    counts, edges = np.histogram(fidelities.clip(0, 1), BINS, (0, 1))
    with np.errstate(divide="ignore"):
        log_tail = (size - 1) * np.log1p(-edges)
    # In logarithms, since the Haar mass of the upper bins underflows from seven qubits on.
    log_haar = log_tail[:-1] + np.log1p(-np.exp(np.diff(log_tail)))
    share = counts / counts.sum()
    return float(-entr(share).sum() - share @ log_haar)


def describe_ansatz(ansatz: str, qubits: int, layers: int, pairs: int) -> dict[str, Any]:
    circuit = ansatz_circuit(ansatz, qubits, layers)
    sizes = {"parameters": circuit.num_parameters, "two_qubit_gates": circuit.num_nonlocal_gates()}
    return {"ansatz": ansatz, "qubits": qubits, "layers": layers} | sizes | circuit_metrics(Program(circuit), pairs)
