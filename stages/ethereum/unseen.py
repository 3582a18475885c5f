"""The test rows that a model can't have learned by heart."""

import numpy as np

from qfraud.core.arrays import distinct_rows
from stages.runner.study import Study


def unseen_test_rows(study: Study, split_name: str) -> np.ndarray:
    """Marks the test rows that equal no training row. Of equal test rows of one class, it marks one."""
    split = study.split(split_name)
    _, kind = distinct_rows(study.X[np.concatenate([split.train, split.test])])
    seen, kind = np.split(kind, [len(split.train)])
    _, firsts = np.unique(np.column_stack([kind, study.answers(split_name)]), axis=0, return_index=True)
    return np.isin(np.arange(len(kind)), firsts) & ~np.isin(kind, seen)
