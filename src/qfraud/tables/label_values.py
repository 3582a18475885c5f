"""Which of a label column's values mean fraud, which mean its absence, and which say nothing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from qfraud.core.errors import QfraudError, Unclear
from qfraud.core.label_words import CLEAN, FRAUD, UNLABELLED, spelling
from qfraud.core.study_data import UNKNOWN
from qfraud.tables.table import shortened

SHOWN = 10


@dataclass(frozen=True)
class Classes:
    """The labels that the user calls fraud, and not fraud. The usual words need no telling."""

    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()

    @classmethod
    def of(cls, positive: Any = None, negative: Any = None) -> "Classes":
        """Each may be None, a label, or a list of labels."""
        return cls(_as_texts(positive), _as_texts(negative))


def _as_texts(labels: Any) -> tuple[str, ...]:
    if labels is None:
        return ()
    return tuple(map(str, labels if isinstance(labels, list | tuple) else [labels]))


@dataclass
class Labels:
    """`values` are 1 for fraud, 0 for the others, and UNKNOWN."""

    values: np.ndarray
    notes: list[str]


def read_labels(cells: Iterable[Any], classes: Classes, where: str) -> Labels:
    position, distinct = pd.factorize(pd.Series(cells, dtype=object).fillna(""))
    spellings = [spelling(value) for value in distinct]
    shown = dict(zip(spellings, map(str, distinct)))
    fraud, clean = set(map(spelling, classes.positive)), set(map(spelling, classes.negative))
    rest = set(shown) - UNLABELLED - fraud - clean
    labels = sorted(shown[spelt] for spelt in shown if spelt not in UNLABELLED)
    for label in classes.positive + classes.negative:
        if spelling(label) not in shown:
            raise QfraudError(f"{where} has no label {label!r}. It has: {_listing(labels)}.")
    if fraud & clean:
        raise QfraudError("--positive and --negative name the same label.")

    found = f"{where} has the labels {_listing(labels)}"
    if not fraud:
        is_clear = bool(rest & FRAUD) if clean else rest <= FRAUD | CLEAN
        if not is_clear:
            raise _unclear(f"{found}. Say which is fraud with --positive.", "positive", "fraud", labels)
        fraud, rest = rest & FRAUD, rest - FRAUD
    others, notes = sorted(shown[spelt] for spelt in rest), []
    if not clean:
        if not _are_all_clean(rest):
            raise _unclear(
                f"{found}, and one may mean unknown or another kind of fraud. "
                "Say which are not fraud with --negative; the rest stay unlabelled.",
                "negative",
                "not fraud",
                others,
            )
        clean = rest
        if len(rest) > 1:
            notes.append(f"Took these labels as not fraud: {_listing(others)}.")
    meaning = dict.fromkeys(clean, 0) | dict.fromkeys(fraud, 1)
    return Labels(np.array([meaning.get(spelt, UNKNOWN) for spelt in spellings], np.int8)[position], notes)


def _unclear(message: str, setting: str, meaning: str, labels: list[str]) -> Unclear:
    question = f"Which labels are {meaning} ({_listing(labels)})?" if len(labels) <= SHOWN else ""
    return Unclear(message, setting, question, takes_list=True)


def _are_all_clean(others: set[str]) -> bool:
    """Whether the labels beside fraud are surely its absence, as exchange and miner are, but not 2 and 3."""
    if len(others) < 2:
        return True
    if sum(1 for label in others if re.fullmatch(r"[-\d.]+|\w", label)) > 1 or others & FRAUD:
        return False
    # Beside a word for clean, another word must mean something else.
    return others <= CLEAN or not others & CLEAN


def _listing(labels: list[str]) -> str:
    return ", ".join(map(shortened, labels[:SHOWN])) + (", ..." if len(labels) > SHOWN else "")
