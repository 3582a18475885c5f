"""What each column of a table is good for: a feature of some kind, an id, or neither."""

from collections.abc import Mapping
from enum import StrEnum

from qfraud.tables import column_names
from qfraud.tables.database import Connection
from qfraud.tables.dates import DATE_NUMBERS
from qfraud.tables.keys import is_key
from qfraud.tables.profiles import FEWEST_REPEATS, Profile
from qfraud.tables.table import Table

# With fewer rows, a feature can count up by chance.
FEWEST_COUNTING = 20
# Up to this many values are categories even under an id's name, or written as sentences, or mixed with numbers.
FEW_VALUES = 25
PROSE_SPACES = 4
MOST_UNITS = 3


class Role(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    ID = "id"
    ROW_NUMBER = "row number"
    TEXT = "free text"
    CONSTANT = "constant"
    EMPTY = "empty"


FEATURE_ROLES = (Role.NUMBER, Role.CATEGORY, Role.DATE)
NAMING_ROLES = (Role.ID, Role.ROW_NUMBER, Role.TEXT)


def role_of(database: Connection, table: Table, column: int, profiles: Mapping[int, Profile]) -> Role:
    name, profile = table.names[column], profiles.get(column)
    if profile is None:
        return Role.EMPTY
    if column in table.index:
        return Role.ID
    kind = kind_of(name, profile)
    if kind == Role.CATEGORY:
        has_one_word = profile.words.different == 1 and not profile.numbers
        if has_one_word and profile.filled == table.count_rows(database) > 1:
            return Role.CONSTANT
        return _role_of_words(name, profile)
    is_flag = profile.different_numbers <= 2 and profile.filled > 10
    if kind == Role.DATE or is_flag or profile.whole < profile.numbers or profile.unit:
        return kind
    if column_names.is_named_as_id(name):
        return Role.ID
    if column_names.is_row_number(name) or _counts_rows(database, table, column, profile):
        return Role.ROW_NUMBER
    if _is_serial(database, table, column, profile):
        return Role.ID
    return _role_of_words(name, profile) if profile.codes else kind


def kind_of(name: str, profile: Profile) -> Role:
    """What the column is if it is a feature. A stray word among numbers or dates is refused when they are read."""
    words = profile.words
    values = profile.filled - words.no_values
    unless_repeated = values - sum(words.repeated.values())
    if words.dates and words.dates + profile.numbers >= 0.9 * unless_repeated and words.dates > profile.numbers:
        return Role.DATE
    if not profile.numbers or profile.different_units > MOST_UNITS:
        return Role.CATEGORY
    if profile.numbers < values:
        are_slips = values - profile.numbers < FEWEST_REPEATS and words.different < profile.different_numbers
        are_measures = profile.different_numbers > FEW_VALUES and profile.numbers >= 0.9 * unless_repeated
        if column_names.is_named_as_code(name) or not (are_slips or are_measures):
            return Role.CATEGORY
    if column_names.is_named_as_date(name) and any(map(profile.fits, DATE_NUMBERS)):
        return Role.DATE
    return Role.NUMBER


def _role_of_words(name: str, profile: Profile) -> Role:
    different = profile.words.different + profile.different_numbers
    if different <= FEW_VALUES and 5 * different <= profile.filled:
        return Role.CATEGORY
    if column_names.is_named_as_id(name) or 2 * profile.words.hexadecimal > profile.filled:
        return Role.ID
    if 2 * different <= profile.filled and profile.words.mean_spaces < PROSE_SPACES:
        return Role.CATEGORY
    return Role.TEXT if profile.words.mean_spaces >= 0.5 else Role.ID


def _counts_rows(database: Connection, table: Table, column: int, profile: Profile) -> bool:
    """Whether it goes up or down by one from row to row, though rows may be gone and joined tables start again."""
    if profile.filled < FEWEST_COUNTING or profile.different_numbers < max(FEWEST_COUNTING / 2, profile.filled / 10):
        return False
    number = f"TRY_CAST(c{column} AS DOUBLE)"
    steps = f"SELECT {number} - lag({number}) OVER () AS step FROM {table.head(10_000).rows}"
    shares = "greatest(count(*) FILTER (step = 1), count(*) FILTER (step = -1)) / greatest(count(step), 1)"
    # Hours and days go up by one too, so under such a name every step must.
    least = 1 if column_names.is_named_as_quantity(table.names[column]) else 0.8
    return table.fetch(database, f"SELECT {shares} FROM ({steps})")[0][0] >= least


def _is_serial(database: Connection, table: Table, column: int, profile: Profile) -> bool:
    """Whether it never repeats, and is named like PolicyNumber or is too crowded for that to be chance."""
    name = table.names[column]
    if profile.filled < FEWEST_COUNTING or 2 * profile.different_numbers < profile.filled:
        return False
    # Among n numbers drawn from a span, about n² / 2 / span pairs are equal.
    expected_repeats = profile.filled**2 / 2 / ((profile.highest or 0) - (profile.lowest or 0) + 1)
    is_crowded = expected_repeats > 12 and not column_names.is_named_as_quantity(name)
    return (is_crowded or column_names.is_named_as_serial(name)) and is_key(database, table, column)
