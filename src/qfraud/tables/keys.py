"""Columns that tell all the rows apart."""

from collections.abc import Sequence

from qfraud.tables.column_names import is_named_as_id, is_row_number
from qfraud.tables.database import Connection
from qfraud.tables.table import Table


def is_key(database: Connection, table: Table, column: int) -> bool:
    """Whether every row has a value of its own there. Most columns fail in the first rows, which is quick."""
    cell = f"c{column}"

    def differs(rows: Table, digest: str) -> bool:
        query = (
            f"SELECT count(*) = count(DISTINCT {digest}({cell}::VARCHAR)) FILTER ({cell} IS NOT NULL) FROM {rows.rows}"
        )
        return table.fetch(database, query)[0][0]

    # The quick hash can be the same for addresses that were made to look alike.
    return differs(table.head(2000), "md5_number") and (differs(table, "hash") or differs(table, "md5_number"))


def key_column(database: Connection, table: Table, candidates: Sequence[int]) -> int | None:
    """The candidate that best names the rows, among those that tell all of them apart."""

    def rank(column: int) -> int:
        name = table.names[column]
        if column in table.index and not is_row_number(name):
            return 0
        if is_named_as_id(name):
            return 1
        return 3 if is_row_number(name) else 2

    return next((column for column in sorted(candidates, key=rank) if is_key(database, table, column)), None)
