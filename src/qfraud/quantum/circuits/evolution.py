"""exp(-i t H) as an exact circuit, for a time that may be a parameter."""

from typing import Any

import numpy as np
from qiskit.circuit import ParameterExpression, QuantumCircuit
from qiskit.circuit.library import PauliEvolutionGate, UnitaryGate
from qiskit.quantum_info import PauliList, SparseObservable, SparsePauliOp
from qiskit.synthesis import LieTrotter

from qfraud.core.arrays import require_memory
from qfraud.quantum.circuits.gates import DiagonalEvolution

# The matrix, its eigenvectors, their inverse and LAPACK's workspace.
BYTES_PER_ENTRY = 5 * 16


def pauli_evolution(gate: PauliEvolutionGate) -> QuantumCircuit:
    """Exact, unless the gate was given a synthesis other than Qiskit's default of one Lie-Trotter step."""
    if type(gate.synthesis) is not LieTrotter or gate.synthesis.reps != 1:
        return gate.definition
    parts = gate.operator if isinstance(gate.operator, list) else [gate.operator]
    hamiltonian = SparsePauliOp.sum([_as_paulis(part) for part in parts])
    paulis = hamiltonian.paulis
    if len(paulis.commutes_with_all(paulis)) == len(paulis):
        return PauliEvolutionGate(hamiltonian, gate.time).definition
    qubits = np.flatnonzero((paulis.x | paulis.z).any(axis=0)).tolist()
    require_memory(
        BYTES_PER_ENTRY * 4.0 ** len(qubits),
        f"An exact evolution of {len(qubits)} qubits",
        "Give the gate a synthesis, such as SuzukiTrotter().",
    )
    narrowed = SparsePauliOp(PauliList.from_symplectic(paulis.z[:, qubits], paulis.x[:, qubits]), hamiltonian.coeffs)
    return QuantumCircuit(gate.num_qubits).compose(matrix_evolution(narrowed.to_matrix(), gate.time), qubits)


def _as_paulis(operator: Any) -> SparsePauliOp:
    return SparsePauliOp.from_sparse_observable(operator) if isinstance(operator, SparseObservable) else operator


def matrix_evolution(hamiltonian: np.ndarray, time: Any) -> QuantumCircuit:
    """Into the eigenbasis, where only phases depend on the time, and back."""
    energies, basis = np.linalg.eigh(hamiltonian if hamiltonian.imag.any() else hamiltonian.real)
    phases = DiagonalEvolution(energies, time)
    circuit = QuantumCircuit(phases.num_qubits)
    for gate in (UnitaryGate(basis.conj().T, check_input=False), phases, UnitaryGate(basis, check_input=False)):
        circuit.append(gate, circuit.qubits)
    return circuit


def rotation_about(x: Any, y: Any, z: Any) -> QuantumCircuit:
    """Qiskit's RV gate, exp(-i (x X + y Y + z Z) / 2): turn the axis onto Z, rotate, and turn it back."""
    azimuth = _slope_angle(y, x)
    sideways = x * np.cos(azimuth) + y * np.sin(azimuth)
    tilt = _slope_angle(sideways, z)
    circuit = QuantumCircuit(1)
    circuit.rz(-azimuth, 0)
    circuit.ry(-tilt, 0)
    circuit.rz(sideways * np.sin(tilt) + z * np.cos(tilt), 0)
    circuit.ry(tilt, 0)
    circuit.rz(azimuth, 0)
    return circuit


def _slope_angle(rise: Any, run: Any) -> Any:
    """arctan(rise / run), or a right angle for a run of 0. A Qiskit expression has neither `if` nor arctan2."""
    sign = run.sign() if isinstance(run, ParameterExpression) else float(np.sign(run))
    upright = 1 - abs(sign)
    return upright * np.pi / 2 + (1 - upright) * np.arctan(rise / (run + upright))
