"""Trainable circuits: Ray's two-local ansatz and the 19 of Sim, Johnson and Aspuru-Guzik (2019)."""

from functools import lru_cache

from qiskit.circuit import ParameterVector, QuantumCircuit
from qiskit.circuit.library import n_local

from qfraud.core.errors import QfraudError, check_count
from qfraud.quantum.simulator import Program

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
SIM_PRELUDES = {10: "ry"}
ANSATZES = ("two_local", *(f"sim{number}" for number in SIM_LAYERS))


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
    circuit, angles = QuantumCircuit(qubits), ParameterVector("θ", 0)
    for step in SIM_PRELUDES.get(number, "").split() + SIM_LAYERS[number].split() * layers:
        gate, _, pattern = step.partition(":")
        for wires in _wires(pattern, qubits):
            if "r" in gate:
                angles.resize(len(angles) + 1)
                getattr(circuit, gate)(angles[-1], *wires)
            else:
                getattr(circuit, gate)(*wires)
    return circuit


def ansatz_circuit(ansatz: str | QuantumCircuit, qubits: int, layers: int) -> QuantumCircuit:
    check_count("layers", layers)
    if isinstance(ansatz, QuantumCircuit):
        if ansatz.num_qubits != qubits:
            raise QfraudError(f"ansatz has {ansatz.num_qubits} qubits and the feature map has {qubits}.")
        return ansatz.remove_final_measurements(inplace=False)
    if ansatz not in ANSATZES:
        raise QfraudError(f"ansatz must be two_local, sim1 to sim19 or a Qiskit circuit; got {ansatz!r}.")
    if ansatz == "two_local":
        return n_local(qubits, ["ry", "rz"], "cz" if qubits > 1 else [], reps=layers)
    return _sim_circuit(int(ansatz.removeprefix("sim")), qubits, layers)


def ansatz_program(ansatz: str | QuantumCircuit, qubits: int, layers: int) -> Program:
    if isinstance(ansatz, str) and isinstance(layers, int):
        return _named_program(ansatz, qubits, layers)
    return Program(ansatz_circuit(ansatz, qubits, layers))


@lru_cache(maxsize=8)
def _named_program(ansatz: str, qubits: int, layers: int) -> Program:
    return Program(ansatz_circuit(ansatz, qubits, layers))
