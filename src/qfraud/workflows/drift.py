"""Whether a table's columns lie far from those that a model was trained on."""

import numpy as np

from qfraud.core.columns import Feature, Kind
from qfraud.storage.training_record import Distribution
from qfraud.tables.table import shortened
from qfraud.workflows.listing import first_few

BINS = 10
COMMON_CATEGORIES = 20
# In the population stability index. A normal column that moves by 0.75 of its standard deviation reaches it.
FAR = 0.5
NAMED = 8
COUNTED_PER_BATCH = 4000


def distribution_of(values: np.ndarray, feature: Feature, is_fraud: np.ndarray) -> Distribution:
    filled = values[~np.isnan(values)]
    if feature.holds == Kind.CATEGORY:
        codes, counts = np.unique(filled, return_counts=True)
        # The first code's edge parts the known categories from new ones.
        marks = np.append(codes[np.argsort(-counts, kind="stable")[:COMMON_CATEGORIES]], 0)
    else:
        marks = np.quantile(filled if len(filled) else [0], np.linspace(0, 1, BINS + 1), method="lower")
    # Each mark is a bin of its own, as a column may be mostly one value.
    edges = np.unique([marks, np.nextafter(marks, np.finfo(float).max)])
    return Distribution(edges, _bin_counts(values[is_fraud], edges), _bin_counts(values[~is_fraud], edges))


def _bin_counts(values: np.ndarray, edges: np.ndarray) -> np.ndarray:
    bins = np.where(np.isnan(values), len(edges) + 1, np.searchsorted(edges, values, side="right"))
    return np.bincount(bins, minlength=len(edges) + 2).astype(float)


class Drift:
    """Counts a sample of a table's rows as they stream past. Dates are meant to move on, and don't count."""

    def __init__(self, features: list[Feature], trained: list[Distribution]) -> None:
        self._features, self._trained = features, trained
        self._counts = {
            column: np.zeros(len(distribution.others))
            for column, distribution in enumerate(trained)
            if features[column].holds != Kind.DATE
        }

    def add(self, X: np.ndarray) -> None:
        X = X[:: max(1, len(X) // COUNTED_PER_BATCH)]
        for column, counts in self._counts.items():
            counts += _bin_counts(X[:, column], self._trained[column].edges)

    def notes(self) -> list[str]:
        distances = {column: _distance(counts, self._trained[column]) for column, counts in self._counts.items()}
        far = sorted((column for column in distances if distances[column] > FAR), key=lambda c: -distances[c])
        if not far:
            return []
        named = first_few([self._described(column) for column in far], NAMED)
        return [f"Warning: these columns have drifted far from the training table, so scores may mislead: {named}."]

    def _described(self, column: int) -> str:
        feature, counts = self._features[column], self._counts[column]
        name, shares = shortened(feature.name, 60), counts / counts.sum()
        if shares[-1] > 0.25:
            return f"{name} ({shares[-1]:.0%} empty)"
        return f"{name} ({shares[0]:.0%} new values)" if feature.holds == Kind.CATEGORY and shares[0] > 0.1 else name


def _distance(counts: np.ndarray, trained: Distribution) -> float:
    """Less what luck would give so few rows. A table with less fraud than the training one has not drifted."""
    if not counts.any():
        return 0
    everything = trained.fraud + trained.others
    luck = 3 * np.count_nonzero(everything) * (1 / counts.sum() + 1 / trained.others.sum())
    mixtures = [trained.others + share * trained.fraud for share in (0, 0.25, 0.5, 1)]
    return min(_stability_index(counts, mixture) for mixture in mixtures) - luck


def _stability_index(first: np.ndarray, second: np.ndarray) -> float:
    # Without a floor, one row in a bin that was empty would be infinitely far.
    ours, theirs = (np.maximum(counts / counts.sum(), 0.005) for counts in (first, second))
    return float((ours - theirs) @ np.log(ours / theirs))
