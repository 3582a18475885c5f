"""qfraud score: a table of any length through a saved model."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.special import expit

from qfraud.core.arrays import blocks
from qfraud.core.errors import QfraudError, check_count
from qfraud.core.parallel import progress, stream_tasks
from qfraud.data.database import Connection, connect, export, identifier, output_format
from qfraud.data.labelled_table import looks_like_id
from qfraud.data.tables import Table, open_table
from qfraud.workflows.model_file import SavedModel

REASONS = 3


def score_table(
    model: SavedModel, path: str | Path, output: str | Path, top: int | None = None, id_column: str | None = None
) -> tuple[int, int]:
    """Write each row's id, score and flag, or the `top` rows with reasons. Returns the rows and the flags counted."""
    output_format(output)
    if top is not None:
        check_count("top", top)
    with connect("512MB") as database:
        table = open_table(database, path)
        if missing := [name for name in model.columns if table.find(name) is None]:
            raise QfraudError(f"{path} lacks columns that the model needs: {', '.join(missing[:10])}.")
        features = [table.column(name) for name in model.columns]
        key = _id_place(table, model, id_column, features)
        database.execute("CREATE TABLE scored (id VARCHAR, score DOUBLE, flagged TINYINT, reasons VARCHAR)")
        batches = table.batches(database, ["NULL" if key is None else f"c{key}::VARCHAR"], features)
        rows = flagged = 0
        best = _Best(top or 0, len(features))
        with progress(None, "scoring", unit=" rows", unit_scale=True) as bar:
            for ids, X, odds in stream_tasks(_score, _tasks(model, batches, key is None, bool(top)), threads=True):
                rows, flagged = rows + len(ids), flagged + int((odds > model.detector.cutoff_).sum())
                if top:
                    best.offer(ids, X, odds)
                else:
                    _append(database, model, ids, odds)
                bar.update(len(ids))
        if not rows:
            raise QfraudError(f"{path} has no rows.")
        if top:
            _append(database, model, best.ids, best.odds, explain(model, best.X))
        name = identifier("row" if key is None else table.names[key] or "id")
        export(database, f"SELECT id AS {name}, score, flagged {', reasons' * bool(top)} FROM scored", output)
    return rows, flagged


def _id_place(table: Table, model: SavedModel, named: str | None, features: list[int]) -> int | None:
    if named is not None:
        return table.column(named)
    guesses = (place for place, name in enumerate(table.names) if looks_like_id(name) and place not in features)
    own = table.find(model.id_column) if model.id_column else None
    return next(guesses, None) if own is None else own


def _tasks(model: SavedModel, batches: Iterator, numbered: bool, keep_rows: bool) -> Iterator[tuple]:
    done = 0
    for (ids,), X in batches:
        yield model, np.arange(done + 1, done + len(X) + 1).astype(str) if numbered else ids, X, keep_rows
        done += len(X)


def _score(model: SavedModel, ids: np.ndarray, X: np.ndarray, keep_rows: bool) -> tuple:
    return ids, X if keep_rows else None, model.log_odds(X)


def _append(
    database: Connection, model: SavedModel, ids: np.ndarray, odds: np.ndarray, reasons: list[str] | None = None
) -> None:
    columns = {
        "id": pa.array(ids, pa.string(), from_pandas=True),
        # Rounding hides the last bits, which depend on how the rows fall into batches.
        "score": expit(odds.round(9)),
        "flagged": odds > model.detector.cutoff_,
        "reasons": pa.nulls(len(ids), pa.string()) if reasons is None else reasons,
    }
    database.from_arrow(pa.table(columns)).insert_into("scored")


class _Best:
    """The highest scoring rows so far. Ties keep the table's order."""

    def __init__(self, size: int, columns: int) -> None:
        self.size = size
        self.ids, self.X, self.odds = np.empty(0, object), np.empty((0, columns)), np.empty(0)

    def offer(self, ids: np.ndarray, X: np.ndarray, odds: np.ndarray) -> None:
        odds = np.concatenate([self.odds, odds])
        kept = np.argsort(-odds.round(9), kind="stable")[: self.size]
        self.ids, self.X, self.odds = (np.concatenate([self.ids, ids])[kept], np.vstack([self.X, X])[kept], odds[kept])


def explain(model: SavedModel, X: np.ndarray) -> list[str]:
    """For each row, the columns whose replacement by a typical value lowers the log-odds most."""
    width, reasons = X.shape[1], []
    for block in progress(blocks(len(X), width**2 // 16), "explaining"):
        rows = X[block]
        altered = np.where(np.eye(width, dtype=bool), model.typical, rows[:, None, :]).reshape(-1, width)
        drops = model.log_odds(rows)[:, None] - model.log_odds(altered).reshape(len(rows), width)
        for row, drop in zip(rows, drops):
            strongest = [column for column in np.argsort(-drop)[:REASONS] if drop[column] > 0.005]
            reasons.append("; ".join(f"{model.columns[c]}={row[c]:.6g} ({drop[c]:+.2f})" for c in strongest))
    return reasons
