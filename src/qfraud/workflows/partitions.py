"""Which rows train and which are tested: at random, by group, or the later ones."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.models.common.folds import stratified_folds
from qfraud.models.common.repeats import class_counts, fold_groups
from qfraud.tables.labelled import LabelledTable

FEWEST_PER_CLASS = 5


@dataclass
class Fold:
    train: np.ndarray
    test: np.ndarray


@dataclass
class Partition:
    method: str
    folds: list[Fold]
    # Rows that share a number stand or fall together, so intervals resample them as one.
    groups: np.ndarray


def partition(table: LabelledTable, folds: int, seed: int) -> Partition:
    labels = table.is_fraud.astype(int)
    if min(counts := np.bincount(labels)) < FEWEST_PER_CLASS:
        raise QfraudError(f"Each class needs {FEWEST_PER_CLASS} rows; got {counts[1]} fraud and {counts[0]} others.")
    groups = fold_groups(table.X, table.groups)
    if table.times is not None:
        later = _later_rows(table, table.times, folds)
        whose = "" if table.groups is None else " of new groups"
        tested = sum(len(fold.test) for fold in later)
        return Partition(f"the later {tested:,} rows{whose}, each scored from earlier ones", later, groups)
    if np.count_nonzero(class_counts(labels, groups), axis=0).min() < 2:
        alike = "are copies of one row" if table.groups is None else "are in one group"
        raise QfraudError(f"All the rows of one class {alike}, so no model can be tested on another.")
    parts = [Fold(*part) for part in stratified_folds(labels, folds, seed, groups)]
    kept_whole = "" if table.groups is None else " that keep each group whole"
    return Partition(f"{len(parts)} folds{kept_whole}", parts, groups)


def _later_rows(table: LabelledTable, times: np.ndarray, folds: int) -> list[Fold]:
    """The later half in periods. Rows with one time are never parted."""
    starts = np.unique(np.quantile(times, np.linspace(0.5, 1, folds, endpoint=False), method="higher"))
    if times.min() == times.max():
        raise QfraudError("All rows have the same time, so none are later.")
    starts = np.unique(np.maximum(starts, times[times > times.min()].min()))
    parts = []
    for start, end in pairwise([*starts, np.inf]):
        is_earlier, is_tested = times < start, (times >= start) & (times < end)
        if table.groups is not None:
            is_tested &= ~np.isin(table.groups, table.groups[is_earlier])
        can_train = np.bincount(table.is_fraud[is_earlier].astype(int), minlength=2).min() >= FEWEST_PER_CLASS
        if can_train and is_tested.any():
            parts.append(Fold(np.flatnonzero(is_earlier), np.flatnonzero(is_tested)))
    if len({label for fold in parts for label in np.unique(table.is_fraud[fold.test])}) < 2:
        whose = "" if table.groups is None else " in new groups"
        raise QfraudError(
            f"Validating by time needs {FEWEST_PER_CLASS} early rows of each class, and later ones of both{whose}."
        )
    return parts
