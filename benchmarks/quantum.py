"""QSVM and VQC at the paper's size (fit 320 rows, score 11,000), beside the peers."""

from functools import partial

import numpy as np

from benchmarks.measuring import against, in_new_process, race, show, timed
from qfraud import QuantumKernelSVC, VariationalClassifier
from qfraud.datasets.ethereum import read_ray_arrays
from qfraud.datasets.sources import RAY_ARRAYS, obtain_folder

MODELS = {
    "qsvm": QuantumKernelSVC(scaling=None),
    "vqc": VariationalClassifier(scaling=None, optimizer="cobyla", max_iter=100, random_state=0),
}


def ours(name, X, y, test):
    return MODELS[name].fit(X, y).decision_function(test)


def distinct_rows(count):
    X = np.random.default_rng(0).lognormal(size=(count, 7))
    return X, (X[:, 0] > 1).astype(int)


def score_a_million(name):
    X, y = distinct_rows(10**6)
    ours(name, X[:320], y[:320], X)


def fit_20000(name):
    MODELS[name].fit(*distinct_rows(20_000))


def main():
    from benchmarks import quantum_peers as peers

    data = read_ray_arrays(obtain_folder(RAY_ARRAYS))
    X, y = distinct_rows(11_320)
    inputs = {
        "Ray's rows": (data.X[:320], data.labels[:320], data.X[960:]),
        "distinct rows": (X[:320], y[:320], X[320:]),
    }
    for title, rows in inputs.items():
        is_paper = title == "Ray's rows"
        expected = ours("qsvm", *rows)
        jobs = {"PennyLane, broadcast states": peers.qsvm_pennylane, "PennyLane with JAX": peers.qsvm_pennylane_jax}
        times = race({"ours": partial(ours, "qsvm", *rows)} | {n: partial(job, *rows) for n, job in jobs.items()}, 3)
        slow = {"sQUlearn with Qulacs": peers.qsvm_squlearn, "qiskit-machine-learning": peers.qsvm_qiskit}
        for name, job in (jobs | (slow if is_paper else {})).items():
            seconds, scores = timed(partial(job, *rows))
            times.setdefault(name, seconds)
            # The SVM solver stops at a tolerance of 0.001.
            np.testing.assert_allclose(scores, expected, atol=5e-3, err_msg=name)
        targets = {"qiskit-machine-learning": 150} if is_paper else {"PennyLane with JAX": 20}
        show(f"QSVM, {title}", against(times.pop("ours"), times, targets))

        start = np.random.default_rng(0).uniform(size=42)
        jobs = {"PennyLane with JAX": peers.vqc_pennylane_jax, "JAX, states encoded once": peers.vqc_pre_encoded}
        times = race(
            {"ours": partial(ours, "vqc", *rows)} | {n: partial(job, *rows, start) for n, job in jobs.items()}, 3
        )
        expected, weights = MODELS["vqc"].predict_proba(rows[0])[:, 1], MODELS["vqc"].weights_
        np.testing.assert_allclose(peers.jitted_parity(rows[0], weights), expected, atol=1e-5)
        np.testing.assert_allclose(peers.parity_by_gates(peers.jitted_states(rows[0]), weights), expected, atol=1e-5)
        show(f"VQC, {title}", against(times.pop("ours"), times, {"PennyLane with JAX": 20}))

    jobs = [(job, name) for job in (score_a_million, fit_20000) for name in MODELS]
    costs = [(f"{name}: {job.__name__}", *in_new_process(job, name)) for job, name in jobs]
    show("Memory, with imports", [dict(zip(("Job", "Seconds", "Peak GB"), cost)) for cost in costs])
