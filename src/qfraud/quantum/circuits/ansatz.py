"""Trainable circuits: Ray's two-local ansatz, the same without entanglement, and the 19 of Sim et al. (2019)."""

from collections.abc import Sequence
from typing import Any

from qiskit.circuit import Parameter, ParameterVector, ParameterVectorElement, QuantumCircuit
from qiskit.circuit.library import n_local

from qfraud.core.errors import QfraudError, check_count
from qfraud.quantum.circuits.rewriting import runnable_circuit
from qfraud.quantum.simulation.limits import require_width

# One layer of each circuit, in time order. A step is "gate" on every qubit, or "gate:pattern".
SIM_LAYERS = {
    1: "rx rz",
    2: "rx rz cx:chain",
    3: "rx rz crz:chain",
    4: "rx rz crx:chain",
    5: "rx rz crz:all rx rz",
    6: "rx rz crx:all rx rz",
    7: "rx rz crz:even rx rz crz:odd",
    8: "rx rz crx:even rx rz crx:odd",
    9: "h cz:chain rx",
    10: "cz:chain cz:ends ry",
    11: "ry rz cx:even ry:inner rz:inner cx:odd",
    12: "ry rz cz:even ry:inner rz:inner cz:odd",
    13: "ry crz:ring ry crz:ring_back",
    14: "ry crx:ring ry crx:ring_back",
    15: "ry cx:ring ry cx:ring_back",
    16: "rx rz crz:even crz:odd",
    17: "rx rz crx:even crx:odd",
    18: "rx rz crz:ring",
    19: "rx rz crx:ring",
}
ROTATIONS = ("rx", "ry", "rz", "crx", "crz")
DEFAULT_LAYERS = 2
# What Qiskit's library calls the weights of every ansatz.
WEIGHTS_NAME = "θ"
SIM_PRELUDES = {10: "ry"}
SIM_NUMBERS = {f"sim{number}": number for number in SIM_LAYERS}
ANSATZES = ("two_local", "separable", *SIM_NUMBERS)


def _wires(pattern: str, n: int) -> list[tuple[int, ...]]:
    down = range(n - 1, -1, -1)
    patterns: dict[str, list[tuple[int, ...]]] = {
        "": [(q,) for q in range(n)],
        "inner": [(q,) for q in range(1, n - 1)],
        "chain": [(q, q - 1) for q in down if q],
        "even": [(q + 1, q) for q in range(0, n - 1, 2)],
        "odd": [(q + 1, q) for q in range(1, n - 1, 2)],
        "all": [(control, target) for control in down for target in down],
        "ends": [(n - 1, 0)],
        "ring": [(q, (q + 1) % n) for q in down],
        "ring_back": [(q, (q - 1) % n) for q in (n - 1, *range(n - 1))],
    }
    return [wires for wires in patterns[pattern] if len(set(wires)) == len(wires)]


def _sim_circuit(number: int, qubits: int, layers: int) -> QuantumCircuit:
    circuit, angles = QuantumCircuit(qubits), ParameterVector(WEIGHTS_NAME, 0)
    for step in SIM_PRELUDES.get(number, "").split() + SIM_LAYERS[number].split() * layers:
        gate, _, pattern = step.partition(":")
        for wires in _wires(pattern, qubits):
            if gate in ROTATIONS:
                angles.resize(len(angles) + 1)
                getattr(circuit, gate)(angles[-1], *wires)
            else:
                getattr(circuit, gate)(*wires)
    return circuit


def check_own_ansatz(ansatz: str | QuantumCircuit, layers: int | str, data_parameters: Sequence[Parameter]) -> None:
    """Refuse what a user's circuit would silently ignore or misuse."""
    if not isinstance(ansatz, QuantumCircuit):
        return
    if layers not in ("auto", 1):
        raise QfraudError(f"layers={layers!r} repeats a named ansatz only. Build the repetitions into the circuit.")
    # Each call of zz_feature_map makes new parameters with the same names, so names count too.
    data_names = {parameter.name for parameter in data_parameters if not _has_weights_name(parameter)}
    for parameter in ansatz.parameters:
        if parameter in data_parameters or parameter.name in data_names:
            raise QfraudError(
                f"ansatz holds the feature map's parameter {parameter.name}, which would be trained as a weight. "
                "Move its gates to feature_map, or rename it if it is a weight."
            )


def _has_weights_name(parameter: Parameter) -> bool:
    return isinstance(parameter, ParameterVectorElement) and parameter.vector.name == WEIGHTS_NAME


def ansatz_circuit(ansatz: str | QuantumCircuit, qubits: int, layers: Any) -> QuantumCircuit:
    layers = DEFAULT_LAYERS if layers == "auto" else layers
    check_count("layers", layers)
    if isinstance(ansatz, QuantumCircuit):
        if ansatz.num_qubits != qubits:
            raise QfraudError(f"ansatz has {ansatz.num_qubits} qubits and the feature map has {qubits}.")
        return runnable_circuit(ansatz)
    if ansatz not in ANSATZES:
        raise QfraudError(f"ansatz must be two_local, separable, sim1 to sim19 or a Qiskit circuit; got {ansatz!r}.")
    if ansatz not in ("separable", "sim1"):
        require_width(qubits, 'Use fewer columns, or ansatz="separable".')
    if ansatz == "separable" or (ansatz == "two_local" and qubits == 1):
        return n_local(qubits, ["ry", "rz"], [], reps=layers)
    if ansatz == "two_local":
        return n_local(qubits, ["ry", "rz"], "cz", reps=layers)
    return _sim_circuit(SIM_NUMBERS[ansatz], qubits, layers)
