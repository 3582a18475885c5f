"""Parquet files with the same columns, as one table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.tables.parquet import open_parquet
from qfraud.tables.table import File, Table


def open_parquet_folder(folder: Path, parts: Sequence[Path]) -> Table:
    """Columns go by name. One that holds numbers in some files and text in others is read as text."""
    tables = (open_parquet(File(part, part)) for part in parts)
    runs = [table.over(*(part.files[0] for part in run)) for table, run in groupby(tables)]
    plainest = min(runs, key=lambda run: len(run.index))
    places = [_places_in(run, plainest) for run in runs]
    numeric = frozenset(
        column
        for column in range(len(plainest.names))
        if all(own[column] in run.numeric for run, own in zip(runs, places))
    )
    rows = " UNION ALL ".join(
        f"SELECT {_cells(own, numeric)}, 0 AS file FROM {run.rows}" for run, own in zip(runs, places)
    )
    return replace(
        plainest, files=(File(folder, folder),), query=f"FROM ({rows})", numeric=numeric, numbered_query=None
    )


def _places_in(table: Table, model: Table) -> list[int]:
    """Where `table` has each column of `model`. It may also have an index, as pandas adds one to a slice."""
    if table.names == model.names:
        return list(range(len(table.names)))
    places = [place for place in map(table.find, model.names) if place is not None]
    if len(set(places)) < len(model.names) or len({*places, *table.index}) < len(table.names):
        raise QfraudError(f"{table.path} has other columns than {model.path}.")
    return places


def _cells(places: Sequence[int], numeric: frozenset[int]) -> str:
    cells = (f"c{place}" if column in numeric else f"c{place}::VARCHAR" for column, place in enumerate(places))
    return ", ".join(f"{cell} AS c{column}" for column, cell in enumerate(cells))
