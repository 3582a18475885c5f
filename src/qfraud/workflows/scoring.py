"""qfraud score: a table of any length through a saved model."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.special import expit

from qfraud.core.columns import Kind
from qfraud.core.errors import QfraudError, check_count
from qfraud.core.files import refuse_overwriting
from qfraud.core.label_words import spelling
from qfraud.core.progress import progress
from qfraud.storage.saved_model import SavedModel
from qfraud.tables.database import MEMORY_LIMIT, Connection, connect, export, identifier, literals, output_format
from qfraud.tables.features import as_written_here
from qfraud.tables.history import COMPLETE, HISTORY, PARTIAL, history_column, is_partial_sql
from qfraud.tables.matrix import Batch, read_batches
from qfraud.tables.opening import open_table, table_suffix
from qfraud.tables.table import Table
from qfraud.workflows.batches import with_log_odds
from qfraud.workflows.drift import Drift
from qfraud.workflows.explaining import reasons
from qfraud.workflows.matching import KnownFraud, RowNaming, feature_places, known_fraud, row_naming

# A column with more values than this holds no labels.
MOST_LABELS = 1000
STREAMING_MEMORY = "512MB"


@dataclass
class Scored:
    rows: int = 0
    flagged: int = 0
    partial: int = 0
    known: int = 0
    warnings: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        lines = [f"Scored {self.rows:,} rows and flagged {self.flagged:,}."]
        if self.partial:
            lines.append(f"{self.partial:,} rows have a partial history. They are marked, and never flagged.")
        if self.known:
            lines.append(f"Left out {self.known:,} rows already labelled as fraud; --include-known brings them back.")
        return "\n".join(lines + self.warnings)


@dataclass
class _Rows:
    """Rows of the table with their log-odds. `numbers` count from 1, and `words` are the cells of the categories."""

    numbers: np.ndarray
    ids: np.ndarray
    is_partial: np.ndarray
    is_known: np.ndarray
    words: np.ndarray
    X: np.ndarray
    odds: np.ndarray

    def flagged(self, model: SavedModel) -> np.ndarray:
        """A few transfers of a busy account look like all those of a new one, and so like fraud."""
        return (self.odds > model.detector.cutoff_) & ~self.is_partial

    def __getitem__(self, rows: np.ndarray) -> "_Rows":
        return _Rows(**{part.name: getattr(self, part.name)[rows] for part in fields(self)})


def score_table(
    model: SavedModel,
    path: str | Path,
    output: str | Path,
    top: int | None = None,
    id_column: str | None = None,
    decimal: str | None = None,
    *,
    date_order: str | None = None,
    include_known: bool = False,
    label: str | None = None,
) -> Scored:
    """Write each row's id, score and flag, or the `top` rows with reasons, less those known to be fraud."""
    output_format(output)
    refuse_overwriting(output, path)
    if top is not None:
        check_count("top", top)
    # A service's reply is held whole, where other files stream.
    with connect(MEMORY_LIMIT if table_suffix(Path(path)) == ".json" else STREAMING_MEMORY) as database:
        table = open_table(database, path, expected=model.columns)
        places = feature_places(table, model.columns)
        features = as_written_here(database, table, dict(zip(places, model.detector.features)), date_order)
        naming, history = row_naming(database, table, model, id_column, places), history_column(database, table)
        known = known_fraud(table, model, label) if top and not include_known else None
        worded = [column for column, place in enumerate(places) if top and features[place].holds == Kind.CATEGORY]
        texts = [
            "NULL::VARCHAR" if naming.column is None else f"c{naming.column}::VARCHAR",
            is_partial_sql(table, history),
            _is_known_sql(database, table, known),
            *(table.text(places[column]) for column in worded),
        ]
        database.execute("""CREATE TABLE scored (
            row BIGINT, id VARCHAR, score DOUBLE, flagged TINYINT, is_partial BOOLEAN, reasons VARCHAR)""")
        scored, best = _score_all(database, model, read_batches(database, table, texts, features, decimal), top)
        if not scored.rows:
            raise QfraudError(f"{path} has no rows.")
        if best is not None and len(best.X):
            _append(database, model, best, reasons(model, best.X, dict(zip(worded, best.words.T))))
        written = _written_columns(table, naming, has_history=history is not None, has_reasons=top is not None)
        export(database, f"SELECT {', '.join(written)} FROM scored", output)
    return scored


