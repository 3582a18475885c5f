"""Matching the transfers in `once` that have no hash with those that other layouts list.

Layouts give different details: a hash, a block, a position, a time. Transfers with the same details were
counted once already. Here each kind is paired off, one to one, with the kinds that have more, wherever
parties and value are equal and no detail that both have differs.
"""

from itertools import product

from qfraud.tables.database import Connection, one
from qfraud.transactions.listing import CONDUCT, PLACES

DETAILS = ("tx", *PLACES)
# In turn. A failed try is often repeated at once, and some layouts don't name a new contract.
_PARTIES = (("receiver", "failed"), ("receiver",), ("CASE WHEN NOT creates THEN receiver END",))

Kind = frozenset[str]


def match_hashless(database: Connection) -> None:
    database.execute("CREATE TABLE known AS FROM once WHERE tx IS NOT NULL")
    for kind in sorted(_kinds(database, "once"), key=lambda kind: (-len(kind), sorted(kind))):
        if "tx" not in kind:
            _absorb(database, kind)
    database.execute("DROP TABLE once; ALTER TABLE known RENAME TO once")


def _absorb(database: Connection, kind: Kind) -> None:
    """Add the transfers of this kind to `known`. One that is there already gains its details."""
    database.execute(f"""
        CREATE OR REPLACE TABLE pending AS FROM once WHERE {_is_of(kind)};
        CREATE OR REPLACE TABLE matches (known BIGINT, pending BIGINT)""")
    others = sorted(_kinds(database, "known"), key=lambda other: (-len(other & kind), sorted(other)))
    for other, parties in product(others, _PARTIES):
        keys = ["sender", "value", "count", *parties, *sorted(kind & other)]
        known, pending = _unmatched("known", other, keys), _unmatched("pending", kind, keys)
        database.execute(f"INSERT INTO matches SELECT a.row, b.row FROM {known} a JOIN {pending} b USING (key, turn)")
        if one(database, "SELECT (SELECT count(*) FROM matches) = count(*) FROM pending"):
            break
    learnt = ", ".join(f"coalesce(known.{name}, twin.{name}) AS {name}" for name in ("receiver", *PLACES, *CONDUCT))
    database.execute(f"""
        CREATE OR REPLACE TABLE known AS
        SELECT known.* REPLACE ((known.failed OR twin.failed) IS TRUE AS failed, {learnt})
        FROM known
        LEFT JOIN matches ON matches.known = known.rowid LEFT JOIN pending twin ON twin.rowid = matches.pending
        UNION ALL SELECT pending.* FROM pending ANTI JOIN matches ON matches.pending = pending.rowid""")


def _kinds(database: Connection, table: str) -> list[Kind]:
    given = ", ".join(f"{detail} IS NOT NULL" for detail in DETAILS)
    rows = database.execute(f"SELECT DISTINCT {given} FROM {table}").fetchall()
    return [frozenset(detail for detail, is_given in zip(DETAILS, row) if is_given) for row in rows]


def _is_of(kind: Kind) -> str:
    return " AND ".join(f"{detail} IS NOT NULL" if detail in kind else f"{detail} IS NULL" for detail in DETAILS)


def _unmatched(table: str, kind: Kind, keys: list[str]) -> str:
    """Successes take their turn first, as a list that can't show failures more often leaves them out."""
    key = f"hash({', '.join(keys)})"
    turn = f"row_number() OVER (PARTITION BY {key} ORDER BY {', '.join(['failed', *sorted(kind), 'receiver'])})"
    return f"""(
        SELECT {table}.rowid AS row, {key} AS key, {turn} AS turn
        FROM {table} ANTI JOIN matches ON matches.{table} = {table}.rowid WHERE {_is_of(kind)})"""
