"""What each column of a table is good for: a feature, an id, or neither."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from qfraud.core.label_words import MISSING
from qfraud.core.names import plain_name
from qfraud.tables.database import Connection, literal
from qfraud.tables.numbers import COMMA, POINT, cells_sql, feature_sql, number_sql
from qfraud.tables.table import Table

# Amounts with a unit count as numbers, so that their column is refused and not passed over as text.
WITH_UNIT = r"\(?-?[$€£¥] ?-?[\d.,]+\)?|-?[\d.,]+ ?[$€£¥%]|-?[\d.,]+ [A-Z]{3,4}|\([\d.,]+\)"
# One quick test that spares most words the slower ones.
_MAY_BE_NUMBER = r"(?i)[^a-z]*(e[-+]?\d+| [a-z]{3,4}|true|false)?\s*"
ID_ENDINGS = {"id", "uuid", "guid", "key", "hash", "iban"}
SERIAL_ENDINGS = {"number", "no", "nr"}
# On their own these name an id. After another word they often name an amount, as balance_account does.
HOLDERS = {"account", "address", "addr", "wallet", "card", "customer", "user", "client", "transaction", "tx"}
PARTIES = {"from", "to", "sender", "receiver", "source", "target", "bank", "contract"}
ROW_NAMES = {"index", "row", "rowid", "rownumber", "no", "nr", "serial"}
MEASURE_WORDS = {"per", "by", "same", "num", "n", "count", "unique", "distinct", "total", "avg", "mean"}
# A spreadsheet may save a date as its count of days since 1900. These are 1954 and 2064.
DATE_WORDS, FIRST_DAY, LAST_DAY = {"date", "datetime"}, 20_000, 60_000
# With fewer rows, a feature can count up by chance.
FEWEST_COUNTING = 20
# Hours and months have a leading zero too, but are shorter than a code.
SHORTEST_CODE = 3


class Role(StrEnum):
    FEATURE = "feature"
    ID = "id"
    TEXT = "text"
    EMPTY = "empty"


@dataclass
class _Profile:
    """Counts of a column's cells over the whole file."""

    filled: int
    numbers: int
    whole: int
    codes: int
    different_numbers: int
    different_words: int
    lowest: float | None
    highest: float | None


def is_row_number(name: str) -> bool:
    """The names that pandas, R and spreadsheets give to a column that only counts the rows."""
    plain = plain_name(name)
    return not plain or plain in ROW_NAMES or plain.startswith(("unnamed:", "indexlevel"))


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)]


def is_named_as_id(name: str) -> bool:
    words = _words(name)
    if not words or MEASURE_WORDS.intersection(words):
        return False
    if words[-1] in ID_ENDINGS or re.fullmatch(f"({'|'.join(HOLDERS)})(id|hash|number|no)?", plain_name(name)):
        return True
    return len(words) == 2 and words[0] in PARTIES and words[1] in HOLDERS - {"transaction", "tx"}


def column_roles(database: Connection, table: Table, columns: Sequence[int]) -> dict[int, Role]:
    profiles = _profiles(database, table, columns)
    roles = {column: _role(table, column, profiles.get(column)) for column in columns}
    features = [column for column in columns if roles[column] == Role.FEATURE]
    serials = [column for column in features if _is_serial(database, table, column, profiles[column])]
    return roles | dict.fromkeys(serials, Role.ID)


def _role(table: Table, column: int, profile: _Profile | None) -> Role:
    name = table.names[column]
    if profile is None or not profile.filled:
        return Role.EMPTY
    if column in table.index:
        return Role.ID
    # A text column may say 0 for nothing, but has more different words than numbers.
    if 2 * profile.numbers < profile.filled or profile.different_words >= profile.different_numbers:
        return Role.ID if is_named_as_id(name) else Role.TEXT
    if DATE_WORDS.intersection(_words(name)[-1:]) and _are_day_numbers(profile):
        return Role.TEXT
    is_flag = profile.different_numbers <= 2 and profile.filled > 10
    is_named_so = is_row_number(name) or is_named_as_id(name)
    could_be_id = profile.whole == profile.numbers and not is_flag
    return Role.ID if could_be_id and (is_named_so or profile.codes) else Role.FEATURE


def _are_day_numbers(profile: _Profile) -> bool:
    return all(FIRST_DAY <= (day or 0) <= LAST_DAY for day in (profile.lowest, profile.highest))


def _is_serial(database: Connection, table: Table, column: int, profile: _Profile) -> bool:
    """Whether it counts the rows in their order, or is named like PolicyNumber and never repeats."""
    # The count of different numbers is an estimate.
    if profile.whole < max(profile.filled, FEWEST_COUNTING) or 2 * profile.different_numbers < profile.filled:
        return False
    if SERIAL_ENDINGS.intersection(_words(table.names[column])[-1:]):
        return is_key(database, table, column)
    offsets = f"SELECT TRY_CAST(c{column} AS DOUBLE) - row_number() OVER () AS lead FROM {table.rows}"
    return table.fetch(database, f"SELECT min(lead) = max(lead) FROM ({offsets})")[0][0]


def _profiles(database: Connection, table: Table, columns: Sequence[int]) -> dict[int, _Profile]:
    """A cell counts as a number here if either decimal mark makes it one."""
    parts = []
    if texts := [column for column in columns if column not in table.numeric]:
        with_unit = f"CASE WHEN regexp_full_match(trim(cell), {literal(WITH_UNIT)}) THEN hash(cell) / 1e20 END"
        odd = f"coalesce({feature_sql('cell', POINT)}, {number_sql('cell', COMMA)}, {with_unit})"
        number = (
            f"coalesce(TRY_CAST(cell AS DOUBLE), CASE WHEN regexp_full_match(cell, '{_MAY_BE_NUMBER}') THEN {odd} END)"
        )
        parts.append(f"SELECT place, cell, {number} AS number FROM {cells_sql(table, texts)}")
    if typed := [column for column in columns if column in table.numeric]:
        values = ", ".join(f"c{column}::DOUBLE" for column in typed)
        parts.append(
            f"SELECT unnest({typed}) AS place, NULL::VARCHAR AS cell, unnest([{values}]) AS number FROM {table.rows}"
        )
    is_code = f"CASE WHEN cell >= '00' AND cell < '0:' THEN regexp_full_match(cell, '[0-9]{{{SHORTEST_CODE},}}') END"
    is_word = f"CASE WHEN strlen(cell) > 6 AND cell[1] > ' ' THEN true ELSE lower(trim(cell)) NOT IN {MISSING} END"
    profiles: dict[int, _Profile] = {}
    for cells in parts:
        query = f"""
            SELECT place, count(*), count(number), count(*) FILTER (number = floor(number) AND number >= 0),
                count(*) FILTER ({is_code}), approx_count_distinct(number),
                approx_count_distinct(cell) FILTER (number IS NULL), min(number), max(number)
            FROM ({cells})
            WHERE CASE WHEN number IS NULL THEN {is_word} ELSE NOT isnan(number) END
            GROUP BY place"""
        profiles |= {place: _Profile(*counts) for place, *counts in table.fetch(database, query)}
    return profiles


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
