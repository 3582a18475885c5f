"""Estimates from an ansatz sweep. Intervals resample the circuits, and each one's draws or seeds."""

from functools import cache

import numpy as np
import pandas as pd

from qfraud.evaluation.intervals import Estimate, across, correlation, mean_of, resampling_counts
from stages.ethereum.readings.plan import Splits, Version
from stages.ethereum.report.readings import UNSEEN_ROWS, splits_of, version_of
from stages.ethereum.sweep import MACRO
from stages.report.readings import Reading
from stages.runner.study import Study

QUANTITIES = {
    "expressibility": "expressibility (−KL)",
    "von_neumann": "von Neumann entanglement",
    "meyer_wallach": "Meyer-Wallach entanglement",
}


class Sweep:
    def __init__(self, study: Study, fits: pd.DataFrame) -> None:
        circuits = study.rows("circuits").drop(columns=["parameters", "source"])
        # A lower divergence from the Haar distribution is more expressive.
        circuits["expressibility"] = -circuits["kl"]
        self.fits = fits.merge(circuits, on=["ansatz", "encoding", "layers"])
        self.encodings = list(self.fits["encoding"].unique())
        self.layers = sorted(map(int, self.fits["layers"].unique()))
        self._by_circuit = cache(self._resample_runs)

    def values(self, encoding: str, layers: int, quantity: str) -> np.ndarray:
        """A property of each circuit."""
        return self._fits_of(encoding, layers).groupby("ansatz")[quantity].first().to_numpy()

    def mean(self, encoding: str, layers: int, metric: str = "macro_f1", only: np.ndarray | None = None) -> Estimate:
        """Over the circuits, or those that `only` marks."""
        draws = np.column_stack([estimate.draws for estimate in self._by_circuit(encoding, layers, metric)])
        draws = draws if only is None else draws[:, only]
        return Estimate((resampling_counts(draws.shape[1]) * draws).mean(axis=1))

    def pearson(self, encoding: str, quantity: str, metric: str = "macro_f1") -> Estimate:
        """A metric against a property of the circuits, averaged over the numbers of layers."""
        coefficients = [
            correlation(self.values(encoding, layers, quantity), self._by_circuit(encoding, layers, metric))
            for layers in self.layers
        ]
        return across(coefficients, np.mean)

    def _fits_of(self, encoding: str, layers: int) -> pd.DataFrame:
        return self.fits[(self.fits["encoding"] == encoding) & (self.fits["layers"] == layers)]

    def _resample_runs(self, encoding: str, layers: int, metric: str) -> list[Estimate]:
        circuits = self._fits_of(encoding, layers).groupby("ansatz")[metric]
        return [mean_of(runs, seed=(place, layers)) for place, (_, runs) in enumerate(circuits)]


@cache
def stored_sweep(study: Study, name: str) -> Sweep:
    return Sweep(study, study.rows(name))


@cache
def sweep_under(study: Study, reading: Reading) -> Sweep:
    version, splits = version_of(reading), splits_of(reading)
    if (version, splits) == (Version.AS_SET, Splits.MAIN):
        fits = study.rows("ansatz")
    else:
        fits = study.rows("readings_ansatz")
        fits = fits[(fits["version"] == version) & (fits["splits"] == splits)]
    if UNSEEN_ROWS in reading:
        fits = fits.assign(**{metric: fits[f"unseen_{metric}"] for metric in MACRO})
    return Sweep(study, fits)
