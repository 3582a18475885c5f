"""Cells as days since 1970, with the order of day and month decided for each column from the whole file."""

from itertools import product

from qfraud.core.columns import SECONDS_PER_DAY
from qfraud.core.errors import QfraudError, Unclear, check_choice
from qfraud.tables.database import Connection, literal, literals
from qfraud.tables.table import Table, shortened

DAY, MONTH = "day", "month"
# A two-digit year is tried first, as %Y would read 24 as the year 24.
_IN_ORDER = {DAY: ("%d %m %y", "%d %m %Y"), MONTH: ("%m %d %y", "%m %d %Y")}
_IN_WORDS = ("%d %b %y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_CLOCKS = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p")
_YEAR_FIRST = r"\d{4}[-/.]\d\d?[-/.]\d\d?"
_YEAR_LAST = r"\d\d?[-/.]\d\d?[-/.](\d{4}|\d\d)"
_WITH_MONTH_NAME = r"\d\d?[- ][A-Za-z]{3,9},?[- ](\d{4}|\d\d)|[A-Za-z]{3,9}[- ]\d\d?,?[- ]\d{4}"
# The ranges in which a number is a date. A spreadsheet counts days from 1900, and these are 1954 and 2064.
SPREADSHEET_DAYS, SPREADSHEET_1970 = range(20_000, 60_000), 25_569
YEAR_MONTH_DAY = range(1900_01_01, 2100_01_01)
UNIX_SECONDS = range(5 * 10**8, 4 * 10**9)
UNIX_MILLISECONDS = range(5 * 10**11, 4 * 10**12)
DATE_NUMBERS = (SPREADSHEET_DAYS, YEAR_MONTH_DAY, UNIX_SECONDS, UNIX_MILLISECONDS)


def written_time_sql(cell: str, order: str) -> str:
    """SQL for the Unix seconds of a date or time of day that is written out, or NULL if the text is none."""
    text = f"trim({cell})"
    spaced = rf"regexp_replace(regexp_replace({text}, '(:\d\d)(\.\d+)?( UTC)?$', '\1'), '[-/., ]+', ' ', 'g')"

    def starts(pattern: str) -> str:
        return f"regexp_full_match({text}, {literal(f'({pattern})([ ,T].*)?')})"

    def parsed(*dates: str) -> str:
        formats = [*dates, *map(" ".join, product(dates, _CLOCKS))]
        return f"epoch(try_strptime({spaced}, {literals(formats)}))"

    return rf"""CASE
        WHEN {starts(_YEAR_FIRST)} THEN coalesce(epoch(TRY_CAST({text} AS TIMESTAMPTZ)), {parsed("%Y %m %d")})
        WHEN {starts(_YEAR_LAST)} THEN {parsed(*_IN_ORDER[order])}
        WHEN {starts(_WITH_MONTH_NAME)} THEN {parsed(*_IN_WORDS)}
        WHEN regexp_full_match({text}, '(19|20)\d\d-\d\d') THEN epoch(try_strptime({text}, '%Y-%m'))
        WHEN regexp_matches({text}, '^\d\d?:\d\d') THEN epoch(try_strptime({spaced}, {literals(_CLOCKS)})::TIME)
        END"""


def days_sql(cell: str, order: str) -> str:
    """SQL for a cell of a column of dates, which a tool may have saved as a number."""
    number = f"TRY_CAST({cell} AS DOUBLE)"

    def within(numbers: range) -> str:
        return f"{number} BETWEEN {numbers.start} AND {numbers.stop}"

    return f"""CASE
        WHEN {number} IS NULL THEN {written_time_sql(f"{cell}::VARCHAR", order)}
        WHEN {within(SPREADSHEET_DAYS)} THEN round(({number} - {SPREADSHEET_1970}) * {SECONDS_PER_DAY})
        WHEN {within(YEAR_MONTH_DAY)} THEN epoch(try_strptime({number}::BIGINT::VARCHAR, '%Y%m%d'))
        WHEN {within(UNIX_SECONDS)} THEN {number}
        WHEN {within(UNIX_MILLISECONDS)} THEN {number} / 1000 END / {SECONDS_PER_DAY}"""


def date_order_of(database: Connection, table: Table, column: int, given: str | None) -> str | None:
    """Which comes first in the column's dates, if that matters. `given` settles a column that doesn't show it."""
    if given is not None:
        check_choice("The date order", given, _IN_ORDER)
    ((needs_day, needs_month, doubtful),) = table.fetch(
        database,
        f"""SELECT min(cell) FILTER (by_month IS NULL), min(cell) FILTER (by_day IS NULL),
            min(cell) FILTER (by_day != by_month)
        FROM (
            SELECT cell, {written_time_sql("cell", DAY)} AS by_day, {written_time_sql("cell", MONTH)} AS by_month
            FROM (SELECT DISTINCT {table.text(column)} AS cell FROM {table.rows})
            WHERE regexp_matches(cell, {literal("^" + _YEAR_LAST)}))
        WHERE coalesce(by_day, by_month) IS NOT NULL""",
    )
    where = f"{table.path}: column {table.names[column]!r}"
    if needs_day and needs_month:
        raise QfraudError(
            f'{where} has both "{shortened(needs_day)}" and "{shortened(needs_month)}". Write its dates in one order.'
        )
    if needs_day or needs_month:
        return DAY if needs_day else MONTH
    if given or not doubtful:
        return given
    # No country puts the month first between points.
    if "." in doubtful[:3]:
        return DAY
    doubt = f'{where} has "{shortened(doubtful)}", where the day or the month may come first.'
    advice = "Give --date-order day or --date-order month, or write the year first (in Python, use to_datetime)."
    raise Unclear(f"{doubt} {advice}", "date_order", f"{doubt} Which does (day or month)?")
