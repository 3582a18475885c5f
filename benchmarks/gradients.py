"""Loss and gradient of a VQC, beside TensorCircuit-NG with JAX and PennyLane's lightning.qubit."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from qiskit.circuit.library import n_local, zz_feature_map

from benchmarks.measuring import at_least, race, show, timed
from qfraud import Simulator

ROWS = (320, 3200)
# The peers' time grows in step with the rows, so beyond these sizes they run on some and their time is scaled up.
COMPILED_AMPLITUDES, LIGHTNING_ROWS = 320 * 2**12, 8
# Beyond this, one call takes many seconds. We then time our first, which also pays for the encoding.
RACED_AMPLITUDES = 3200 * 2**12
TARGETS = {7: 5, 10: 10, 12: 10}


@dataclass(frozen=True)
class Depth:
    name: str
    layers: int
    entanglement: str
    widths: tuple[int, ...]


SHALLOW = Depth("shallow", layers=2, entanglement="full", widths=(4, 7, 10, 12, 16))
# At 16 qubits, the first comparison of this depth takes more than ten minutes.
DEEP = Depth("deep", layers=8, entanglement="linear", widths=(4, 10))


class Problem:
    """The squared error of the parity, after the ZZ map and layers of RY, RZ and CZ."""

    def __init__(self, qubits, depth):
        feature_map, random = zz_feature_map(qubits), np.random.default_rng(qubits)
        ansatz = n_local(qubits, ["ry", "rz"], "cz", depth.entanglement, reps=depth.layers)
        self.qubits, self.depth = qubits, depth
        self.encoding = Simulator(feature_map, feature_map.parameters)
        self.simulator = Simulator(feature_map.compose(ansatz), feature_map.parameters)
        self.X, self.targets = random.normal(size=(max(ROWS), qubits)), random.choice([-1.0, 1.0], max(ROWS))
        self.weights = random.normal(size=ansatz.num_parameters)
        self._peers = {}

    def ours(self, rows):
        def squared_error(means, part):
            errors = means - self.targets[:rows][part]
            return errors @ errors, 2 * errors

        return partial(self.simulator.objective("Z" * self.qubits, self.X[:rows], squared_error), self.weights)

    def peer(self, build, rows):
        """Compiled, and checked against ours."""
        if (build, rows) not in self._peers:
            states = np.ascontiguousarray(self.encoding.states(self.X[:rows]))
            job = partial(build(self.qubits, self.depth.entanglement, states, self.targets[:rows]), self.weights)
            for theirs, ours in zip(job(), self.ours(rows)()):
                np.testing.assert_allclose(theirs, ours, atol=1e-8)
            self._peers[build, rows] = job
        return self._peers[build, rows]


def measure(problem, rows):
    from benchmarks import gradient_peers as peers

    size = 2**problem.qubits
    compiled_rows = rows if rows * size <= COMPILED_AMPLITUDES else min(ROWS[0], COMPILED_AMPLITUDES // size)
    shares = {"TensorCircuit-NG": compiled_rows / rows, "lightning.qubit": LIGHTNING_ROWS / rows}
    jobs = {
        "TensorCircuit-NG": problem.peer(peers.tensorcircuit, compiled_rows),
        "lightning.qubit": problem.peer(peers.lightning, LIGHTNING_ROWS),
    }
    if rows * size <= RACED_AMPLITUDES:
        times = race(jobs | {"qfraud": problem.ours(rows)}, 5 if rows * size <= COMPILED_AMPLITUDES else 1)
    else:
        times = {name: timed(job)[0] for name, job in (jobs | {"qfraud": problem.ours(rows)}).items()}
    theirs = {name: times[name] / share for name, share in shares.items()}
    row = {"Circuit": problem.depth.name, "Qubits": problem.qubits, "Rows": rows, "qfraud": times["qfraud"], **theirs}
    row["Ratio"] = min(theirs.values()) / times["qfraud"]
    if problem.depth == SHALLOW and rows == ROWS[0] and (target := TARGETS.get(problem.qubits)):
        row["Target"] = at_least(row["Ratio"], target)
    print(*row.values(), flush=True)
    return row


def main():
    problems = (Problem(qubits, depth) for depth in (SHALLOW, DEEP) for qubits in depth.widths)
    table = [measure(problem, rows) for problem in problems for rows in ROWS]
    show("Seconds for the loss and its gradient, and the ratio to the faster peer", table)
    show("The worst ratio", [min(table, key=lambda row: row["Ratio"])])
