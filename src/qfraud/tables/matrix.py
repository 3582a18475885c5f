"""Columns of a table as NumPy arrays, in the file's order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.core.label_words import MISSING
from qfraud.tables.database import Connection
from qfraud.tables.numbers import NOT_A_NUMBER, OTHER_MARK, decimal_marks, feature_sql
from qfraud.tables.table import Fault, Table

BATCH_CELLS = 2**20


@dataclass
class Batch:
    texts: list[np.ndarray]
    numbers: np.ndarray


def read_batches(
    database: Connection,
    table: Table,
    texts: Sequence[str],
    numbers: Sequence[int] = (),
    decimal: str | None = None,
    missing: float | None = None,
) -> Iterator[Batch]:
    """The SQL expressions in `texts`, and the columns in `numbers`. An empty cell is `missing`, or else an error."""
    (marks,) = decimal_marks(database, table, numbers, decimal)

    def value(cell: str, mark: str | None) -> str:
        number = f"{cell}::DOUBLE" if mark is None else feature_sql(cell, mark)
        if missing is None:
            return number
        is_missing = f"coalesce(lower(trim({cell}::VARCHAR)), '') IN {MISSING}"
        return f"coalesce(nullif({number}, 'nan'), CASE WHEN {is_missing} THEN {missing} END)"

    # Columns that are read alike share one expression, as thousands of them would take long to plan.
    spelling = {column: None if column in table.numeric else marks[column] for column in numbers}
    alike = {mark: [p for p, column in enumerate(numbers) if spelling[column] == mark] for mark in (None, *OTHER_MARK)}
    alike = {mark: places for mark, places in alike.items() if places}
    lists = []
    for mark, places in alike.items():
        cells = ", ".join(f"c{numbers[place]}" + ("::DOUBLE" if mark is None else "") for place in places)
        lists.append(f"list_transform([{cells}], lambda cell: {value('cell', mark)})")

    size = max(2048, BATCH_CELLS // max(32, len(numbers)))
    with table.reading(), database.cursor() as cursor:
        for batch in cursor.sql(f"SELECT {', '.join([*texts, *lists])} FROM {table.rows}").to_arrow_reader(size):
            matrix = np.empty((len(batch), len(numbers)))
            for places, values in zip(alike.values(), batch.columns[len(texts) :]):
                matrix[:, places] = values.flatten().to_numpy(zero_copy_only=False).reshape(len(batch), len(places))
            if not np.isfinite(matrix).all():
                column = numbers[np.argwhere(~np.isfinite(matrix))[0, 1]]
                is_bad = f"isfinite({value(f'c{column}', spelling[column])}) IS NOT TRUE"
                table.refuse_first(database, [Fault(is_bad, column, NOT_A_NUMBER)])
            yield Batch([column.to_numpy(zero_copy_only=False) for column in batch.columns[: len(texts)]], matrix)


def read_columns(
    database: Connection, table: Table, texts: Sequence[str], numbers: Sequence[int] = (), decimal: str | None = None
) -> Batch:
    batches = list(read_batches(database, table, texts, numbers, decimal))
    if not batches:
        raise QfraudError(f"{table.path} has no rows.")
    columns = [np.concatenate(parts) for parts in zip(*(batch.texts for batch in batches))]
    return Batch(columns, np.concatenate([batch.numbers for batch in batches]))
