"""Whether a transaction carries call data, as SQL."""

from qfraud.core.label_words import MISSING
from qfraud.tables.table import Table
from qfraud.transactions import columns
from qfraud.transactions.failures import NO, YES
from qfraud.transactions.layouts import Rows
from qfraud.transactions.transfers import Transfers

_NO_DATA = (*MISSING, "0x", "\\x", "0")
# Etherscan's word for a plain payment. A token's transfer has the same one, but moves no ether.
_NO_METHOD = (*_NO_DATA, "transfer", "transfer*")


def is_call_sql(source: Transfers) -> str | None:
    """None if the table doesn't tell. Most exports of internal transfers have no call data, so those never count."""
    if source.layout.is_internal:
        return "false"
    has_data = _has_call_data(source.table)
    if has_data is not None and source.layout.rows == Rows.TRACES:
        return f"({source.path} = '' AND {has_data})"
    return has_data


def _has_call_data(table: Table) -> str | None:
    if (column := _first(table, columns.HAS_CALL_DATA)) is not None:
        word = f"lower({table.text(column)})"
        return f"CASE WHEN {word} IN {YES} THEN true WHEN {word} IN {NO} THEN false END"
    if (column := _first(table, columns.CALL_DATA)) is not None:
        # Call data can be long, and is not worth folding to lower case.
        return f"CASE WHEN strlen(c{column}::VARCHAR) > 20 THEN true ELSE {_is_none_of(table, column, _NO_DATA)} END"
    if (column := _first(table, columns.METHODS)) is not None:
        return _is_none_of(table, column, _NO_METHOD)
    return None


def _first(table: Table, names: tuple[str, ...]) -> int | None:
    return next((column for name in names for column in table.find_all(name)), None)


def _is_none_of(table: Table, column: int, words: tuple[str, ...]) -> str:
    return f"coalesce(lower({table.text(column)}), '') NOT IN {words}"
