"""Each account's events in order of time, with what came before each."""

import glob
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from qfraud.tables.database import Connection, literal, literals, one, scratch_file, thread_count

# Accounts are taken a few at a time, so that their sums fit in memory.
EVENTS_AT_ONCE = 2**20
# DuckDB keeps at most 100 open.
MOST_FILES = 64
# Amounts are counted in ticks of 1e-10 ether: finer than people type, and coarse enough for all exports to agree.
TICK_DECIMALS = 10
TICKS = f"1e{TICK_DECIMALS}"
_MOST_ETHER = 9e8
# A double has too few digits for the ticks of a large amount. The nudge keeps half a tick from rounding either way.
_AMOUNT = f"""CASE WHEN ether < 1e5 THEN (ether * {TICKS} + 0.03)::BIGINT
    ELSE (least(ether, {_MOST_ETHER}) * 1e4 + 0.03)::BIGINT * {10 ** (TICK_DECIMALS - 4)} END"""
_NEVER = 2**62
_SO_FAR = "OVER (ROWS UNBOUNDED PRECEDING)"

# Within one second money comes in before it goes out, and small amounts go first.
_ORDERED = """
    SELECT *, CASE WHEN is_out THEN -amount ELSE amount END AS change
    FROM {events} WHERE in_part(own >> 32) ORDER BY own, moment, is_out, amount"""
# These windows run down that order in one pass, and start anew at each account's first event. Windows by account
# would sort again, and take quadratic time to skip a long run of NULLs.
_RUNNING = f"""
    SELECT *, own IS DISTINCT FROM lag(own) OVER () AS is_first, lag(moment) OVER () AS previous,
        sum(change) {_SO_FAR} AS total, count(CASE WHEN change < 0 THEN 1 END) {_SO_FAR} AS payouts
    FROM ({_ORDERED})"""
_BY_ACCOUNT = f"""
    SELECT *, last_value(CASE WHEN is_first THEN moment END IGNORE NULLS) {_SO_FAR} AS start,
        last_value(CASE WHEN is_first THEN total - change END IGNORE NULLS) {_SO_FAR} AS total_at_start,
        last_value(CASE WHEN change > 0 THEN moment WHEN is_first THEN {_NEVER} END IGNORE NULLS) {_SO_FAR} AS last_in
    FROM ({_RUNNING})"""
_SEQUENCE = f"""
    SELECT own, other, is_out, moment, amount, change, is_call, payouts,
        moment - start AS age, (total - total_at_start)::DOUBLE AS balance,
        CASE WHEN NOT is_first THEN moment - previous END AS gap,
        CASE WHEN NOT is_first AND earlier_in <> {_NEVER} THEN moment - earlier_in END AS since_in
    FROM (SELECT *, lag(last_in) OVER () AS earlier_in FROM ({_BY_ACCOUNT}))"""


@contextmanager
def sequences(database: Connection) -> Iterator[list[str]]:
    """Queries for `insert_in_parts`, each of all the `events` of some accounts.

    `amount`, `change` and `balance` are in ticks. `payouts` goes up by one at each payment out.
    """
    events = one(database, "SELECT count(*) FROM events")
    parts = min(1 + events * thread_count(database) // EVENTS_AT_ONCE, MOST_FILES)
    # Dealt out to files in one pass, the parts need neither a sort of all events nor a pass each.
    folder = scratch_file(database, "")
    database.execute(f"""
        COPY (SELECT * EXCLUDE (ether), {_AMOUNT} AS amount, own % {parts} AS part FROM events) TO {literal(folder)}
        (FORMAT parquet, PARTITION_BY part, COMPRESSION uncompressed, ROW_GROUP_SIZE 32768)""")
    files = [literals(glob.escape(str(path)) for path in part.iterdir()) for part in sorted(folder.iterdir())]
    yield [_SEQUENCE.format(events=f"read_parquet({own}, hive_partitioning = false)") for own in files]
    shutil.rmtree(folder)
