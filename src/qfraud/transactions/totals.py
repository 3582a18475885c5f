"""The sums behind the seven account features of Ray's section 5."""

from dataclasses import dataclass, replace

from qfraud.tables.database import Connection, insert_in_parts, one
from qfraud.transactions.coins import MOST_OF_ANY_COIN


@dataclass(frozen=True)
class _Step:
    columns: str
    query: str


# Each pair of accounts is summed once, then seen from both ends. A transfer to oneself counts as in and
# as out, as in NetworkX. Whole wei add up exactly, so the order of the rows doesn't matter. Each step
# is a table of its own, because DuckDB spills one large operation at a time far better than several.
_STEPS = {
    "pairs": _Step(
        "sender UBIGINT, receiver UBIGINT, count BIGINT, wei {wei}",
        """SELECT sender, receiver, sum(count), sum((ether * 1e18)::{wei})
        FROM ledger WHERE in_part(sender) GROUP BY ALL""",
    ),
    "mutual": _Step(
        "own UBIGINT",
        """SELECT sender FROM (FROM pairs WHERE in_part(sender)) forth
        SEMI JOIN (FROM pairs WHERE in_part(receiver)) back
            ON forth.sender = back.receiver AND forth.receiver = back.sender""",
    ),
    "totals": _Step(
        "own UBIGINT, in_degree BIGINT, out_degree BIGINT, in_strength DOUBLE, out_strength DOUBLE, neighbors BIGINT",
        """SELECT own, sum(received), sum(sent), sum(wei_in) / 1e18, sum(wei_out) / 1e18, sum(is_new)
        FROM (
            SELECT receiver AS own, count AS received, 0 AS sent, wei AS wei_in, 0 AS wei_out, 1 AS is_new FROM pairs
            UNION ALL SELECT sender, 0, count, 0, wei, 1 FROM pairs
            UNION ALL SELECT own, 0, 0, 0, 0, -1 FROM mutual)
        WHERE in_part(own) GROUP BY own""",
    ),
}
# Where each account has its own span of time, a pair's two ends see different transfers.
_STEPS_FROM_EVENTS = {
    "ends": _Step(
        "own UBIGINT, received BIGINT, sent BIGINT, wei_in {wei}, wei_out {wei}",
        """SELECT own, count(*) FILTER (NOT is_out), count(*) FILTER (is_out),
            sum(CASE WHEN is_out THEN 0 ELSE wei END), sum(CASE WHEN is_out THEN wei ELSE 0 END)
        FROM (SELECT *, (ether * 1e18)::{wei} AS wei FROM events) WHERE in_part(own) GROUP BY own, other""",
    ),
    "totals": replace(
        _STEPS["totals"],
        query="""SELECT own, sum(received), sum(sent), sum(wei_in) / 1e18, sum(wei_out) / 1e18, count(*)
        FROM ends WHERE in_part(own) GROUP BY own""",
    ),
}


def sum_up(database: Connection, from_events: bool, may_be_huge: bool) -> None:
    """Create `totals`, and drop the ledger. Only a failed transfer can claim more wei than 128 bits hold."""
    is_huge = may_be_huge and one(database, f"SELECT max(ether) > {MOST_OF_ANY_COIN} FROM ledger")
    wei = "DOUBLE" if is_huge else "HUGEINT"
    for name, step in (_STEPS_FROM_EVENTS if from_events else _STEPS).items():
        database.execute(f"CREATE TABLE {name} ({step.columns.format(wei=wei)})")
        insert_in_parts(database, f"INSERT INTO {name} {step.query.format(wei=wei)}")
        # Only the first step reads the rows, which take the most room.
        database.execute("DROP TABLE IF EXISTS listed; DROP TABLE IF EXISTS merged")
    # An account that the user exported gets a row, even if all of its transactions failed.
    database.execute("INSERT INTO totals SELECT DISTINCT own, 0, 0, 0, 0, 0 FROM owners ANTI JOIN totals USING (own)")
