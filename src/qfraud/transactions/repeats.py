"""From the rows of `listed` to the view `transfers`, which has each transfer once."""

from dataclasses import dataclass

from qfraud.core.progress import progress
from qfraud.tables.database import Connection, insert_in_parts, one
from qfraud.transactions.addresses import repeated_numbers
from qfraud.transactions.crosslinks import TRANSACTION
from qfraud.transactions.listing import PLACES, Content, has_hashless
from qfraud.transactions.matching import match_hashless
from qfraud.transactions.parts import Parts
from qfraud.transactions.summary import Summary

# A transfer's doubles have its sender, so rows are compared a few senders at a time, within memory.
ROWS_AT_ONCE = 2**20
# Exports round values differently, so those that agree to seven digits count as equal.
_VALUE = "TRY_CAST(ether AS FLOAT)"
_CONDUCT = "min(moment) AS moment, bool_or(is_call) AS is_call"
_DETAILS = f"{_CONDUCT}, bool_or(creates) AS creates, " + ", ".join(
    f"min({name}) AS {name}" for name in ("tx", *PLACES)
)
_KEPT = "sender, receiver, ether, count, failed, moment, is_call"
_BEST_VALUE = """
    coalesce(min(ether) FILTER (NOT is_rounded), min(ether)) / 2
    + coalesce(max(ether) FILTER (NOT is_rounded), max(ether)) / 2"""

# Where every row has a hash and a place in its transaction, as in most exports, nothing needs counting.
_ONE_FOR_EACH_PLACE = f"""
    SELECT sender, receiver, {_BEST_VALUE}, count, bool_or(failed), {_CONDUCT}, false AS is_twin, true AS has_hash
    FROM moves WHERE ({{is_contested}}) AND in_part(tx) GROUP BY tx, path, sender, receiver, count"""

# An occasion is a transaction or, where that is unknown, a time and block. There is one entry for each
# call with a known place in its transaction, and one for all the equal rows that a file has on an occasion.
_ENTRIES = f"""
    SELECT occasion, sender, receiver, count, path, witness, {_DETAILS},
        CASE WHEN path IS NULL THEN count(*) ELSE 1 END AS times,
        least(times, count(*) FILTER (failed)) AS failures, {_BEST_VALUE} AS ether
    FROM (
        SELECT *, CASE WHEN path IS NULL THEN file END AS witness, CASE WHEN path IS NULL THEN {_VALUE} END AS value
        FROM contested WHERE part = {{part}})
    GROUP BY occasion, sender, receiver, count, path, witness, value"""

# A transfer happened as often as it has places in its transaction, or as any one file lists it. A row
# with a transaction's own parties and nearly its value is that transaction, rounded.
_COUNTED = f"""
    WITH valued AS (
        SELECT entries.* REPLACE (
            CASE WHEN entries.path IS NULL AND abs(entries.ether - whole.ether) <= whole.ether / 100
                THEN whole.ether ELSE entries.ether END AS ether)
        FROM entries LEFT JOIN (FROM entries WHERE path = '') whole USING (occasion, sender, receiver, count)),
    by_witness AS (
        SELECT occasion, sender, receiver, count, {_VALUE} AS value, witness, {_DETAILS},
            sum(times)::BIGINT AS times, sum(failures)::BIGINT AS failures, min(ether) / 2 + max(ether) / 2 AS ether
        FROM valued GROUP BY ALL)
    SELECT sender, receiver, count, max(ether) AS ether, {_DETAILS}, max(times) AS times, max(failures) AS failures,
        greatest(1, max(times) FILTER (witness IS NULL)) AS sure_times
    FROM by_witness GROUP BY occasion, sender, receiver, count, value"""
_NEEDS_NO_COUNTING = "SELECT * EXCLUDE (occasion, path, witness), 1 AS sure_times FROM entries"

_EACH_TIME = f"""
    SELECT * EXCLUDE (times, failures, sure_times), {_VALUE} AS value, occurrence <= failures AS failed,
        occurrence > sure_times AS is_twin
    FROM (SELECT *, unnest(generate_series(1, times)) AS occurrence FROM ({{counted}}))"""


@dataclass(frozen=True)
class _Merged:
    repeats: int = 0
    repeats_without_hash: int = 0
    twins: int = 0


def merge_repeats(parts: Parts, summary: Summary) -> None:
    """Create the view `transfers(sender, receiver, ether, count, failed, moment, is_call, stand_in)`.

    `stand_in` is a number of the transfer's own, for a party that has no name.
    """
    parts.regroup(listed="sender")
    for merged in parts.change(_merge):
        summary.repeats += merged.repeats
        summary.repeats_without_hash += merged.repeats_without_hash
        summary.twins += merged.twins


