"""Operations that turn categories, dates and empty cells into finite numbers.

Each column keeps its place, and what more is made of it goes after the last one.
"""

from dataclasses import dataclass

import numpy as np

from qfraud.core.columns import UNSEEN
from qfraud.operations.base import Transform, require_floats, require_indices

# 1 January 1970 was a Thursday.
FIRST_WEEKDAY = 3


@dataclass
class FillEmpty(Transform):
    values: np.ndarray

    def __call__(self, X: np.ndarray) -> np.ndarray:
        is_empty = np.isnan(X)
        return np.where(is_empty, self.values, X) if is_empty.any() else X

    def check(self, columns: int) -> int:
        require_floats(self.values, columns)
        return columns


@dataclass
class Categories:
    """One column's categories. `values` has a number for new ones, then for each code, then for an empty cell."""

    column: int
    values: np.ndarray
    # The places in `values` that get a column of 0 and 1.
    marked: list[int]
    keeps_order: bool

    def places(self, X: np.ndarray) -> np.ndarray:
        codes, empty = X[:, self.column], len(self.values) - 1
        places = np.where((codes >= 0) & (codes - UNSEEN < empty), codes - UNSEEN, 0)
        return np.where(np.isnan(codes), empty, places).astype(int)


@dataclass
class Encode(Transform):
    """The result has NaN only in the columns of numbers and dates that had it, and in the parts of those dates."""

    categories: list[Categories]
    # The columns that get a mark for being empty.
    sometimes_empty: list[int]
    # The columns that get their parts, and the days between each two of them.
    dates: list[int]

    def __call__(self, X: np.ndarray) -> np.ndarray:
        own, added = X.copy(), [np.isnan(X[:, self.sometimes_empty])]
        for column in self.categories:
            places = column.places(X)
            own[:, column.column] = column.values[places]
            added.append(places[:, None] == np.array(column.marked, int))
            if column.keeps_order:
                added.append(np.where(places == 0, np.nan, places))
        for count, date in enumerate(self.dates):
            added += [*_date_parts(X[:, date]), X[:, [date]] - X[:, self.dates[:count]]]
        return np.column_stack([own, *added])

    def check(self, columns: int) -> int:
        used = [*(column.column for column in self.categories), *self.sometimes_empty, *self.dates]
        require_indices(np.array(used, np.int64), columns)
        for column in self.categories:
            require_floats(column.values, max(2, len(column.values)))
            require_indices(np.array(column.marked, np.int64), len(column.values))
        return self(np.zeros((1, columns))).shape[1]


def _date_parts(days: np.ndarray) -> list[np.ndarray]:
    """The day of the week, and the time of day."""
    return [(np.floor(days) + FIRST_WEEKDAY) % 7, (days % 1).round(6)]


@dataclass
class InTurn(Transform):
    transforms: list[Transform]

    def __call__(self, X: np.ndarray) -> np.ndarray:
        for transform in self.transforms:
            X = transform(X)
        return X

    def check(self, columns: int) -> int:
        for transform in self.transforms:
            columns = transform.check(columns)
        return columns
