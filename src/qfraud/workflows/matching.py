"""Finding a model's columns in a table to be scored, and the column that names its rows."""

from dataclasses import dataclass

from qfraud.core.errors import QfraudError
from qfraud.core.label_words import FRAUD, spelling
from qfraud.storage.saved_model import SavedModel
from qfraud.tables.column_names import is_named_as_id, is_row_number
from qfraud.tables.database import Connection
from qfraud.tables.keys import is_key, key_column
from qfraud.tables.profiles import column_profiles
from qfraud.tables.roles import NAMING_ROLES, role_of
from qfraud.tables.table import Table, shortened

# Enough rows to tell an id from a feature that the model doesn't use.
ROLE_ROWS = 5000


def feature_places(table: Table, wanted: list[str]) -> list[int]:
    """A column that has one of the model's names exactly never stands in for another."""
    places = {name: table.distinct_names.index(name) for name in set(wanted).intersection(table.distinct_names)}
    for name in wanted:
        if name not in places:
            alike = [place for place in table.find_all(name) if place not in places.values()]
            if len(alike) > 1:
                raise QfraudError(f"{table.path} has more than one column that could be {name!r}.")
            if alike:
                places[name] = alike[0]
    if missing := [shortened(name, 60) for name in wanted if name not in places]:
        from qfraud.transactions.behaviour import BEHAVIOUR_FEATURES

        advice = " Make it from exports with times, and without --seven." if missing[0] in BEHAVIOUR_FEATURES else ""
        raise QfraudError(f"{table.path} lacks columns that the model needs: {', '.join(missing[:10])}.{advice}")
    for name in wanted:
        if any(place not in places.values() for place in table.find_all(name)):
            raise QfraudError(f"{table.path} has more than one column named {name!r}.")
    return [places[name] for name in wanted]


@dataclass
class RowNaming:
    """The column that names the rows. If it is no key, their numbers are written too."""

    column: int | None
    is_key: bool


def row_naming(
    database: Connection, table: Table, model: SavedModel, chosen: str | None, features: list[int]
) -> RowNaming:
    if chosen is not None:
        return RowNaming(table.column(chosen), is_key=True)
    own = table.find_all(model.id_column)[:1] if model.id_column else []
    if own and is_key(database, table, own[0]):
        return RowNaming(own[0], is_key=True)
    others = [place for place in range(len(table.names)) if place not in features and place not in own]
    head = table.head(ROLE_ROWS)
    profiles = column_profiles(database, head, others)
    candidates = [place for place in others if role_of(database, head, place, profiles) in NAMING_ROLES]
    key = key_column(database, table, candidates)
    # An id that repeats still says more than a count of the rows does.
    repeating = [place for place in own + candidates if is_named_as_id(table.names[place])] or own
    if key is not None and not (repeating and is_row_number(table.names[key])):
        return RowNaming(key, is_key=True)
    return RowNaming(next(iter(repeating), None), is_key=False)


@dataclass
class KnownFraud:
    """The column of labels, and its spellings that mean fraud."""

    column: int
    labels: set[str]


def known_fraud(table: Table, model: SavedModel, chosen: str | None) -> KnownFraud | None:
    """The label is the `chosen` column, or the one that trained the model, or the one that `qfraud features` writes."""
    record = model.training
    trained = [] if record is None else table.find_all(record.label_column)
    column = table.column(chosen) if chosen is not None else next(iter(trained or table.find_all("label")), None)
    if column is None:
        return None
    if record is not None and column in trained:
        return KnownFraud(column, set(record.fraud_labels))
    own_label = spelling(model.detector.fraud_label)
    return KnownFraud(column, FRAUD if own_label in FRAUD else {own_label})
