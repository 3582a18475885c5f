"""qfraud score: a table of any length through a saved model."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.special import expit

from qfraud.core.arrays import blocks
from qfraud.core.errors import QfraudError, check_count
from qfraud.core.files import refuse_overwriting
from qfraud.core.parallel import stream_tasks
from qfraud.core.progress import progress
from qfraud.storage.saved_model import SavedModel
from qfraud.tables.database import Connection, connect, export, identifier, output_format
from qfraud.tables.matrix import Batch, read_batches
from qfraud.tables.opening import open_table
from qfraud.tables.roles import Role, column_roles, is_key, is_named_as_id, is_row_number, key_column
from qfraud.tables.table import Table, shortened

REASONS = 3
# Enough rows to tell an id from a feature that the model doesn't use.
ROLE_ROWS = 5000


@dataclass
class Scored:
    rows: int = 0
    flagged: int = 0


@dataclass
class _Rows:
    """Rows of the table with their log-odds. `numbers` count from 1."""

    numbers: np.ndarray
    ids: np.ndarray
    X: np.ndarray
    odds: np.ndarray


def score_table(
    model: SavedModel,
    path: str | Path,
    output: str | Path,
    top: int | None = None,
    id_column: str | None = None,
    decimal: str | None = None,
) -> Scored:
    """Write each row's id, score and flag, or the `top` rows with reasons."""
    output_format(output)
    refuse_overwriting(output, path)
    if top is not None:
        check_count("top", top)
    with connect("512MB") as database:
        table = open_table(database, path, expected=model.columns)
        features = _feature_places(table, model.columns)
        naming = _row_naming(database, table, model, id_column, features)
        database.execute("CREATE TABLE scored (row BIGINT, id VARCHAR, score DOUBLE, flagged TINYINT, reasons VARCHAR)")
        ids = "NULL::VARCHAR" if naming.column is None else f"c{naming.column}::VARCHAR"
        batches = read_batches(database, table, [ids], features, decimal)
        scored, best = Scored(), None
        with progress(None, "scoring", unit=" rows", unit_scale=True) as bar:
            for rows in stream_tasks(_score, _tasks(model, batches, keep_features=bool(top)), threads=True):
                scored.rows += len(rows.odds)
                scored.flagged += int((rows.odds > model.detector.cutoff_).sum())
                if top:
                    best = _highest([rows] if best is None else [best, rows], top)
                else:
                    _append(database, model, rows)
                bar.update(len(rows.odds))
        if not scored.rows:
            raise QfraudError(f"{path} has no rows.")
        written = [] if naming.is_key else ["row::VARCHAR AS row"]
        if naming.column is not None:
            written.append(f"id AS {identifier(table.names[naming.column] or 'id')}")
        written += ["score", "flagged"]
        if best is not None:
            _append(database, model, best, explain(model, best.X))
            written.append("reasons")
        export(database, f"SELECT {', '.join(written)} FROM scored", output)
    return scored


def _feature_places(table: Table, wanted: list[str]) -> list[int]:
    """A column that has one of the model's names exactly never stands in for another."""
    places = {name: table.distinct_names.index(name) for name in set(wanted).intersection(table.distinct_names)}
    for name in wanted:
        if name not in places:
            alike = [place for place in table.find_all(name) if place not in places.values()]
            if len(alike) > 1:
                raise QfraudError(f"{table.path} has more than one column that could be {name!r}.")
            if alike:
                places[name] = alike[0]
    if missing := [shortened(name, 60) for name in wanted if name not in places]:
        raise QfraudError(f"{table.path} lacks columns that the model needs: {', '.join(missing[:10])}.")
    for name in wanted:
        if any(place not in places.values() for place in table.find_all(name)):
            raise QfraudError(f"{table.path} has more than one column named {name!r}.")
    return [places[name] for name in wanted]


@dataclass
class _RowNaming:
    """The column that names the rows. If it is no key, their numbers are written too."""

    column: int | None
    is_key: bool


def _row_naming(
    database: Connection, table: Table, model: SavedModel, chosen: str | None, features: list[int]
) -> _RowNaming:
    if chosen is not None:
        return _RowNaming(table.column(chosen), is_key=True)
    own = table.find_all(model.id_column)[:1] if model.id_column else []
    if own and is_key(database, table, own[0]):
        return _RowNaming(own[0], is_key=True)
    others = [place for place in range(len(table.names)) if place not in features and place not in own]
    roles = column_roles(database, table.head(ROLE_ROWS), others)
    candidates = [place for place in others if roles[place] in (Role.ID, Role.TEXT)]
    key = key_column(database, table, candidates)
    # An id that repeats still says more than a count of the rows does.
    repeating = [place for place in own + candidates if is_named_as_id(table.names[place])] or own
    if key is not None and not (repeating and is_row_number(table.names[key])):
        return _RowNaming(key, is_key=True)
    return _RowNaming(next(iter(repeating), None), is_key=False)


def _tasks(model: SavedModel, batches: Iterator[Batch], keep_features: bool) -> Iterator[tuple]:
    done = 0
    for batch in batches:
        yield model, batch, done, keep_features
        done += len(batch.numbers)


def _score(model: SavedModel, batch: Batch, before: int, keep_features: bool) -> _Rows:
    X = batch.numbers
    return _Rows(before + 1 + np.arange(len(X)), batch.texts[0], X if keep_features else X[:0], model.log_odds(X))


def _append(database: Connection, model: SavedModel, rows: _Rows, reasons: list[str] | None = None) -> None:
    columns = {
        "row": rows.numbers,
        "id": pa.array(rows.ids, pa.string(), from_pandas=True),
        # Rounding hides the last bits, which depend on how the rows fall into batches.
        "score": expit(rows.odds.round(9)),
        "flagged": rows.odds > model.detector.cutoff_,
        "reasons": pa.nulls(len(rows.ids), pa.string()) if reasons is None else reasons,
    }
    database.from_arrow(pa.table(columns)).insert_into("scored")


def _highest(parts: list[_Rows], count: int) -> _Rows:
    """Ties keep the table's order."""
    joined = {field.name: np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(_Rows)}
    kept = np.argsort(-joined["odds"].round(9), kind="stable")[:count]
    return _Rows(**{name: values[kept] for name, values in joined.items()})


def explain(model: SavedModel, X: np.ndarray) -> list[str]:
    """For each row, the columns whose replacement by a typical value lowers the log-odds most."""
    if model.typical is None:
        return [""] * len(X)
    width, reasons = X.shape[1], []
    for block in progress(blocks(len(X), width**2 // 16), "explaining"):
        rows = X[block]
        altered = np.where(np.eye(width, dtype=bool), model.typical, rows[:, None, :]).reshape(-1, width)
        drops = model.log_odds(rows)[:, None] - model.log_odds(altered).reshape(len(rows), width)
        for row, drop in zip(rows, drops):
            strongest = [column for column in np.argsort(-drop)[:REASONS] if drop[column] > 0.005]
            reasons.append("; ".join(f"{model.columns[c]}={row[c]:.6g} ({drop[c]:+.2f})" for c in strongest))
    return reasons
