"""Which rows can be tested: whole groups, or the later ones."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.models.common.repeats import class_counts, fold_groups
from qfraud.tables.labelled import LabelledTable

FEWEST_PER_CLASS = 5


@dataclass
class Period:
    train: np.ndarray
    test: np.ndarray


def _require_both_classes(table: LabelledTable) -> None:
    if min(counts := np.bincount(table.is_fraud.astype(int))) < FEWEST_PER_CLASS:
        raise QfraudError(f"Each class needs {FEWEST_PER_CLASS} rows; got {counts[1]} fraud and {counts[0]} others.")


def testable_groups(table: LabelledTable) -> np.ndarray:
    """Rows that share a number stand or fall together, so intervals resample them as one."""
    _require_both_classes(table)
    groups = fold_groups(table.X, table.groups)
    if np.count_nonzero(class_counts(table.is_fraud.astype(int), groups), axis=0).min() < 2:
        alike = "are copies of one row" if table.groups is None else "are in one group"
        raise QfraudError(f"All the rows of one class {alike}, so no model can be tested on another.")
    return groups


def later_rows(table: LabelledTable, times: np.ndarray, folds: int) -> list[Period]:
    """The later half in periods. Rows with one time are never parted."""
    _require_both_classes(table)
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
            parts.append(Period(np.flatnonzero(is_earlier), np.flatnonzero(is_tested)))
    if len({label for part in parts for label in np.unique(table.is_fraud[part.test])}) < 2:
        whose = "" if table.groups is None else " in new groups"
        raise QfraudError(
            f"Validating by time needs {FEWEST_PER_CLASS} early rows of each class, and later ones of both{whose}."
        )
    return parts
