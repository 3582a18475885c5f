"""Which of a table's columns are features, and how to read each."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from qfraud.core.columns import Feature, category_spelling, natural_order
from qfraud.core.label_words import MISSING
from qfraud.tables.database import Connection
from qfraud.tables.dates import date_order_of
from qfraud.tables.profiles import Profile, column_profiles
from qfraud.tables.roles import FEATURE_ROLES, Role, kind_of, role_of
from qfraud.tables.table import Table, shortened

# Rarer ones are read as if they had not been seen.
MOST_CATEGORIES = 10_000


@dataclass
class Columns:
    """By their places in the table."""

    features: dict[int, Feature]
    left_out: dict[int, Role]

    def notes(self, table: Table) -> list[str]:
        notes = []
        for role in Role:
            names = [table.names[place] or "(no name)" for place, own in self.left_out.items() if own == role]
            if names:
                notes.append(f"Left out {role} columns: {', '.join(shortened(name, 60) for name in names)}.")
        for feature in self.features.values():
            if feature.empty_words:
                words = ", ".join(f'"{shortened(word)}"' for word in feature.empty_words)
                notes.append(f"Took {words} as empty in {shortened(feature.name, 60)}.")
        return notes


def find_features(
    database: Connection,
    table: Table,
    places: Sequence[int],
    keep: Collection[int] = (),
    fixed: Mapping[int, Role] | None = None,
    date_order: str | None = None,
) -> Columns:
    """The columns in `keep` are features whatever they look like, and those in `fixed` have that role."""
    fixed = fixed or {}
    profiles = column_profiles(database, table, [place for place in places if place not in fixed])
    columns = Columns({}, {})
    for place in places:
        if place in keep and place in profiles:
            role = kind_of(table.names[place], profiles[place])
        else:
            role = fixed.get(place) or role_of(database, table, place, profiles)
        if role in FEATURE_ROLES:
            columns.features[place] = _feature(database, table, place, role, profiles.get(place), date_order)
        else:
            columns.left_out[place] = role
    _add_categories(database, table, {p: own for p, own in columns.features.items() if own.holds == Role.CATEGORY})
    return columns


def _feature(
    database: Connection, table: Table, place: int, role: Role, profile: Profile | None, date_order: str | None
) -> Feature:
    feature = Feature(table.distinct_names[place], role.value)
    if profile is not None and role != Role.CATEGORY:
        feature.unit, feature.empty_words = profile.unit or "", sorted(profile.words.repeated)
    if role == Role.DATE:
        feature.date_order = date_order_of(database, table, place, date_order)
    return feature


def _add_categories(database: Connection, table: Table, features: dict[int, Feature]) -> None:
    if not features:
        return
    cells = ", ".join(map(table.text, features))
    found = table.fetch(
        database,
        f"""SELECT place, cell
        FROM (SELECT unnest({list(features)}) AS place, unnest([{cells}]) AS cell FROM {table.rows})
        WHERE cell IS NOT NULL GROUP BY place, cell
        QUALIFY row_number() OVER (PARTITION BY place ORDER BY count(*) DESC, cell) <= {MOST_CATEGORIES}
        ORDER BY count(*), cell""",
    )
    # Each is shown in its commonest spelling, which comes last.
    shown: dict[int, dict[str, str]] = {place: {} for place in features}
    for place, cell in found:
        if (spelt := category_spelling(cell)) not in MISSING:
            shown[place][spelt] = cell
    for place, feature in features.items():
        feature.categories = sorted(shown[place].values(), key=natural_order)


def as_written_here(
    database: Connection, table: Table, features: Mapping[int, Feature], date_order: str | None = None
) -> dict[int, Feature]:
    """A model's features, with this table's order of day and month. Where it doesn't show, it is the model's."""
    return {
        place: replace(feature, date_order=date_order_of(database, table, place, date_order or feature.date_order))
        if feature.holds == Role.DATE
        else feature
        for place, feature in features.items()
    }
