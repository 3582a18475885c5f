"""Giving every transfer its time, and saying why where that can't be done."""

from collections.abc import Sequence

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection
from qfraud.tables.table import Fault, Table
from qfraud.transactions import columns
from qfraud.transactions.listing import Content
from qfraud.transactions.parts import Parts
from qfraud.transactions.times import seconds_sql, time_columns
from qfraud.transactions.transfers import Transfers, source_of_file

_NOT_A_TIME = "which is not a sure time to the second, such as 2024-01-31 10:00:00 or 1706695200"
# The years 2009 to 2099, as a spreadsheet counts days and as YYYYMMDD.
_DATES_AS_NUMBERS = (range(39_814, 73_051), range(20_090_101, 21_000_101))


def lacks_moments(parts: Parts) -> bool:
    return any(parts.sums(f"SELECT count(*) - count(moment) FROM listed WHERE content = {Content.TRANSFER}"))


def list_block_times(database: Connection, blocks: Sequence[Table]) -> None:
    database.execute("CREATE TABLE block_times (block BIGINT, moment BIGINT)")
    for table in blocks:
        number, seconds = table.find("number", *columns.BLOCKS), seconds_sql(table)
        if number is not None and seconds is not None:
            with table.reading():
                times = f"SELECT TRY_CAST(c{number} AS BIGINT), {seconds} FROM {table.rows}"
                database.execute(f"INSERT INTO block_times {times}")


def fill_in_moments(database: Connection, shared: str, known: str) -> None:
    """A row with no time takes that of the rows in the table `known` that have the same value of `shared`."""
    database.execute(f"""
        UPDATE listed SET moment = timed.moment
        FROM (SELECT {shared}, min(moment) AS moment FROM {known} WHERE moment IS NOT NULL GROUP BY ALL) timed
        WHERE listed.moment IS NULL AND listed.{shared} = timed.{shared}""")


def why_untimed(parts: Parts, sources: Sequence[Transfers]) -> str | None:
    """Why some transfers in `ledger` have no time of their own, or None if all have one."""
    transfers, untimed, summed_up = parts.sums(
        "SELECT count(*), count(*) - count(moment), count(*) FILTER (count > 1) FROM ledger"
    )
    if summed_up:
        return "Some rows sum up several transactions, which then have no time of their own."
    if not untimed:
        return _why_not_seconds(parts)
    amount = (
        "No transfer has a time" if untimed == transfers else f"{untimed:,} of {transfers:,} transfers have no time"
    )
    # A file whose failed rows alone lack a time is the last to blame.
    lacking = f"SELECT DISTINCT failed, file FROM listed WHERE moment IS NULL AND content = {Content.TRANSFER}"
    _, number = min(parts.fetch(lacking))
    table = source_of_file(sources, number).table
    if not time_columns(table):
        return f"{amount}: {table.path} has no column such as timestamp or block_time."
    try:
        table.refuse_first(parts.desk, [Fault(f"{seconds_sql(table)} IS NULL", time_columns(table)[0], _NOT_A_TIME)])
    except QfraudError as fault:
        return f"{amount}: {fault}"
    return f"{amount}."


def _why_not_seconds(parts: Parts) -> str | None:
    ends = [
        end for ends in parts.fetch("SELECT min(moment), max(moment) FROM ledger HAVING count(*) > 0") for end in ends
    ]
    earliest, latest = min(ends), max(ends)
    if any(earliest in days and latest in days for days in _DATES_AS_NUMBERS):
        return f"The times run from {earliest} to {latest}, which look like dates and not like seconds."
    return None
