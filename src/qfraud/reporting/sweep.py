"""Estimates from the ansatz sweep. Intervals resample circuits and seeds."""

import numpy as np

from qfraud.evaluation.intervals import Estimate, across, correlation, mean_of, resampling_counts
from qfraud.reporting.results import Results


class Sweep:
    def __init__(self, results: Results, name: str) -> None:
        circuits = results.rows("circuits").drop(columns=["parameters", "source"])
        # A lower divergence from the Haar distribution is more expressive.
        circuits["expressibility"] = -circuits["kl"]
        self.fits = results.rows(name).merge(circuits, on=["ansatz", "encoding", "layers"])
        self.encodings = list(self.fits["encoding"].unique())
        self.layers = sorted(self.fits["layers"].unique())

    def _circuits(self, encoding: str, layers: int) -> list:
        chosen = self.fits[(self.fits["encoding"] == encoding) & (self.fits["layers"] == layers)]
        return [seeds for _, seeds in chosen.groupby("ansatz")]

    def _f1(self, encoding: str, layers: int) -> list[Estimate]:
        circuits = self._circuits(encoding, layers)
        return [mean_of(seeds["macro_f1"], [place, layers]) for place, seeds in enumerate(circuits)]

    def mean_f1(self, encoding: str, layers: int) -> Estimate:
        draws = np.column_stack([estimate.draws for estimate in self._f1(encoding, layers)])
        return Estimate((resampling_counts(draws.shape[1]) * draws).mean(axis=1))

    def pearson(self, encoding: str, quantity: str) -> Estimate:
        """Macro F1 against a property of the circuits, averaged over the numbers of layers."""
        return across(
            [
                correlation(np.array([c[quantity].iloc[0] for c in self._circuits(encoding, n)]), self._f1(encoding, n))
                for n in self.layers
            ],
            np.mean,
        )
