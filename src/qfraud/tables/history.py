"""The column in which `qfraud features` says whether it had all of an account's transfers."""

from qfraud.tables.database import Connection, literals
from qfraud.tables.table import Table

HISTORY, COMPLETE, PARTIAL = "history", "complete", "partial"


def history_column(database: Connection, table: Table) -> int | None:
    """Another table's column of that name, such as a credit history, holds other words."""
    for place in table.find_all(HISTORY)[:1]:
        is_ours = f"bool_and(lower({table.text(place)}) IN {literals([COMPLETE, PARTIAL])})"
        if table.fetch(database, f"SELECT {is_ours} FROM {table.rows}")[0][0]:
            return place
    return None


def is_partial_sql(table: Table, history: int | None) -> str:
    return "false" if history is None else f"coalesce(lower({table.text(history)}) = '{PARTIAL}', false)"
