"""Each transfer as both of its parties see it."""

from qfraud.core.columns import SECONDS_PER_DAY
from qfraud.tables.database import Connection, insert_in_parts

_BOTH_SIDES = """
    SELECT receiver AS own, sender AS other, false AS is_out, moment, ether, is_call
    FROM ledger WHERE is_ours(receiver)
    UNION ALL SELECT sender, receiver, true, moment, ether, is_call FROM ledger WHERE is_ours(sender)"""


def create_events(database: Connection, first_days: float | None) -> None:
    """Create the view `events(own, other, is_out, moment, ether, is_call)`.

    With `first_days`, a transfer may be early enough for one of its parties and too late for the other.
    """
    if first_days is None:
        database.execute(f"CREATE VIEW events AS {_BOTH_SIDES}")
        return
    database.execute("CREATE TABLE starts (own UBIGINT, start BIGINT)")
    insert_in_parts(
        database, f"INSERT INTO starts SELECT own, min(moment) FROM ({_BOTH_SIDES}) WHERE in_part(own) GROUP BY own"
    )
    database.execute(f"CREATE TABLE events AS FROM ({_BOTH_SIDES}) LIMIT 0")
    insert_in_parts(
        database,
        f"""INSERT INTO events SELECT * EXCLUDE (start)
        FROM ({_BOTH_SIDES}) JOIN (FROM starts WHERE in_part(own)) USING (own)
        WHERE moment - start < {float(first_days) * SECONDS_PER_DAY}""",
    )
    database.execute("DROP TABLE starts")
