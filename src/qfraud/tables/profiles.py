"""Counts of what each column holds, over the whole file."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from qfraud.core.label_words import MISSING
from qfraud.tables.database import Connection, literals
from qfraud.tables.dates import DAY, MONTH, written_time_sql
from qfraud.tables.numbers import COMMA, POINT, amount_sql, cells_sql, flag_sql, has_unit_sql, number_sql, unit_sql
from qfraud.tables.table import Table

_SPREADSHEET_ERRORS = ("#div/0!", "#value!", "#ref!", "#num!", "#null!")
_NO_DATE = ("nat", "0000-00-00", "0000-00-00 00:00:00")
# Among numbers and dates these all say "empty". Among categories, "unknown" is one of them.
NO_VALUE = (*MISSING, *_SPREADSHEET_ERRORS, *_NO_DATE, "unknown", "missing", "n.a.", "nil", "--", ".")
# One quick test that spares most words the slower ones.
_MAY_BE_NUMBER = r"(?i)[^a-z]*(e[-+]?\d+|true|false)?\s*"
# Hours and months have a leading zero too, but are shorter than a code.
SHORTEST_CODE = 3
# A word that stands this often among numbers is no slip of the hand.
FEWEST_REPEATS = 5


@dataclass
class Words:
    """The cells that are no numbers."""

    different: int = 0
    dates: int = 0
    no_values: int = 0
    hexadecimal: int = 0
    mean_spaces: float = 0
    # The commonest few that repeat and have no digit, with their counts.
    repeated: dict[str, int] = field(default_factory=dict)


@dataclass
class Profile:
    filled: int
    numbers: int
    whole: int
    codes: int
    # An estimate, within about a fifth.
    different_numbers: int
    lowest: float | None
    highest: float | None
    unit: str | None
    different_units: int
    words: Words = field(default_factory=Words)

    def fits(self, numbers: range) -> bool:
        return all(numbers.start <= (end or 0) <= numbers.stop for end in (self.lowest, self.highest))


def column_profiles(database: Connection, table: Table, columns: Sequence[int]) -> dict[int, Profile]:
    """A column with no filled cell has none."""
    profiles: dict[int, Profile] = {}
    if texts := [column for column in columns if column not in table.numeric]:
        profiles |= _count_numbers(database, table, _text_cells(table, texts))
    if typed := [column for column in columns if column in table.numeric]:
        values = ", ".join(f"c{column}::DOUBLE" for column in typed)
        cells = (
            f"SELECT unnest({typed}) AS place, NULL::VARCHAR AS cell, unnest([{values}]) AS number FROM {table.rows}"
        )
        profiles |= _count_numbers(database, table, cells)
    if with_words := [column for column, profile in profiles.items() if profile.numbers < profile.filled]:
        for column, words in _count_words(database, table, with_words).items():
            profiles[column].words = words
    return profiles


def _text_cells(table: Table, columns: Sequence[int]) -> str:
    """A cell counts as a number here if either decimal mark makes it one."""
    plain = (
        f"coalesce({number_sql('cell', POINT)}, {number_sql('cell', COMMA)}, {flag_sql('cell', ['true'], ['false'])})"
    )
    number = f"""coalesce(TRY_CAST(cell AS DOUBLE), CASE
        WHEN {has_unit_sql("cell")} THEN coalesce({amount_sql("cell", POINT)}, {amount_sql("cell", COMMA)})
        WHEN regexp_full_match(cell, '{_MAY_BE_NUMBER}') THEN {plain} END)"""
    return f"SELECT place, cell, {number} AS number FROM {cells_sql(table, columns)}"


def _count_numbers(database: Connection, table: Table, cells: str) -> dict[int, Profile]:
    is_code = f"CASE WHEN cell >= '00' AND cell < '0:' THEN regexp_full_match(cell, '[0-9]{{{SHORTEST_CODE},}}') END"
    is_word = f"CASE WHEN strlen(cell) > 6 AND cell[1] > ' ' THEN true ELSE lower(trim(cell)) NOT IN {MISSING} END"
    unit = f"CASE WHEN number IS NOT NULL AND TRY_CAST(cell AS DOUBLE) IS NULL AND {has_unit_sql('cell')} THEN "
    unit += f"nullif({unit_sql('cell')}, '') END"
    query = f"""
        SELECT place, count(*), count(number), count(*) FILTER (number = floor(number) AND number >= 0),
            count(*) FILTER ({is_code}), approx_count_distinct(number), min(number), max(number),
            min(unit), approx_count_distinct(unit)
        FROM (SELECT *, {unit} AS unit FROM ({cells}))
        WHERE CASE WHEN number IS NULL THEN {is_word} ELSE NOT isnan(number) END
        GROUP BY place"""
    return {place: Profile(*counts) for place, *counts in table.fetch(database, query)}


def _count_words(database: Connection, table: Table, columns: Sequence[int]) -> dict[int, Words]:
    is_date = f"coalesce({written_time_sql('spelt', DAY)}, {written_time_sql('spelt', MONTH)}) IS NOT NULL"
    is_no_value = f"word IN {literals(NO_VALUE)}"
    is_repeated = rf"cells >= {FEWEST_REPEATS} AND NOT regexp_matches(word, '\d') AND NOT {is_no_value}"
    query = f"""
        SELECT place, count(*), sum(CASE WHEN {is_date} THEN cells ELSE 0 END),
            sum(CASE WHEN {is_no_value} THEN cells ELSE 0 END),
            sum(CASE WHEN regexp_full_match(word, '(0x)?[0-9a-f-]{{32,}}') THEN cells ELSE 0 END),
            avg(length(word) - length(replace(word, ' ', ''))),
            max({{'cells': cells, 'word': word}}, 3) FILTER ({is_repeated})
        FROM (
            SELECT place, lower(trim(cell)) AS word, min(cell) AS spelt, count(*) AS cells
            FROM ({_text_cells(table, columns)}) WHERE number IS NULL AND word NOT IN {MISSING} GROUP BY ALL)
        GROUP BY place"""
    return {
        place: Words(*counts, repeated={found["word"]: found["cells"] for found in repeated or ()})  # type: ignore[misc]
        for place, *counts, repeated in table.fetch(database, query)
    }
