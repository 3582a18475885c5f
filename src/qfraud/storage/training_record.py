"""What `qfraud train` keeps about its table, beside the model."""

from dataclasses import dataclass

import numpy as np

from qfraud.operations.base import require, require_floats


@dataclass
class Measure:
    """A validated metric with its 95% interval, and what guessing would get."""

    value: float
    low: float
    high: float
    chance: float


@dataclass
class Distribution:
    """How many training rows of each class lay in each bin of one column. The last bin is for empty cells."""

    edges: np.ndarray
    fraud: np.ndarray
    others: np.ndarray

    def check(self) -> None:
        require_floats(self.edges, len(self.edges))
        for counts in (self.fraud, self.others):
            require_floats(counts, len(self.edges) + 2)


@dataclass
class TrainingRecord:
    label_column: str
    fraud_labels: list[str]
    rows: int
    fraud_rows: int
    threshold_rule: str
    # Both are empty where validation was skipped.
    validation_method: str
    validation: dict[str, Measure]
    leaks: list[str]
    # These two have an entry for each feature.
    importances: list[float]
    distributions: list[Distribution]

    def check(self, columns: int) -> None:
        require(len(self.importances) == len(self.distributions) == columns, "its record has other columns")
        for distribution in self.distributions:
            distribution.check()
