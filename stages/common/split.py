"""Storing a study's splits, with their test labels aside."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from qfraud.core.study_data import Split
from stages.runner.study import Study


def save_splits(study: Study, splits: Mapping[str, Split], labels: np.ndarray) -> dict[str, Any]:
    """Returns the size of each class in each part of each split."""
    sizes = {}
    for name, split in splits.items():
        study.save_split(name, split, labels)
        parts = {"train": split.train, "validation": split.validation, "test": split.test}
        sizes[name] = {part: _class_sizes(labels[rows]) for part, rows in parts.items() if len(rows)}
    return sizes


def _class_sizes(labels: np.ndarray) -> dict[str, int]:
    return {"fraud": int((labels == 1).sum()), "others": int((labels == 0).sum())}
