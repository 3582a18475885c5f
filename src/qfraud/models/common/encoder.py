"""Learning how to turn categories, dates and empty cells into numbers."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from qfraud.core.arrays import distinct_rows, first_copies
from qfraud.core.columns import UNSEEN, Kind
from qfraud.operations.base import Transform
from qfraud.operations.encoding import Categories, Encode, FillEmpty, InTurn
from qfraud.operations.scaling import Select

# A category's share of fraud is pulled towards the table's, as if by this many rows.
PRIOR_ROWS = 20
# A category with fewer rows, or beyond the commonest so many, gets no column of its own.
FEWEST_ROWS, MOST_MARKED = 5, 32
MOST_MARKED_IN_ALL = 1000
# With fewer rows than this for each category, a row's own label would show in its category's share.
ROWS_THAT_HIDE_A_LABEL = 50
FOLDS = 5
MOST_DATES = 8
# A median of this many rows is typical enough, and costs a fit nothing.
TYPICAL_ROWS = 256


class Style(StrEnum):
    """What a kind of model makes the most of."""

    # One column for each of the table's, as each takes a qubit.
    CIRCUIT = "circuit"
    # A category also has its place in their natural order.
    TREES = "trees"
    # A common category has a column of 0 and 1, in place of its share of fraud.
    DISTANCES = "distances"


class Encoder(TransformerMixin, BaseEstimator):
    """A category becomes its share of fraud, and an empty cell its column's median.

    Except for circuits, more columns follow: marks for empty cells, what `style` adds for categories, and each
    date's weekday, time and distance from the others. Columns beyond `kinds` are numbers.
    """

    def __init__(self, kinds: Sequence[str], style: Style = Style.DISTANCES) -> None:
        self.kinds = kinds
        self.style = style

    def fit(self, X: np.ndarray, y: np.ndarray) -> "Encoder":
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Where categories are small, a training row gets its share from the other rows, as a new row does."""
        y, columns = np.asarray(y, float), {kind: np.flatnonzero(np.equal(self.kinds, kind)).tolist() for kind in Kind}
        categories = [self._categories(X, y, column) for column in columns[Kind.CATEGORY]]
        sometimes_empty = np.setdiff1d(np.flatnonzero(np.isnan(X).any(axis=0)), columns[Kind.CATEGORY]).tolist()
        if self.style == Style.CIRCUIT:
            encode = Encode(categories, sometimes_empty=[], dates=[])
        else:
            encode = Encode(categories, sometimes_empty, columns[Kind.DATE][:MOST_DATES])
        encoded = encode(X)
        if small := [column for column in categories if _are_small(column.places(X))]:
            # Copies of a row share a fold, or they would tell each other's label.
            folds = np.random.default_rng(0).permutation(len(X))[distinct_rows(X)[1]] % FOLDS
            for column in small:
                places = column.places(X)
                shares = _shares_from_other_folds(places, y, folds)
                encoded[:, column.column] = np.where(np.isin(places, column.marked), y.mean(), shares)
        fill = FillEmpty(middle_values(encoded))
        encoded = fill(encoded)
        kept = np.r_[: X.shape[1], X.shape[1] + _telling_columns(encoded[:, X.shape[1] :])]
        self.operation_ = InTurn([encode, fill, Select(kept)])
        return encoded[:, kept]

    def _categories(self, X: np.ndarray, y: np.ndarray, column: int) -> Categories:
        most_marked = min(MOST_MARKED, MOST_MARKED_IN_ALL // list(self.kinds).count(Kind.CATEGORY))
        size = int(np.nanmax(X[:, column], initial=0)) + 3
        categories = Categories(column, np.zeros(size), marked=[], keeps_order=False)
        places = categories.places(X)
        counts = np.bincount(places, minlength=size)
        categories.values = _shares(places, y, size)
        has_several = np.count_nonzero(counts) > 2
        categories.keeps_order = bool(has_several and self.style == Style.TREES)
        if has_several and self.style == Style.DISTANCES:
            commonest = np.argsort(-counts, kind="stable")[:most_marked]
            categories.marked = commonest[counts[commonest] >= FEWEST_ROWS].tolist()
            categories.values[categories.marked] = y.mean()
        return categories

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self.operation_(X)

    def operation(self) -> Transform:
        return self.operation_


def _shares(places: np.ndarray, y: np.ndarray, size: int) -> np.ndarray:
    return (np.bincount(places, y, size) + PRIOR_ROWS * y.mean()) / (np.bincount(places, minlength=size) + PRIOR_ROWS)


def _are_small(places: np.ndarray) -> bool:
    counts = np.bincount(places)
    return bool(np.count_nonzero(counts) > MOST_MARKED and np.quantile(counts[places], 0.1) < ROWS_THAT_HIDE_A_LABEL)


def _shares_from_other_folds(places: np.ndarray, y: np.ndarray, folds: np.ndarray) -> np.ndarray:
    shares = np.empty(len(y))
    for fold in np.unique(folds):
        inside = folds == fold
        # Each fold's own mean would otherwise show, with the opposite sign.
        others = _shares(places[~inside], y[~inside], places.max() + 1) - y[~inside].mean() + y.mean()
        shares[inside] = others[places[inside]]
    return shares


def _telling_columns(X: np.ndarray) -> np.ndarray:
    """Those that vary, without copies. Columns that are empty in the same rows need one mark."""
    if not X.size:
        return np.zeros(0, int)
    first = first_copies(distinct_rows(X.T)[1])
    return np.intersect1d(first, np.flatnonzero(np.ptp(X, axis=0) > 0))


def middle_values(X: np.ndarray) -> np.ndarray:
    """A typical value of each column, which is 0 where all its cells are empty."""
    sample = np.sort(X[:: max(1, len(X) // TYPICAL_ROWS)], axis=0)
    middle = sample[len(sample) // 2].copy()
    # NaN is sorted last.
    for column in np.flatnonzero(np.isnan(sample[-1])):
        filled = X[~np.isnan(X[:, column]), column]
        middle[column] = np.quantile(filled, 0.5, method="higher") if len(filled) else 0
    return middle


def typical_values(X: np.ndarray, kinds: Sequence[str]) -> np.ndarray:
    """Each column's middle value, or its commonest category."""
    typical = middle_values(X)
    for column in np.flatnonzero(np.equal(kinds, Kind.CATEGORY)):
        codes, counts = np.unique(X[~np.isnan(X[:, column]), column], return_counts=True)
        typical[column] = codes[counts.argmax()] if len(codes) else UNSEEN
    return typical


def style_for(model: Any) -> Style:
    classifiers = _innermost_classifiers(model)
    if any(getattr(classifier, "takes_a_qubit_per_column", False) for classifier in classifiers):
        return Style.CIRCUIT
    return Style.TREES if all(hasattr(classifier, "max_depth") for classifier in classifiers) else Style.DISTANCES


def _innermost_classifiers(part: Any) -> list[Any]:
    if isinstance(part, dict):
        return _innermost_classifiers(list(part.values()))
    if isinstance(part, list | tuple):
        return [classifier for inner in part for classifier in _innermost_classifiers(inner)]
    if not isinstance(part, BaseEstimator):
        return []
    return _innermost_classifiers(part.get_params(deep=False)) or ([part] if hasattr(part, "predict") else [])