def _merge(database: Connection) -> _Merged:
    database.execute(f"""
        CREATE VIEW moves AS SELECT rowid AS row, *, {TRANSACTION} AS transaction
        FROM listed WHERE content = {Content.TRANSFER}""")
    alone = f"SELECT {_KEPT}, hash(row, part_number()) AS stand_in FROM moves"
    is_contested = _mark_contested(database)
    if is_contested is None:
        database.execute(f"CREATE VIEW transfers AS {alone}")
        return _Merged()
    database.execute(f"CREATE TABLE merged AS SELECT {_KEPT}, false AS is_twin, false AS has_hash FROM moves LIMIT 0")
    counts = f"SELECT count(*), count(tx), count(path), min(file) < max(file) FROM moves WHERE {is_contested}"
    rows, rows_with_hash, rows_with_path, has_several_files = database.execute(counts).fetchall()[0]
    if rows == rows_with_hash == rows_with_path:
        insert_in_parts(database, f"INSERT INTO merged {_ONE_FOR_EACH_PLACE.format(is_contested=is_contested)}")
    else:
        _merge_by_counting(database, is_contested, rows, needs_matching=rows_with_hash < rows and has_several_files)
    left, left_with_hash, twins = database.execute(
        "SELECT count(*), count(*) FILTER (has_hash), count(*) FILTER (is_twin AND NOT failed) FROM merged"
    ).fetchall()[0]
    database.execute(f"""
        CREATE VIEW transfers AS {alone} WHERE NOT ({is_contested})
        UNION ALL SELECT {_KEPT}, hash(-1 - rowid, part_number()) FROM merged""")
    return _Merged(rows - left, rows - left - (rows_with_hash - left_with_hash), twins)


def _merge_by_counting(database: Connection, is_contested: str, rows: int, needs_matching: bool) -> None:
    parts = 1 + rows // ROWS_AT_ONCE
    database.execute(f"""
        CREATE TABLE contested AS
        SELECT {_KEPT}, file, creates, is_rounded, tx, {", ".join(PLACES)},
            CASE WHEN transaction IS NOT NULL THEN path END AS path,
            coalesce(transaction, hash(block, time, time_text)) AS occasion, (hash(sender) % {parts})::INTEGER AS part
        FROM moves WHERE {is_contested} {"ORDER BY part" if parts > 1 else ""}""")
    for part in progress(range(parts), "merging"):
        _count_once(database, part)
        if needs_matching:
            match_hashless(database)
        database.execute(f"INSERT INTO merged SELECT {_KEPT}, is_twin, tx IS NOT NULL FROM once")
    database.execute("DROP TABLE contested; DROP TABLE entries; DROP TABLE once")


def _count_once(database: Connection, part: int) -> None:
    """Create `once`, the transfers of one part of `contested`."""
    database.execute(f"CREATE OR REPLACE TABLE entries AS {_ENTRIES.format(part=part)}")
    is_shared = len(repeated_numbers(database, ["SELECT hash(occasion, sender, receiver) AS number FROM entries"]))
    counted = _COUNTED if is_shared else _NEEDS_NO_COUNTING
    database.execute(f"CREATE OR REPLACE TABLE once AS {_EACH_TIME.format(counted=counted)}")


def _mark_contested(database: Connection) -> str | None:
    """SQL for whether a row may have a double, if any may. Most have none, and are spared the comparison."""
    has_paths = one(database, "SELECT bool_and(path IS NOT NULL) FROM moves WHERE transaction IS NOT NULL")
    same_call = f"hash(transaction, sender, receiver{', path' if has_paths else ''})"
    keys = [f"CASE WHEN transaction IS NOT NULL THEN {same_call} END"]
    queries = [f"SELECT {same_call} AS number FROM moves WHERE transaction IS NOT NULL"]
    if has_hashless(database):
        checks = ", ".join(f"bool_and({place} IS NOT NULL)" for place in PLACES)
        in_all_rows = database.execute(f"SELECT {checks} FROM moves").fetchall()[0]
        shared = [place for place, is_everywhere in zip(PLACES, in_all_rows) if is_everywhere]
        same_payment = f"hash({', '.join(['sender', _VALUE, *shared])})"
        keys.append(same_payment)
        queries.append(
            f"SELECT {same_payment} AS number FROM moves WHERE {_is_like_a_loose_row(database, same_payment)}"
        )
    found = repeated_numbers(database, queries)
    if not len(found):
        return None
    database.register("found", {"number": found})
    database.execute("CREATE TABLE repeated AS FROM found")
    return " OR ".join(f"({key} IN (FROM repeated)) IS TRUE" for key in keys)


def _is_like_a_loose_row(database: Connection, key: str) -> str:
    """SQL for sharing `key` with a row that its transaction can't place. Among traces, those are just the rewards."""
    with_hash, placed = database.execute("SELECT count(tx), count(transaction) FROM moves").fetchall()[0]
    if not placed:
        return "true"
    # A block and position name a transaction as well as a hash does, but the two can't be compared.
    is_loose = "tx IS NULL" if with_hash else "transaction IS NULL"
    return f"{key} IN (SELECT {key} FROM moves WHERE {is_loose})"
