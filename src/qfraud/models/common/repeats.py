"""Rows that repeat, and folds that keep them together."""

from math import prod

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from qfraud.core.arrays import distinct_rows

# A table of a few flags: its columns allow at most this many different rows, with this many rows to each.
FEW_PATTERNS = 64
ROWS_PER_PATTERN = 10


def repeat_groups(X: np.ndarray) -> np.ndarray:
    """A number for each row, from 0 up, which copies of a row share.

    In a table of a few flags, rows are equal by necessity and are no copies. New rows will show the same
    patterns, so holding a whole pattern out would measure a task that the model never has.
    """
    # Adding zero turns -0.0 into 0.0.
    rows, groups = distinct_rows(np.asarray(X, float) + 0.0)
    if len(rows) <= FEW_PATTERNS:
        patterns = prod(len(np.unique(column)) for column in rows.T)
        if patterns <= min(FEW_PATTERNS, len(X) / ROWS_PER_PATTERN):
            return np.arange(len(X))
    return groups


def fold_groups(X: np.ndarray, given: np.ndarray | None) -> np.ndarray:
    """A number for each row, from 0 up, which it shares with its copies and with the rest of its `given` group."""
    copies = repeat_groups(X)
    if given is None:
        return copies
    own = np.unique(given, return_inverse=True)[1]
    size = copies.max() + own.max() + 2
    links = coo_array((np.ones(len(X)), (own, own.max() + 1 + copies)), shape=(size, size))
    joined = connected_components(links, directed=False)[1][own]
    # Where look-alike rows chain most groups into one, nothing would be left to test on.
    return own if np.bincount(joined).max() > max(len(X) / 4, np.bincount(own).max()) else joined


def class_counts(labels: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each group's number of rows with the label 0, and with the label 1."""
    return np.column_stack([np.bincount(groups, np.where(labels == label, 1, 0)) for label in (0, 1)])


def deal_groups(counts: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """Each group's fold. From the largest down, a group joins the fold that has the least of its classes.

    scikit-learn's StratifiedGroupKFold takes a Python step for each group and fold. Here all groups with
    the same counts are dealt in one step.
    """
    generator = np.random.default_rng(seed)
    shares = counts / counts.sum(axis=0)
    kinds, kind_of_group = distinct_rows(shares)
    fold_of_group, filled = np.empty(len(counts), int), np.zeros((folds, 2))
    for kind in np.argsort(-kinds.sum(axis=1), kind="stable"):
        share, members = kinds[kind], generator.permutation(np.flatnonzero(kind_of_group == kind))
        # How full each fold would be, in this kind's classes, after taking 0, 1, 2... of its groups.
        fullness = filled @ share + np.arange(len(members))[:, None] * (share @ share)
        chosen = np.argsort(fullness, axis=None, kind="stable")[: len(members)] % folds
        fold_of_group[members] = chosen
        filled += np.outer(np.bincount(chosen, minlength=folds), share)
    for own, other in (counts.T, counts.T[::-1]):
        _spread_over_two_folds(fold_of_group, own, other, folds)
    return fold_of_group


def _spread_over_two_folds(fold_of_group: np.ndarray, own: np.ndarray, other: np.ndarray, folds: int) -> None:
    """A class that lies in one fold would be missing from that fold's training rows."""
    holders = np.flatnonzero(own)
    if len(np.unique(fold_of_group[holders])) == 1:
        moved = holders[other[holders].argmin()]
        fold_of_group[moved] = (fold_of_group[moved] + 1) % folds