def _is_known_sql(database: Connection, table: Table, known: KnownFraud | None) -> str:
    if known is None:
        return "false"
    cell = table.text(known.column)
    cells = table.fetch(
        database, f"SELECT DISTINCT {cell} FROM {table.rows} WHERE {cell} IS NOT NULL LIMIT {MOST_LABELS}"
    )
    fraud = [text for (text,) in cells if spelling(text) in known.labels]
    return f"coalesce({cell} IN {literals(fraud)}, false)" if fraud else "false"


def _score_all(
    database: Connection, model: SavedModel, batches: Iterator[Batch], top: int | None
) -> tuple[Scored, _Rows | None]:
    """Without `top`, the rows go into the database as they come. With it, the best are returned."""
    scored, best = Scored(), None
    drift = Drift(model.detector.features, [] if model.training is None else model.training.distributions)
    with progress(None, "scoring", unit=" rows", unit_scale=True) as bar:
        for batch, odds in with_log_odds(model, batches):
            rows = _rows_of(batch, odds, before=scored.rows)
            scored.rows += len(rows.odds)
            scored.flagged += int(rows.flagged(model).sum())
            scored.partial += int(rows.is_partial.sum())
            scored.known += int(rows.is_known.sum())
            drift.add(rows.X[~rows.is_partial])
            if top:
                best = _highest([rows] if best is None else [best, rows], top)
            else:
                _append(database, model, rows)
            bar.update(len(rows.odds))
    scored.warnings = drift.notes()
    return scored, best


def _rows_of(batch: Batch, odds: np.ndarray, before: int) -> _Rows:
    X, (ids, is_partial, is_known, *words) = batch.numbers, batch.texts
    cells = np.array(words, object).reshape(len(words), len(X)).T
    return _Rows(before + 1 + np.arange(len(X)), ids, is_partial, is_known, cells, X, odds)


def _append(database: Connection, model: SavedModel, rows: _Rows, reasons: list[str] | None = None) -> None:
    columns = {
        "row": rows.numbers,
        "id": pa.array(rows.ids, pa.string(), from_pandas=True),
        # Rounding hides the last bits, which depend on how the rows fall into batches.
        "score": expit(rows.odds.round(9)),
        "flagged": rows.flagged(model),
        "is_partial": rows.is_partial,
        "reasons": pa.nulls(len(rows.ids), pa.string()) if reasons is None else reasons,
    }
    database.from_arrow(pa.table(columns)).insert_into("scored")


def _highest(parts: list[_Rows], count: int) -> _Rows:
    """Partial histories come after all the complete ones. Ties keep the table's order."""
    rows = _Rows(**{own.name: np.concatenate([getattr(part, own.name) for part in parts]) for own in fields(_Rows)})
    order = np.lexsort((-rows.odds.round(9), rows.is_partial))
    return rows[order[~rows.is_known[order]][:count]]


def _written_columns(table: Table, naming: RowNaming, has_history: bool, has_reasons: bool) -> list[str]:
    written = [] if naming.is_key else ["row::VARCHAR AS row"]
    if naming.column is not None:
        written.append(f"id AS {identifier(table.names[naming.column] or 'id')}")
    written += ["score", "flagged"]
    if has_reasons:
        written.append("reasons")
    if has_history:
        written.append(f"CASE WHEN is_partial THEN '{PARTIAL}' ELSE '{COMPLETE}' END AS {HISTORY}")
    return written
