"""A user's table as features and labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.core.names import plain_name
from qfraud.data.database import Connection, connect
from qfraud.data.label_values import fraud_flags, is_labelled
from qfraud.data.tables import Table, open_table

SAMPLE_ROWS = 5000
# Amounts with a unit count as numbers, so that their column is refused and not passed over as text.
WITH_UNIT = r"-?[$€£¥] ?-?[\d.,]+|-?[\d.,]+ ?[$€£¥%]|-?[\d.,]+ [A-Za-z]{1,5}"
ID_WORDS = {"id", "uuid", "guid", "key", "hash", "index", "account", "address", "addr", "wallet", "iban"}
ID_NAMES = {"txid", "txhash", "userid", "accountid", "customerid", "rowid", "rownumber", "row", "no", "nr"}
ID_NAMES |= {
    owner + word for owner in ("account", "card", "customer", "transaction") for word in ("number", "no", "id")
}


@dataclass
class LabelledTable:
    X: np.ndarray
    names: list[str]
    is_fraud: np.ndarray
    id_column: str | None
    notes: list[str]


def is_row_number(name: str) -> bool:
    """The names that pandas and R give to an index that was saved with the data."""
    return not name or plain_name(name).startswith(("unnamed:", "indexlevel"))


def looks_like_id(name: str) -> bool:
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)
    is_named_so = bool(words) and words[-1].lower() in ID_WORDS and (len(words) == 1 or words[-1].lower() != "index")
    return plain_name(name) in ID_NAMES or (
        is_named_so and not {"per", "same", "num", "n"} & set(map(str.lower, words))
    )


def _kinds(database: Connection, table: Table, columns: list[int]) -> dict[int, str]:
    """Each column is "number", "text", "id" or "empty", by its name and its first rows."""
    profiles = ", ".join(
        f"[count({table.text(c)}), count({table.feature(c)}) "
        f"+ count(*) FILTER (regexp_full_match({table.text(c)}, '{WITH_UNIT}')), "
        f"count(*) FILTER (regexp_full_match({table.text(c)}, '0[0-9]+')), count(DISTINCT {table.text(c)}), "
        f"count(*) FILTER (regexp_full_match({table.text(c)}, '[0-9]+')), "
        f"max({table.feature(c)}) - min({table.feature(c)})]"
        for c in columns
    )
    with table.reading():
        found = database.execute(f"SELECT {profiles} FROM (FROM {table.rows} LIMIT {SAMPLE_ROWS})").fetchall()[0]
    kinds = {}
    for column, (filled, numbers, padded, distinct, whole, span) in zip(columns, found):
        name = table.names[column]
        counts_up = filled >= 20 and whole == distinct == filled == span + 1
        is_flag = distinct <= 2 < filled / 5
        if is_row_number(name) or (looks_like_id(name) and not is_flag) or padded or counts_up:
            kinds[column] = "id"
        else:
            kinds[column] = "empty" if not filled else "number" if numbers > 0.2 * filled else "text"
    return kinds


def read_labelled_table(
    path: str | Path,
    label: str,
    positive: str | None = None,
    id_column: str | None = None,
    ignore: Sequence[str] = (),
    keep: Sequence[str] = (),
) -> LabelledTable:
    """Every column of numbers is a feature, except ids and those in `ignore`. `keep` overrules the guess of an id."""
    with connect() as database:
        table = open_table(database, path)
        target = table.column(label)
        left_out = {target, *map(table.column, [*ignore, *filter(None, [id_column])])}
        columns = [column for column in range(len(table.names)) if column not in left_out]
        kinds = _kinds(database, table, columns) if columns else {}
        kinds |= dict.fromkeys(set(map(table.column, keep)) - left_out, "number")
        features = [table.column(table.names[column]) for column, kind in kinds.items() if kind == "number"]
        (values,), X = table.read(database, [table.text(target)], features)
    if not features:
        raise QfraudError(f"{path} has no column of numbers to learn from. It has: {table.listing}.")

    named = {
        kind: [table.names[c] for c in kinds if kinds[c] == kind and table.names[c]] for kind in ("id", "text", "empty")
    }
    notes = [f"Left out {kind} columns: {', '.join(names)}." for kind, names in named.items() if names]
    labelled = is_labelled(values)
    if not labelled.all():
        notes.append(f"Left out {(~labelled).sum():,} rows with no label.")
    is_fraud = fraud_flags(values[labelled], positive, f"Column {table.names[target]!r} of {path}")
    if is_fraud.all() or not is_fraud.any():
        raise QfraudError(f"{path} has one class only: {is_fraud.sum()} fraud rows and {(~is_fraud).sum()} others.")
    ids = [name for name in named["id"] if not is_row_number(name)] + named["text"]
    id_column = table.names[table.column(id_column)] if id_column else next(iter(ids), None)
    return LabelledTable(X[labelled], [table.names[c] for c in features], is_fraud, id_column, notes)
