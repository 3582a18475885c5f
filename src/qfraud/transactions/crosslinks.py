"""What one row of `listed` tells about others: their hash, their time, their new contract, or that they failed."""

from collections.abc import Sequence

from qfraud.tables.database import Connection
from qfraud.tables.table import Table
from qfraud.transactions.parts import Parts
from qfraud.transactions.shares import share_tables
from qfraud.transactions.timing import fill_in_moments, lacks_moments, list_block_times

# The same number for all rows of one transaction, or NULL if there is no telling.
TRANSACTION = "coalesce(tx, CASE WHEN block IS NOT NULL AND position IS NOT NULL THEN hash(block, position) END)"
# Calls that can't be told apart by transaction stay with the others of their file and time.
_NEAR_ITS_TRANSACTION = f"""coalesce(
    {TRANSACTION}, CASE WHEN is_whole OR path IS NULL THEN sender END, hash(file, block, time, time_text))"""


def link_rows(parts: Parts, blocks: Sequence[Table], with_moments: bool) -> None:
    """Each part is left with whole transactions."""
    rows, hashed, placed = parts.sums("SELECT count(*), count(tx), count(position) FROM listed")
    needs_hashes, needs_moments = 0 < hashed < rows and placed > 0, with_moments and lacks_moments(parts)
    if needs_moments:
        parts.deal(list_block_times, [(own,) for own in share_tables(parts, blocks)])
        parts.regroup(block_times="hash(block)")
    if needs_hashes or needs_moments:
        parts.regroup(listed="CASE WHEN block IS NULL THEN coalesce(tx, sender) ELSE hash(block) END")
        parts.change(_link_by_block, needs_hashes, needs_moments)
    parts.regroup(listed=_NEAR_ITS_TRANSACTION, receipts="tx")
    parts.change(_link_by_transaction, needs_moments)


def _link_by_block(database: Connection, needs_hashes: bool, needs_moments: bool) -> None:
    if needs_hashes:
        _fill_in_hashes(database)
    if needs_moments:
        fill_in_moments(database, "block", known="block_times")
        fill_in_moments(database, "block", known="listed")


def _link_by_transaction(database: Connection, needs_moments: bool) -> None:
    _name_new_contracts(database)
    _spread_failures(database)
    if needs_moments:
        fill_in_moments(database, "tx", known="listed")


def _fill_in_hashes(database: Connection) -> None:
    """Geth's traces have no hash, but another export may give the one at that position in that block."""
    database.execute("""
        UPDATE listed SET tx = hashed.tx
        FROM (
            SELECT block, position, min(tx) AS tx FROM listed
            SEMI JOIN (FROM listed WHERE tx IS NULL) hashless USING (block, position)
            GROUP BY ALL HAVING min(tx) = max(tx)) hashed
        WHERE listed.tx IS NULL AND listed.block = hashed.block AND listed.position = hashed.position""")


def _name_new_contracts(database: Connection) -> None:
    database.execute(f"""
        UPDATE listed SET receiver = created.contract
        FROM (
            SELECT transaction, min(contract) AS contract
            FROM (
                SELECT {TRANSACTION} AS transaction, receiver AS contract FROM listed WHERE creates AND path = ''
                UNION ALL SELECT tx, contract FROM receipts)
            GROUP BY ALL) created
        WHERE receiver IS NULL AND coalesce(path, '') = '' AND {TRANSACTION} = created.transaction""")


def _spread_failures(database: Connection) -> None:
    """A failed call undoes every call beneath it, and a failed transaction all of its own, in any file."""
    database.execute(f"""
        UPDATE listed SET failed = true
        FROM (
            SELECT transaction, list(root) AS roots
            FROM (
                SELECT {TRANSACTION} AS transaction, CASE WHEN tx_failed THEN '' ELSE path END AS root
                FROM listed WHERE failed
                UNION SELECT tx, '' FROM receipts WHERE failed)
            GROUP BY transaction) failure
        WHERE NOT failed AND failure.transaction = {TRANSACTION}
            AND list_bool_or([starts_with(coalesce(path, ''), root) FOR root IN failure.roots])""")


def file_with_loose_failure(parts: Parts) -> int | None:
    """A file with a call that may lie beneath a failed one, and with no hash or position to tell."""
    calls = f"""
        SELECT DISTINCT file, hash(block, time, time_text) AS occasion, path, failed
        FROM listed WHERE path IS NOT NULL AND {TRANSACTION} IS NULL"""
    query = f"""
        WITH calls AS ({calls})
        SELECT DISTINCT file FROM calls parent JOIN calls child USING (file, occasion)
        WHERE parent.failed AND NOT child.failed
            AND starts_with(child.path, parent.path) AND child.path <> parent.path"""
    return min((file for (file,) in parts.fetch(query)), default=None)
