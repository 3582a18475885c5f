"""Which columns move a model's scores: for one row, and over a table."""

from collections.abc import Mapping

import numpy as np

from qfraud.core.arrays import blocks
from qfraud.core.columns import FeatureRows
from qfraud.core.progress import progress
from qfraud.storage.saved_model import SavedModel
from qfraud.tables.table import shortened

REASONS = 3
SMALLEST_REASON = 0.005


def reasons(model: SavedModel, X: np.ndarray, categories: Mapping[int, np.ndarray]) -> list[str]:
    """For each row, the columns whose replacement by a typical value lowers the log-odds most.

    `categories` has the cells of those columns as they were written, since X has no code for a new one.
    """
    if model.typical is None:
        return [""] * len(X)
    features, typical = model.detector.features, model.typical
    drops = log_odds_lost(model, X, np.tile(typical, (len(X), 1)))

    def reason(row: int, column: int) -> str:
        feature, written = features[column], categories[column][row] if column in categories else None
        value, usual = shortened(written or feature.shown(X[row, column]), 60), feature.shown(typical[column])
        return f"{feature.name}={value}, typically {shortened(usual, 60)} ({drops[row, column]:+.2f})"

    strongest = np.argsort(-drops, axis=1, kind="stable")[:, :REASONS]
    return [
        "; ".join(reason(row, column) for column in columns if drops[row, column] > SMALLEST_REASON)
        for row, columns in enumerate(strongest)
    ]


def log_odds_lost(model: SavedModel, X: np.ndarray, replacements: np.ndarray) -> np.ndarray:
    """For each cell of X, how far its row's log-odds fall when it alone is replaced."""
    features, width = model.detector.features, X.shape[1]
    drops = np.empty(X.shape)
    for block in progress(blocks(len(X), width**2 // 16), "explaining"):
        rows = X[block]
        altered = np.where(np.eye(width, dtype=bool), replacements[block, None], rows[:, None]).reshape(-1, width)
        before, after = (model.log_odds(FeatureRows(part, features)) for part in (rows, altered))
        drops[block] = before[:, None] - after.reshape(len(rows), width)
    return drops
