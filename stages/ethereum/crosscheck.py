"""Our kernels and VQC outputs beside qiskit-machine-learning's, on a few training rows."""

import numpy as np
from qiskit.circuit import QuantumCircuit
from qiskit.circuit.library import n_local, z_feature_map, zz_feature_map
from qiskit_machine_learning.circuit.library import raw_feature_vector
from qiskit_machine_learning.kernels import FidelityStatevectorKernel
from qiskit_machine_learning.neural_networks import SamplerQNN
from qiskit_machine_learning.primitives import QMLSampler

from qfraud.core.errors import QfraudError
from qfraud.models.vqc import VariationalClassifier
from qfraud.quantum.kernels.fidelity import QuantumKernel
from stages.runner.params import param
from stages.runner.study import Study


def main() -> None:
    study, settings = Study("ethereum"), param("crosscheck")
    X, y, _ = study.arrays()
    # raw_feature_vector is undefined on a row of zeros.
    usable = X[X.any(axis=1)]
    rows = usable[np.linspace(0, len(usable) - 1, settings["rows"]).astype(int)]
    padded = np.pad(rows, [(0, 0), (0, 2 ** max(1, (X.shape[1] - 1).bit_length()) - X.shape[1])])
    theirs = {
        "z": (z_feature_map(X.shape[1]), rows),
        "zz": (zz_feature_map(X.shape[1]), rows),
        "amplitude": (raw_feature_vector(padded.shape[1]), padded),
    }
    table = []
    for name, (circuit, inputs) in theirs.items():
        vqc = VariationalClassifier(name, scaling=None, optimizer="cobyla", max_iter=20, random_state=0).fit(X, y)
        outputs = {
            "kernel": (
                QuantumKernel(name).evaluate(rows)[0],
                FidelityStatevectorKernel(feature_map=circuit).evaluate(inputs)[0],
            ),
            "vqc": (vqc.predict_proba(rows)[:, 1], _odd_parity(circuit, inputs, vqc.weights_)),
        }
        for kind, (ours, reference) in outputs.items():
            if (difference := np.abs(ours - reference).max()) > settings["tolerance"]:
                raise QfraudError(f"The {name} {kind} differs from qiskit-machine-learning's by {difference:.2g}.")
            table += [{"output": kind, "encoding": name, "qfraud": a, "qiskit": b} for a, b in zip(ours, reference)]
    study.write_rows("crosscheck", table)
    study.finish("crosscheck", {"values_compared": len(table), "all_within": str(settings["tolerance"])})


def _odd_parity(feature_map: QuantumCircuit, inputs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    ansatz = n_local(feature_map.num_qubits, ["ry", "rz"], "cz", reps=2)
    network = SamplerQNN(
        circuit=feature_map.compose(ansatz),
        input_params=feature_map.parameters,
        weight_params=ansatz.parameters,
        sampler=QMLSampler(shots=None),
        interpret=lambda outcome: outcome.bit_count() % 2,
        output_shape=2,
    )
    return network.forward(inputs, weights)[:, 1]
