"""A user's table as features and labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from qfraud.core.columns import Feature, FeatureRows, Kind, category_spelling
from qfraud.core.errors import QfraudError
from qfraud.core.label_words import FRAUD, MISSING, spelling
from qfraud.core.study_data import UNKNOWN
from qfraud.tables.column_names import is_row_number
from qfraud.tables.database import Connection, connect
from qfraud.tables.features import Columns, find_features
from qfraud.tables.history import history_column, is_partial_sql
from qfraud.tables.keys import key_column
from qfraud.tables.label_values import Classes, read_labels
from qfraud.tables.matrix import read_columns
from qfraud.tables.opening import open_table
from qfraud.tables.roles import NAMING_ROLES, Role
from qfraud.tables.table import Table

# Enough rows to pick the id. Scoring checks it on all the rows of its own table.
KEY_ROWS = 50_000
WHAT_TO_EXPORT = "Export the whole histories of some accounts that are not fraud, and make the features again."


@dataclass
class LabelledTable:
    rows: FeatureRows
    is_fraud: np.ndarray
    label_column: str
    # The spellings of that column that mean fraud.
    fraud_labels: list[str]
    id_column: str | None = None
    notes: list[str] = field(default_factory=list)
    # The ids and row numbers that were left out and are numbers, by name.
    counters: dict[str, np.ndarray] = field(default_factory=dict)
    times: np.ndarray | None = None
    groups: np.ndarray | None = None

    @property
    def X(self) -> np.ndarray:
        return self.rows.X

    @property
    def names(self) -> list[str]:
        return self.rows.names


def read_labelled_table(
    path: str | Path,
    label: str,
    *,
    positive: Any = None,
    negative: Any = None,
    id_column: str | None = None,
    ignore: Sequence[str] = (),
    keep: Sequence[str] = (),
    decimal: str | None = None,
    date_order: str | None = None,
    time: str | None = None,
    group: str | None = None,
) -> LabelledTable:
    """Every column is a feature, except ids, free text and those named here. `keep` overrules a guess."""
    with connect() as database:
        table = open_table(database, path, expected=[label])
        target, history = table.column(label), history_column(database, table)
        key, timed, grouped = (None if name is None else table.column(name) for name in (id_column, time, group))
        if target in (timed, grouped):
            raise QfraudError(f"Column {table.names[target]!r} is the label, so it can't be the time or the group.")
        kept = _places(table, keep)
        named = {target, key, history, *_places(table, ignore), *{timed, grouped}.difference(kept)}
        others = [place for place in range(len(table.names)) if place not in named]
        columns = find_features(database, table, others, kept, date_order=date_order)
        if not columns.features and not table.count_rows(database):
            raise QfraudError(f"{path} has no rows.")
        if not columns.features:
            raise QfraudError(" ".join([f"{path} has no column to learn from.", *columns.notes(table)]))
        counters = [place for place, role in columns.left_out.items() if role in (Role.ID, Role.ROW_NUMBER)]
        texts = [table.text(target), is_partial_sql(table, history), *(f"TRY_CAST(c{p} AS DOUBLE)" for p in counters)]
        read = read_columns(database, table, texts, columns.features, decimal)
        times = None if timed is None else _read_times(database, table, timed, decimal, date_order)
        groups = None if grouped is None else _read_groups(database, table, grouped)
        id_column = _id_column(database, table, columns) if key is None else table.distinct_names[key]

    label_cells, is_partial, *counts = read.texts
    classes = Classes.of(positive, negative)
    labels = read_labels(label_cells, classes, f"Column {table.names[target]!r} of {path}")
    is_labelled = labels.values != UNKNOWN
    used = is_labelled & ~is_partial
    is_fraud = labels.values[used] == 1
    _require_two_classes(path, is_fraud, has_histories=history is not None)
    if times is not None and np.isnan(times[used]).any():
        raise QfraudError(f"{path}, data row {(used & np.isnan(times)).argmax() + 1}: column {time!r} is empty.")
    unused = {"with no label": ~is_labelled, "with a label but only part of their history": is_labelled & is_partial}
    notes = columns.notes(table) + labels.notes
    notes += [f"Left out {rows.sum():,} rows {reason}." for reason, rows in unused.items() if rows.any()]
    return LabelledTable(
        FeatureRows(read.numbers[used], list(columns.features.values())),
        is_fraud,
        label_column=table.distinct_names[target],
        fraud_labels=sorted(set(map(spelling, classes.positive)) or FRAUD - set(map(spelling, classes.negative))),
        id_column=id_column,
        notes=notes,
        counters={
            table.names[place] or "(no name)": values[used]
            for place, values in zip(counters, counts)
            if np.isfinite(values).all()
        },
        times=None if times is None else times[used],
        groups=None if groups is None else groups[used],
    )


def _places(table: Table, names: Sequence[str]) -> list[int]:
    """A name that the header repeats stands for all those columns."""
    return [place for name in names for place in table.find_all(name) or [table.column(name)]]


def _require_two_classes(path: str | Path, is_fraud: np.ndarray, has_histories: bool) -> None:
    if has_histories and is_fraud.any() and is_fraud.all():
        raise QfraudError(f"{path} has no clean account with a complete history. {WHAT_TO_EXPORT}")
    if is_fraud.all() or not is_fraud.any():
        among = " among its complete histories" if has_histories else ""
        raise QfraudError(
            f"{path} has one class only{among}: {is_fraud.sum()} fraud rows and {(~is_fraud).sum()} others."
        )


def _id_column(database: Connection, table: Table, columns: Columns) -> str | None:
    candidates = [place for place, role in columns.left_out.items() if role in NAMING_ROLES]
    key = key_column(database, table.head(KEY_ROWS), candidates)
    return None if key is None or is_row_number(table.names[key]) else table.distinct_names[key]


def _read_times(
    database: Connection, table: Table, place: int, decimal: str | None, date_order: str | None
) -> np.ndarray:
    found = find_features(database, table, [place], keep=[place], date_order=date_order).features
    if found.get(place, Feature("", Kind.CATEGORY)).holds == Kind.CATEGORY:
        raise QfraudError(f"{table.path}: the time column, {table.names[place]!r}, must hold dates or numbers.")
    return read_columns(database, table, [], found, decimal).numbers[:, 0]


def _read_groups(database: Connection, table: Table, place: int) -> np.ndarray:
    """A row with an empty cell is a group of its own."""
    (cells,) = read_columns(database, table, [f"coalesce({table.text(place)}, '')"]).texts
    spelt = pd.Series(cells).map(category_spelling)
    return np.where(spelt.isin(MISSING), -1 - np.arange(len(cells)), pd.factorize(spelt)[0])
