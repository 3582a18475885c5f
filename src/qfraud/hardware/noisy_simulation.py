"""The exact outcome probabilities of a device's circuit under Aer's model of its noise, for many rows at once.

A mixed state is held as its mean for each Pauli string. A noisy gate is then a real matrix, and all that happens to two
qubits before either meets a third is one 16 by 16 matrix. Aer would take each gate and each row in turn.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from qiskit.circuit import CircuitInstruction, QuantumCircuit
from qiskit.quantum_info import PTM
from qiskit.transpiler import Target

from qfraud.core.arrays import blocks
from qfraud.core.errors import needs_extra
from qfraud.core.progress import progress
from qfraud.quantum.simulation.angles import AngleTable
from qfraud.quantum.simulation.parts import qubits_of

with needs_extra("ibm"):
    from qiskit_aer.noise.device import basic_device_gate_errors, basic_device_readout_errors

# A state has 4**qubits numbers. Beyond this, Aer's sampling of pure states is quicker.
MOST_QUBITS = 10
FIXED_GATES = ("id", "x", "sx", "cx", "cz", "ecr")
# The matrices of so many rows are made at a time.
BOUND_ROWS = 256
# The means of I, X, Y and Z in |0>, and from those means the probabilities of 0 and 1.
ZERO = np.array([1.0, 0, 0, 1])
TO_OUTCOMES = np.array([[0.5, 0, 0, 0.5], [0.5, 0, 0, -0.5]])


@dataclass
class _Block:
    """The first of the `qubits` has the higher place in `matrices`, which hold one for each row or one for all."""

    qubits: list[int]
    matrices: np.ndarray


class DeviceNoise:
    """The errors are those of Aer's `NoiseModel.from_backend`, for a backend with this target."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._gates: dict[tuple[Any, ...], np.ndarray] = {}
        readout = basic_device_readout_errors(target=target)
        self._confusions = {qubit: error.probabilities.T for (qubit,), error in readout}

    def takes(self, circuit: QuantumCircuit) -> bool:
        """It has to be transpiled, with its measurements at the end."""
        qubits = {qubit for step in _steps(circuit) for qubit in step.qubits}
        return len(qubits) <= MOST_QUBITS and set(circuit.count_ops()) <= {*FIXED_GATES, "rz", "measure", "barrier"}

    def distributions(self, circuit: QuantumCircuit, values: np.ndarray) -> np.ndarray:
        """For each row of `values`, the probability of each reading of the classical bits."""
        measured = {circuit.find_bit(step.clbits[0]).index: step for step in circuit.data if step.name == "measure"}
        read = [qubits_of(circuit, measured[bit])[0] for bit in sorted(measured, reverse=True)]
        active = sorted({qubit for step in _steps(circuit) for qubit in qubits_of(circuit, step)})
        shares = []
        for start in progress(range(0, len(values), BOUND_ROWS), "simulating noise"):
            rows = values[start : start + BOUND_ROWS]
            fused = self._fused(circuit, rows)
            for part in blocks(len(rows), 4 ** len(active)):
                shares.append(self._outcomes(_evolve(fused, active, part, len(rows[part])), active, read))
        return np.vstack(shares).clip(0)

    def _fused(self, circuit: QuantumCircuit, values: np.ndarray) -> list[_Block]:
        fused: list[_Block] = []
        # A gate joins the last block of its qubits, if that is one and the same.
        latest: dict[int, _Block] = {}
        for gate in self._each_gate(circuit, values):
            block = latest.get(gate.qubits[0])
            if block is None or any(latest.get(qubit) is not block for qubit in gate.qubits):
                block = _Block(gate.qubits, np.eye(4 ** len(gate.qubits))[None])
                fused.append(block)
                latest |= dict.fromkeys(gate.qubits, block)
            block.matrices = _followed_by(block, gate)
        return fused

    def _each_gate(self, circuit: QuantumCircuit, values: np.ndarray) -> Iterator[_Block]:
        gates = [step for step in _steps(circuit) if step.name != "measure"]
        table = AngleTable(list(circuit.parameters))
        places = {turn: table.index(step.params[0]) for turn, step in enumerate(gates) if step.is_parameterized()}
        angles = table.evaluate(values)
        for turn, step in enumerate(gates):
            qubits = qubits_of(circuit, step)
            matrices = self._with_error(step, qubits)
            if step.name == "rz":
                matrices = matrices @ _z_rotations(
                    angles[places[turn]] if turn in places else np.array(step.params, float)
                )
            yield _Block(qubits[::-1], matrices)

    def _with_error(self, step: CircuitInstruction, qubits: list[int]) -> np.ndarray:
        """Of an RZ, only the error."""
        key = (step.name, *qubits)
        if key not in self._gates:
            # Aer takes seconds to work out the errors of a whole device.
            alone = Target(num_qubits=self._target.num_qubits, qubit_properties=self._target.qubit_properties)
            facts = {tuple(qubits): self._target[step.name].get(tuple(qubits))}
            alone.add_instruction(self._target.operation_from_name(step.name), facts)
            matrix = np.eye(4) if step.name == "rz" else PTM(step.operation).data.real
            for _, _, error in basic_device_gate_errors(target=alone):
                matrix = PTM(error.to_quantumchannel()).data.real @ matrix
            self._gates[key] = matrix[None]
        return self._gates[key]

    def _outcomes(self, means: np.ndarray, active: list[int], read: list[int]) -> np.ndarray:
        """A qubit that isn't read is traced out, which leaves the strings that have I on it."""
        shares = np.moveaxis(means, [1 + active.index(qubit) for qubit in read], range(1, 1 + len(read)))
        shares = shares.reshape(len(means), 4 ** len(read), -1)[:, :, 0]
        for done, qubit in enumerate(read):
            reading = self._confusions.get(qubit, np.eye(2)) @ TO_OUTCOMES
            shares = reading @ shares.reshape(len(means) * 2**done, 4, -1)
        return shares.reshape(len(means), -1)


