"""Giving every transfer its time, and saying why where that can't be done."""

from collections.abc import Sequence

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection, one
from qfraud.tables.table import Fault, Table
from qfraud.transactions import columns
from qfraud.transactions.listing import Content
from qfraud.transactions.times import seconds_sql, time_columns
from qfraud.transactions.transfers import Transfers, files_of

_NOT_A_TIME = "which is not a sure time to the second, such as 2024-01-31 10:00:00 or 1706695200"
# The years 2009 to 2099, as a spreadsheet counts days and as YYYYMMDD.
_DATES_AS_NUMBERS = (range(39_814, 73_051), range(20_090_101, 21_000_101))


def fill_in_moments(database: Connection, blocks: Sequence[Table]) -> None:
    """A row with no time takes that of its block or transaction, from a file of blocks or another row."""
    if not one(database, f"SELECT count(*) > count(moment) FROM listed WHERE content = {Content.TRANSFER}"):
        return
    database.execute("CREATE TABLE block_times (block BIGINT, moment BIGINT)")
    for table in blocks:
        number, seconds = table.find("number", *columns.BLOCKS), seconds_sql(table)
        if number is not None and seconds is not None:
            with table.reading():
                times = f"SELECT TRY_CAST(c{number} AS BIGINT), {seconds} FROM {table.rows}"
                database.execute(f"INSERT INTO block_times {times}")
    for shared, known in (("block", "block_times"), ("block", "listed"), ("tx", "listed")):
        database.execute(f"""
            UPDATE listed SET moment = timed.moment
            FROM (SELECT {shared}, min(moment) AS moment FROM {known} WHERE moment IS NOT NULL GROUP BY ALL) timed
            WHERE listed.moment IS NULL AND listed.{shared} = timed.{shared}""")
    database.execute("DROP TABLE block_times")


def why_untimed(database: Connection, sources: Sequence[Transfers]) -> str | None:
    """Why some transfers in `ledger` have no time of their own, or None if all have one."""
    transfers, untimed, most_in_a_row, earliest, latest = database.execute(
        "SELECT count(*), count(*) - count(moment), max(count), min(moment), max(moment) FROM ledger"
    ).fetchall()[0]
    if most_in_a_row > 1:
        return "Some rows sum up several transactions, which then have no time of their own."
    if not untimed and any(earliest in days and latest in days for days in _DATES_AS_NUMBERS):
        return f"The times run from {earliest} to {latest}, which look like dates and not like seconds."
    if not untimed:
        return None
    amount = (
        "No transfer has a time" if untimed == transfers else f"{untimed:,} of {transfers:,} transfers have no time"
    )
    # A file whose failed rows alone lack a time is the last to blame.
    first = f"SELECT file FROM listed WHERE moment IS NULL AND content = {Content.TRANSFER} ORDER BY failed, file"
    file = files_of(sources)[one(database, f"{first} LIMIT 1")]
    table = next(source.table for source in sources if file in source.table.files).over(file)
    if not time_columns(table):
        return f"{amount}: {file.path} has no column such as timestamp or block_time."
    try:
        table.refuse_first(database, [Fault(f"{seconds_sql(table)} IS NULL", time_columns(table)[0], _NOT_A_TIME)])
    except QfraudError as fault:
        return f"{amount}: {fault}"
    return f"{amount}."
