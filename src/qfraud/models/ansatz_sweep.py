"""The task that Ray's ansatz study repeats."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from qfraud.core.arrays import distinct_rows
from qfraud.evaluation.runs import Run
from qfraud.models.common.base import seeded
from qfraud.models.common.scaling import scaled


def fit_seeds(model: Any, seeds: Sequence[int], X: np.ndarray, y: np.ndarray, test: np.ndarray) -> list[Run]:
    """A VQC at each seed, with the test rows encoded once for all of them."""
    fitted = [seeded(model, seed).fit(X, y) for seed in seeds]
    rows, position = distinct_rows(scaled(fitted[0].scaler_, test))
    circuit = fitted[0].circuit(X.shape[1])
    batch = circuit.batch(rows, keep=True)
    return [
        Run(
            one.trained_.odds(circuit.means(batch, one.trained_.weights))[position],
            facts={"parameters": len(one.weights_), "evaluations": one.n_iter_, "loss": min(one.loss_curve_)},
        )
        for one in fitted
    ]