def _steps(circuit: QuantumCircuit) -> list[CircuitInstruction]:
    return [step for step in circuit.data if step.name != "barrier"]


def _z_rotations(angles: np.ndarray) -> np.ndarray:
    """One for all rows where they have the same angle, as a trained weight's gates do."""
    angles = angles[:1] if (angles == angles[0]).all() else angles
    matrices = np.tile(np.eye(4), (len(angles), 1, 1))
    matrices[:, 1, 1] = matrices[:, 2, 2] = np.cos(angles)
    matrices[:, 2, 1], matrices[:, 1, 2] = np.sin(angles), -np.sin(angles)
    return matrices


def _followed_by(block: _Block, gate: _Block) -> np.ndarray:
    size = 4 ** len(block.qubits)
    tensor = block.matrices.reshape(-1, *[4] * len(block.qubits), size)
    return _applied(gate.matrices, tensor, [1 + block.qubits.index(qubit) for qubit in gate.qubits]).reshape(
        -1, size, size
    )


def _applied(matrices: np.ndarray, tensor: np.ndarray, axes: list[int]) -> np.ndarray:
    """Both have a first axis for the rows."""
    front = range(1, 1 + len(axes))
    moved = np.moveaxis(tensor, axes, front)
    product = matrices @ moved.reshape(len(moved), matrices.shape[-1], -1)
    return np.moveaxis(product.reshape(-1, *moved.shape[1:]), front, axes)


def _evolve(fused: list[_Block], active: list[int], rows: slice, count: int) -> np.ndarray:
    """The means for these rows, with an axis for each of the `active` qubits."""
    means = np.ones(count)
    for _ in active:
        means = np.multiply.outer(means, ZERO)
    for block in fused:
        matrices = block.matrices if len(block.matrices) == 1 else block.matrices[rows]
        means = _applied(matrices, means, [1 + active.index(qubit) for qubit in block.qubits])
    return means
