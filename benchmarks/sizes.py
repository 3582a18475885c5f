"""Every estimator at the usual size and ten times that, and the circuits from 3 to 14 qubits."""

from functools import partial

import numpy as np

from benchmarks.measuring import show, timed
from qfraud import FraudDetector, QBoostClassifier, QuantumKernelSVC, QuboSVC, VariationalClassifier

CIRCUIT_MODELS = {"QSVM": QuantumKernelSVC(), "VQC": VariationalClassifier(optimizer="cobyla", max_iter=100)}
ESTIMATORS = CIRCUIT_MODELS | {"QuboSVC": QuboSVC(), "QBoost": QBoostClassifier(), "FraudDetector": FraudDetector()}


def fit_and_score(model, scale, columns):
    X = np.random.default_rng(0).normal(size=(11_320 * scale, columns))
    y = X[:, 0] * X[:, 1] + X[:, 2] > 0
    fit, _ = timed(partial(model.fit, X[: 320 * scale], y[: 320 * scale]))
    return f"{fit:.2g} + {timed(partial(model.predict, X[320 * scale :]))[0]:.2g}"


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
