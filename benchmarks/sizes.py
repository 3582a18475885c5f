"""Every estimator and command at the usual size and ten times that, and the circuits from 3 to 14 qubits."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measuring import show, timed
from qfraud import FraudDetector, QBoostClassifier, QuantumKernelSVC, QuboSVC, VariationalClassifier
from qfraud.datasets.synthetic import generate_network, write_labels, write_transactions

CIRCUIT_MODELS = {"QSVM": QuantumKernelSVC(), "VQC": VariationalClassifier(optimizer="cobyla", max_iter=100)}
ESTIMATORS = CIRCUIT_MODELS | {"QuboSVC": QuboSVC(), "QBoost": QBoostClassifier(), "FraudDetector": FraudDetector()}


def fit_and_score(model, scale, columns):
    X = np.random.default_rng(0).normal(size=(11_320 * scale, columns))
    y = X[:, 0] * X[:, 1] + X[:, 2] > 0
    fit, _ = timed(partial(model.fit, X[: 320 * scale], y[: 320 * scale]))
    return f"{fit:.2g} + {timed(partial(model.predict, X[320 * scale :]))[0]:.2g}"


def commands(accounts):
    lines = {
        "--help": "--help",
        "features": "features transactions.csv --labels labels.csv -o accounts.csv",
        "train": "train accounts.csv --label label -o model",
        "score": "score model accounts.csv -o scores.csv",
        "score --top 100": "score model accounts.csv --top 100 -o top.csv",
        "compare": "compare accounts.csv --label label -o report",
    }
    with TemporaryDirectory() as folder:
        network = generate_network(accounts, int(4.5 * accounts), 0.02)
        write_transactions(network, Path(folder, "transactions.csv"))
        write_labels(network, Path(folder, "labels.csv"))
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
        return {
            name: timed(partial(run, [sys.executable, "-m", "qfraud", *line.split()]))[0]
            for name, line in lines.items()
        }


def main():
    for model in ESTIMATORS.values():
        fit_and_score(model, 1, 7)
    show(
        "Fit + score, seconds, on 7 columns",
        [
            {"Model": name, "320 + 11,000 rows": fit_and_score(model, 1, 7), "Ten times": fit_and_score(model, 10, 7)}
            for name, model in ESTIMATORS.items()
        ],
    )
    show(
        "Fit + score, seconds, on 320 + 11,000 rows",
        [
            {"Qubits": qubits} | {name: fit_and_score(model, 1, qubits) for name, model in CIRCUIT_MODELS.items()}
            for qubits in (3, 7, 10, 12, 14)
        ],
    )
    show("Commands, seconds", [{"Accounts": accounts} | commands(accounts) for accounts in (10_000, 100_000)])
