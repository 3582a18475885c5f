"""Test rows at each table's own share of fraud, and training rows that are as balanced as Ray's, where they can be."""

import numpy as np
from sklearn.model_selection import train_test_split

from qfraud.core.errors import QfraudError
from qfraud.core.study_data import UNKNOWN, Split
from qfraud.models.common.reduced import balanced_sample
from stages.common.split import save_splits
from stages.fraud_tables.cells import Cell, cells, table_names
from stages.runner.study import Study

TEST_SHARE = 0.25
# Tuning holds out a third of the training rows, and both parts need both classes.
FEWEST_OF_A_CLASS = 12


def main() -> None:
    study = Study("fraud_tables")
    labels = study.labels()
    sizes = save_splits(study, {cell.split: _split(study, cell, labels) for cell in cells(study)}, labels)
    study.finish("split", {cell.split: sizes[cell.split] for cell in cells(study) if cell.draw == 0})


def _split(study: Study, cell: Cell, labels: np.ndarray) -> Split:
    """Within a draw, all sizes have the same test rows."""
    rows = np.flatnonzero(study.features["table_of_row"] == table_names(study).index(cell.table))
    if min(*np.bincount(labels[rows], minlength=2), cell.train_rows // 2) < FEWEST_OF_A_CLASS:
        raise QfraudError(
            f"{cell.table} and each of fraud_tables.train_rows need room for {FEWEST_OF_A_CLASS} distinct rows of "
            "either class."
        )
    rest, test = train_test_split(rows, test_size=TEST_SHARE, random_state=cell.draw, stratify=labels[rows])
    train = rest[balanced_sample(labels[rest] == 1, cell.train_rows, cell.draw)]
    known = np.full(len(labels), UNKNOWN, np.int8)
    known[train] = labels[train]
    return Split(known, train, np.sort(test))
