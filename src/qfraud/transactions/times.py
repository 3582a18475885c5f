"""A row's time as Unix seconds, in SQL, from the spellings that exports and spreadsheets use."""

from qfraud.core.names import plain_name
from qfraud.tables.database import literals
from qfraud.tables.numbers import POINT, number_sql
from qfraud.tables.table import Table
from qfraud.transactions.columns import TIMES

# Only spellings in which the order of day and month is sure.
_DATES = ("%d.%m.%Y", "%Y-%m-%d", "%b-%d-%Y", "%d-%b-%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
_FORMATS = (
    "%m/%d/%Y %I:%M:%S %p",
    *(f"{date} {clock}" for date in _DATES for clock in ("%H:%M:%S", "%I:%M:%S %p")),
    "%a, %d %b %Y %H:%M:%S",
)
# A year of two digits is parsed as one in the first century, or taken for the day.
_EARLIEST = "TIMESTAMPTZ '1000-01-01'"


def time_columns(table: Table) -> list[int]:
    return list(dict.fromkeys(column for name in TIMES for column in table.find_all(name)))


def seconds_sql(table: Table) -> str | None:
    """NULL where none of the table's columns gives the very second, and None if it has no such column."""
    readings = [_seconds(table, column) for column in time_columns(table)]
    return f"coalesce({', '.join(readings)})" if readings else None


def _seconds(table: Table, column: int) -> str:
    cell = f"c{column}"
    is_stamp = "timestamp" in plain_name(table.names[column])
    if column in table.numeric:
        return _from_number(f"{cell}::DOUBLE", is_stamp)
    other_number = f"coalesce(TRY_CAST({cell} AS BIGINT), {number_sql(cell, POINT)})"
    # A spreadsheet that writes 1.50514E+12 has dropped the last digits.
    return rf"""CASE WHEN {cell} LIKE '%:%:%' THEN {_from_text(cell)}
        WHEN strlen({cell}) = 10 AND TRY_CAST({cell} AS BIGINT) >= 1000000000 AND {cell} NOT LIKE '%+%'
            THEN TRY_CAST({cell} AS BIGINT)
        WHEN NOT regexp_matches({cell}, '^\s*\d([.,]\d{{0,8}})?[eE]') THEN {_from_number(other_number, is_stamp)} END"""


def _from_number(number: str, is_stamp: bool) -> str:
    """Its size tells seconds from finer units. A small one may be a step or a spreadsheet's day, unless so named."""
    is_small_stamp = f"abs({number}) < 1e11 AND {number} = floor({number})" if is_stamp else "false"
    return f"""CASE WHEN {number} BETWEEN 1e8 AND 1e11 OR {is_small_stamp} THEN floor({number})
        WHEN {number} BETWEEN 1.9e13 AND 2.1e13 THEN epoch(try_strptime({number}::BIGINT::VARCHAR, '%Y%m%d%H%M%S'))
        WHEN {number} BETWEEN 1e11 AND 1e14 THEN floor({number} / 1e3)
        WHEN {number} BETWEEN 1e14 AND 1e17 THEN floor({number} / 1e6)
        WHEN {number} BETWEEN 1e17 AND 1e20 THEN floor(round({number} / 1e6) / 1e3) END::BIGINT"""


def _from_text(cell: str) -> str:
    bare = rf"regexp_replace(trim({cell}), '\s*\+?(UTC|GMT)$', '')"
    moment = f"coalesce(TRY_CAST({cell} AS TIMESTAMPTZ), try_strptime({bare}, {literals(_FORMATS)}))"
    return f"epoch_ms(nullif(greatest({moment}, {_EARLIEST}), {_EARLIEST})) // 1000"
