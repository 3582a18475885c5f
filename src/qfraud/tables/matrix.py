"""Columns of a table as NumPy arrays, in the file's order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from qfraud.core.columns import NO, YES, Feature, Kind
from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection, literals
from qfraud.tables.dates import DAY, days_sql
from qfraud.tables.numbers import NOT_A_NUMBER, amount_sql, decimal_marks, flag_sql, number_sql
from qfraud.tables.profiles import NO_VALUE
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
    features: Mapping[int, Feature] | None = None,
    decimal: str | None = None,
) -> Iterator[Batch]:
    """The SQL expressions in `texts`, and a matrix of the `features`, which are given by their places in the table."""
    features = features or {}
    position = {place: column for column, place in enumerate(features)}
    categories = [place for place in features if features[place].holds == Kind.CATEGORY]
    numbers = [place for place in features if features[place].holds == Kind.NUMBER]
    (marks,) = decimal_marks(database, table, numbers, decimal)
    # Columns that are read alike share one expression, as thousands of them would take long to plan.
    alike: dict[str, list[int]] = defaultdict(list)
    for place, feature in features.items():
        if feature.holds != Kind.CATEGORY:
            alike[_value_sql("cell", table, place, feature, marks)].append(place)
    lists = []
    for value, places in alike.items():
        cells = ", ".join(_cell_sql(table, place, features[place]) for place in places)
        lists.append(f"list_transform([{cells}], lambda cell: {value})")
    selected = ", ".join([*texts, *map(table.text, categories), *lists])

    size = max(2048, BATCH_CELLS // max(32, len(features)))
    with table.reading(), database.cursor() as cursor:
        cursor.execute("SET TimeZone = 'UTC'")
        for batch in cursor.sql(f"SELECT {selected} FROM {table.rows}").to_arrow_reader(size):
            arrays, matrix = iter(batch.columns), np.empty((len(batch), len(features)))
            read_texts = [next(arrays).to_numpy(zero_copy_only=False) for _ in texts]
            for place in categories:
                matrix[:, position[place]] = _codes(next(arrays), features[place])
            for places in alike.values():
                values = next(arrays).flatten().to_numpy(zero_copy_only=False)
                matrix[:, [position[place] for place in places]] = values.reshape(len(batch), len(places))
            if np.isinf(matrix).any():
                place = list(features)[np.argwhere(np.isinf(matrix))[0, 1]]
                value = _value_sql(_cell_sql(table, place, features[place]), table, place, features[place], marks)
                table.refuse_first(database, [Fault(f"isinf({value})", place, _problem(features[place]))])
            yield Batch(read_texts, matrix)


def _cell_sql(table: Table, place: int, feature: Feature) -> str:
    return f"c{place}::DOUBLE" if place in table.numeric and feature.holds == Kind.NUMBER else f"c{place}::VARCHAR"


def _value_sql(cell: str, table: Table, place: int, feature: Feature, marks: Mapping[int, str]) -> str:
    """NaN for an empty cell, and infinity for one that can't be read."""
    if feature.holds == Kind.DATE:
        value = days_sql(cell, feature.date_order or DAY)
    elif place in table.numeric:
        return f"coalesce({cell}, 'nan'::DOUBLE)"
    else:
        mark = marks[place]
        value = f"{number_sql(cell, mark)}, {flag_sql(cell, YES, NO)}, {amount_sql(cell, mark, feature.unit)}"
    is_empty = f"coalesce(lower(trim({cell})), '') IN {literals([*NO_VALUE, *feature.empty_words])}"
    return f"coalesce({value}, CASE WHEN {is_empty} THEN 'nan'::DOUBLE ELSE 'inf'::DOUBLE END)"


def _problem(feature: Feature) -> str:
    if feature.holds == Kind.DATE:
        return "which is not a date"
    return f"which is not an amount in {feature.unit}" if feature.unit else NOT_A_NUMBER


def _codes(cells: pa.Array, feature: Feature) -> np.ndarray:
    distinct = cells.dictionary_encode(null_encoding="encode")
    return feature.codes(distinct.dictionary.to_pylist())[distinct.indices.to_numpy()]


def read_columns(
    database: Connection,
    table: Table,
    texts: Sequence[str],
    features: Mapping[int, Feature] | None = None,
    decimal: str | None = None,
) -> Batch:
    batches = list(read_batches(database, table, texts, features, decimal))
    if not batches:
        raise QfraudError(f"{table.path} has no rows.")
    columns = [np.concatenate(parts) for parts in zip(*(batch.texts for batch in batches))]
    return Batch(columns, np.concatenate([batch.numbers for batch in batches]))
