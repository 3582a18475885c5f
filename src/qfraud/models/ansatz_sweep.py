"""The task that Ray's ansatz study repeats."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from qfraud.core.arrays import distinct_rows
from qfraud.evaluation.runs import Run
from qfraud.models.common.base import seeded
from qfraud.models.common.scaling import scaled
from qfraud.quantum.ansatz import ansatz_program
from qfraud.quantum.encodings import encoding_for
from qfraud.quantum.variational import positive_outcomes, reader


def fit_seeds(model: Any, seeds: Sequence[int], X: np.ndarray, y: np.ndarray, test: np.ndarray) -> list[Run]:
    """A VQC at each seed, with the test rows encoded once for all of them."""
    fitted = [seeded(model, seed).fit(X, y) for seed in seeds]
    encoding = encoding_for(model.feature_map, X.shape[1])
    rows, position = distinct_rows(scaled(fitted[0].scaler_, test))
    states = encoding.states(rows)
    program = ansatz_program(model.ansatz, encoding.qubits, model.layers)
    positive = positive_outcomes(model.readout, encoding.qubits)
    return [
        Run(
            2 * reader(program, one.weights_, positive, len(rows))(states)[position] - 1,
            facts={"parameters": len(one.weights_), "evaluations": one.n_iter_, "loss": min(one.loss_curve_)},
        )
        for one in fitted
    ]
