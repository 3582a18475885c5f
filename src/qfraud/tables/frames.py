"""A pandas DataFrame, read by the same rules as a file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import (
    is_bool_dtype,
    is_datetime64_any_dtype,
    is_float_dtype,
    is_numeric_dtype,
    is_timedelta64_dtype,
)

from qfraud.core.columns import Feature, FeatureRows, Kind
from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection, connect, scratch_file
from qfraud.tables.features import as_written_here, find_features
from qfraud.tables.matrix import read_columns
from qfraud.tables.parquet import open_parquet
from qfraud.tables.roles import Role
from qfraud.tables.table import File, Table


@dataclass
class ReadFrame:
    """`places` are those of the features among the frame's columns, and `left_out` says what each other one is."""

    rows: FeatureRows
    places: list[int]
    left_out: dict[str, str]
    notes: list[str]


def find_frame_features(frame: pd.DataFrame, names: Sequence[str]) -> ReadFrame:
    """A column of floats, booleans, dates or pandas categories is always a feature. The others go by what they hold."""
    fixed = {}
    for place, dtype in enumerate(frame.dtypes):
        if isinstance(dtype, pd.CategoricalDtype):
            fixed[place] = Role.CATEGORY
        elif is_datetime64_any_dtype(dtype):
            fixed[place] = Role.DATE
        elif is_float_dtype(dtype) or is_bool_dtype(dtype) or is_timedelta64_dtype(dtype):
            fixed[place] = Role.NUMBER
    with _as_table(frame, names) as (database, table):
        columns = find_features(database, table, range(len(names)), fixed=fixed)
        if not columns.features:
            raise QfraudError(f"X has no column to learn from. {' '.join(columns.notes(table))}")
        X = read_columns(database, table, [], columns.features).numbers
    left_out = {names[place]: role.value for place, role in columns.left_out.items()}
    rows = FeatureRows(X, list(columns.features.values()))
    return ReadFrame(rows, list(columns.features), left_out, columns.notes(table))


def read_frame(frame: pd.DataFrame, features: Sequence[Feature]) -> np.ndarray:
    """The frame's columns are the features, in their order."""
    if all(feature.holds == Kind.NUMBER for feature in features) and all(map(is_numeric_dtype, frame.dtypes)):
        return frame.to_numpy(float, na_value=np.nan)
    with _as_table(frame, [feature.name for feature in features]) as (database, table):
        return read_columns(database, table, [], as_written_here(database, table, dict(enumerate(features)))).numbers


@contextmanager
def _as_table(frame: pd.DataFrame, names: Sequence[str]) -> Iterator[tuple[Connection, Table]]:
    with connect() as database:
        copy = scratch_file(database, ".parquet")
        columns = {name: _storable(frame.iloc[:, place]).array for place, name in enumerate(names)}
        pd.DataFrame(columns).to_parquet(copy, index=False, compression=None)
        yield database, open_parquet(File(Path("X"), copy))


def _storable(column: pd.Series) -> pd.Series:
    if is_timedelta64_dtype(column):
        return column.dt.total_seconds()
    return column if is_numeric_dtype(column) else column.astype("string")
