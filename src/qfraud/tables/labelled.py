"""A user's table as features and labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.core.study_data import UNKNOWN
from qfraud.tables.database import connect
from qfraud.tables.label_values import Classes, read_labels
from qfraud.tables.matrix import read_columns
from qfraud.tables.opening import open_table
from qfraud.tables.roles import Role, column_roles, is_row_number, key_column
from qfraud.tables.table import Table, shortened

# Enough rows to pick the id. Scoring checks it on all the rows of its own table.
KEY_ROWS = 50_000


@dataclass
class LabelledTable:
    X: np.ndarray
    names: list[str]
    is_fraud: np.ndarray
    id_column: str | None
    notes: list[str]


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
) -> LabelledTable:
    """Every column of numbers is a feature, except ids and those in `ignore`. `keep` overrules the guess of an id."""
    with connect() as database:
        table = open_table(database, path, expected=[label])
        target = table.column(label)
        key = None if id_column is None else table.column(id_column)
        left_out = {target, key, *_places(table, ignore)}
        roles = column_roles(database, table, [place for place in range(len(table.names)) if place not in left_out])
        roles |= {place: Role.FEATURE for place in _places(table, keep) if place not in left_out}
        features = [place for place, role in roles.items() if role == Role.FEATURE]
        read = read_columns(database, table, [table.text(target)], features, decimal)
        if key is None:
            candidates = [place for place, role in roles.items() if role in (Role.ID, Role.TEXT)]
            key = key_column(database, table.head(KEY_ROWS), candidates)
    if not features:
        raise QfraudError(f"{path} has no column of numbers to learn from. {table.listing}")

    labels = read_labels(read.texts[0], Classes.of(positive, negative), f"Column {table.names[target]!r} of {path}")
    labelled = labels.values != UNKNOWN
    is_fraud = labels.values[labelled] == 1
    if is_fraud.all() or not is_fraud.any():
        raise QfraudError(f"{path} has one class only: {is_fraud.sum()} fraud rows and {(~is_fraud).sum()} others.")
    notes = _left_out_notes(table, roles) + labels.notes
    if not labelled.all():
        notes.append(f"Left out {(~labelled).sum():,} rows with no label.")
    names = table.distinct_names
    if key is not None and (id_column is not None or not is_row_number(names[key])):
        id_column = names[key]
    return LabelledTable(read.numbers[labelled], [names[place] for place in features], is_fraud, id_column, notes)


def _places(table: Table, names: Sequence[str]) -> list[int]:
    """A name that the header repeats stands for all those columns."""
    return [place for name in names for place in table.find_all(name) or [table.column(name)]]


def _left_out_notes(table: Table, roles: dict[int, Role]) -> list[str]:
    notes = []
    for role in (Role.ID, Role.TEXT, Role.EMPTY):
        names = [shortened(table.names[place], 60) for place in roles if roles[place] == role and table.names[place]]
        if names:
            notes.append(f"Left out {role} columns: {', '.join(names)}.")
    return notes
