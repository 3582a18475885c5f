"""Estimates from the ansatz sweep. Intervals resample circuits and seeds."""

import numpy as np
import pandas as pd

from qfraud.evaluation.intervals import Estimate, across, correlation, mean_of, resampling_counts
from stages.runner.study import Study

QUANTITIES = {
    "expressibility": "expressibility (−KL)",
    "von_neumann": "von Neumann entanglement",
    "meyer_wallach": "Meyer-Wallach entanglement",
}


class Sweep:
    def __init__(self, study: Study, name: str) -> None:
        circuits = study.rows("circuits").drop(columns=["parameters", "source"])
        # A lower divergence from the Haar distribution is more expressive.
        circuits["expressibility"] = -circuits["kl"]
        self.fits = study.rows(name).merge(circuits, on=["ansatz", "encoding", "layers"])
        self.encodings = list(self.fits["encoding"].unique())
        self.layers = sorted(map(int, self.fits["layers"].unique()))

    def mean_f1(self, encoding: str, layers: int) -> Estimate:
        draws = np.column_stack([estimate.draws for estimate in self._f1_by_circuit(encoding, layers)])
        return Estimate((resampling_counts(draws.shape[1]) * draws).mean(axis=1))

    def pearson(self, encoding: str, quantity: str) -> Estimate:
        """Macro F1 against a property of the circuits, averaged over the numbers of layers."""
        coefficients = []
        for layers in self.layers:
            values = np.array([fits[quantity].iloc[0] for fits in self._fits_by_circuit(encoding, layers)])
            coefficients.append(correlation(values, self._f1_by_circuit(encoding, layers)))
        return across(coefficients, np.mean)

    def _fits_by_circuit(self, encoding: str, layers: int) -> list[pd.DataFrame]:
        chosen = self.fits[(self.fits["encoding"] == encoding) & (self.fits["layers"] == layers)]
        return [fits for _, fits in chosen.groupby("ansatz")]

    def _f1_by_circuit(self, encoding: str, layers: int) -> list[Estimate]:
        circuits = self._fits_by_circuit(encoding, layers)
        return [mean_of(fits["macro_f1"], seed=[place, layers]) for place, fits in enumerate(circuits)]
