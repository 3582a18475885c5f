"""Ray's ansatz sweep, or its control, in which the budget grows with the number of weights."""

from itertools import product

import numpy as np

from qfraud.core.parallel import run_tasks
from qfraud.models.ansatz_sweep import fit_seeds
from qfraud.quantum.circuits.ansatz import ansatz_circuit
from qfraud.quantum.circuits.encodings import encoding_for
from stages.ethereum.sweep import MacroScores, circuit_of, sweep_models
from stages.runner.params import param, seeds
from stages.runner.study import Study


def main(name: str) -> None:
    study, sweep, is_control = Study("ethereum"), param("ansatz.sweep"), name == "ansatz_control"
    arrays, repeats = study.arrays(), seeds("ansatz.control.seeds" if is_control else "seeds")
    models, macro_scores = sweep_models(), MacroScores(study, "main")
    if is_control:
        for model in models:
            qubits = encoding_for(model.feature_map, study.X.shape[1]).qubits
            weights = ansatz_circuit(model.ansatz, qubits, model.layers).num_parameters
            model.set_params(max_iter=param("ansatz.control.evaluations_per_weight") * weights)
    results = run_tasks(fit_seeds, [(model, repeats, *arrays) for model in models], name)
    rows = [
        circuit_of(model) | {"seed": seed} | run.facts | metrics | macro_scores.on_unseen_rows(run)
        for model, runs in zip(models, results)
        for seed, run, metrics in zip(repeats, runs, study.score(runs))
    ]
    study.write_rows(name, rows)
    means = {
        f"{encoding}_{layers}": np.mean(
            [r["macro_f1"] for r in rows if (r["encoding"], r["layers"]) == (encoding, layers)]
        )
        for encoding, layers in product(sweep["encodings"], sweep["layers"])
    }
    study.finish(name, {"fits": len(rows), "macro_f1": means})
