"""A table's features as one matrix of floats, with what it takes to read another table in the same way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any
from unicodedata import normalize

import numpy as np

from qfraud.core.label_words import MISSING

# In a matrix, a category is its place in `Feature.categories`, a date is its days since 1970, and an empty cell is NaN.
UNSEEN = -1
SECONDS_PER_DAY = 86_400
YES, NO = ("yes", "y", "true", "t", "1"), ("no", "n", "false", "f", "0")
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_CALENDAR = {
    spelt: place
    for names in (_MONTHS, _WEEKDAYS)
    for place, name in enumerate(names.split())
    for spelt in (name, name[:3])
}


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"


@dataclass
class Feature:
    name: str
    holds: str = Kind.NUMBER
    categories: list[str] = field(default_factory=list)
    # The currency or sign that its amounts had, if any.
    unit: str = ""
    # Words that stood for an empty cell among its numbers or dates, beside the usual ones.
    empty_words: list[str] = field(default_factory=list)
    # "day" or "month": which came first in dates such as 01/02/2024.
    date_order: str | None = None

    def codes(self, cells: Sequence[str | None]) -> np.ndarray:
        known: dict[str, float] = {category_spelling(name): code for code, name in enumerate(self.categories)}
        if set(known) <= {*YES, *NO}:
            known = {word: known[own] for words in (YES, NO) for own in words if own in known for word in words} | known
        known |= dict.fromkeys(MISSING, np.nan)
        return np.array([known.get(category_spelling(cell or ""), UNSEEN) for cell in cells], float)

    def shown(self, value: float) -> str:
        if np.isnan(value):
            return "empty"
        if self.holds == Kind.CATEGORY:
            return "a new value" if value == UNSEEN else self.categories[int(value)]
        if self.holds == Kind.DATE:
            moment = np.datetime64(round(value * SECONDS_PER_DAY), "s")
            return str(moment).removesuffix("T00:00:00").replace("T", " ")
        return f"{value:.6g}"


@dataclass
class FeatureRows:
    """The estimators take these as they take a DataFrame."""

    X: np.ndarray
    features: list[Feature]

    @property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]

    def __getitem__(self, rows: Any) -> "FeatureRows":
        return FeatureRows(self.X[rows], self.features)


def numbered_columns(count: int) -> list[str]:
    """The names that a table without a header gets."""
    return [str(number) for number in range(1, count + 1)]


def category_spelling(cell: str) -> str:
    """One spelling for each category, whatever its case, and whether a tool saved 007 as 7 or as 7.0."""
    text = normalize("NFKC", cell).strip().lower()
    whole_number = re.fullmatch(r"0*(\d+)(\.0+)?", text)
    return whole_number[1] if whole_number else text


def natural_order(category: str) -> tuple[int, str]:
    """A key that sorts months and weekdays by the calendar, and "2 to 4" before "10 to 12"."""
    text = category_spelling(category)
    return _CALENDAR.get(text, -1), re.sub(r"\d+", lambda digits: digits[0].zfill(20), text)
