"""Every row of the exports in one DuckDB table, `listed`, with accounts and hashes as 64-bit numbers."""

from collections.abc import Sequence
from enum import IntEnum

from qfraud.core.progress import progress
from qfraud.tables.database import Connection, insert_in_parts, one
from qfraud.tables.table import Table
from qfraud.transactions import columns
from qfraud.transactions.addresses import account_sql
from qfraud.transactions.calls import is_call_sql
from qfraud.transactions.failures import call_failed_sql, transaction_failed_sql
from qfraud.transactions.layouts import Rows
from qfraud.transactions.times import seconds_sql
from qfraud.transactions.transfers import LEAST_ETHER, Transfers, is_count_sql, transaction_sql

# The sender of new coins.
MINT = 1
# What says where a transfer belongs if it has no hash. `position` is the transaction's, in its block.
PLACES = {"block": "BIGINT", "position": "BIGINT", "time": "BIGINT", "day": "BIGINT", "time_text": "UBIGINT"}
# What only the features of behaviour need. Unlike `time`, `moment` may be learnt from other rows, and tells none apart.
CONDUCT = {"moment": "BIGINT", "is_call": "BOOLEAN"}


class Content(IntEnum):
    TRANSFER = 0
    NO_ETHER = 1
    PLACEHOLDER = 2
    FAULT = 3


def list_accounts(database: Connection, sources: Sequence[Transfers], receipts: Sequence[Table]) -> None:
    """Create `names(account)`. This pass costs less than keeping two addresses for every row."""
    database.execute("CREATE TABLE spellings (cell VARCHAR); CREATE TABLE names (account VARCHAR)")
    holders = [(source.table, source.account_columns) for source in sources]
    holders += [(table, table.find_all("contract_address")) for table in receipts]
    for table, places in progress(holders, "listing accounts"):
        cells = ", ".join(f"c{place}::VARCHAR" for place in places)
        with table.reading():
            _insert_distinct(database, "spellings", f"SELECT unnest([{cells}]::VARCHAR[]) AS text FROM {table.rows}")
    _insert_distinct(database, "names", f"SELECT {account_sql('cell')} AS text FROM spellings")
    database.execute("DROP TABLE spellings")


def _insert_distinct(database: Connection, table: str, texts: str) -> None:
    chosen = f"SELECT DISTINCT text FROM ({texts}) WHERE text IS NOT NULL AND in_part(hash(text))"
    insert_in_parts(database, f"INSERT INTO {table} {chosen}")


def list_rows(
    database: Connection, sources: Sequence[Transfers], first_file: int, with_places: bool, with_conduct: bool
) -> None:
    """Create `listed`, where `file` counts on from `first_file` through the sources' files.

    Of `PLACES`, only `block` is always read. `path` is a call's place in its transaction: '' for the transaction
    itself, and NULL where unknown. Columns that no source fills are constants, which take no room.
    """
    optional = [_optional_columns(source, with_places) for source in sources]
    stored = {name for parts in optional for name in parts}
    if with_conduct:
        optional = [parts | _conduct_columns(source) for source, parts in zip(sources, optional)]
        stored |= set(CONDUCT)
    places = "".join(
        f", {name} {kind}" if name in stored else f", {name} {kind} AS (NULL)"
        for name, kind in (PLACES | CONDUCT).items()
    )
    path = "path VARCHAR" if "path" in stored else "path VARCHAR AS (CASE WHEN is_whole THEN '' END)"
    database.execute(f"""
        CREATE OR REPLACE TABLE listed (
            sender UBIGINT, receiver UBIGINT, ether DOUBLE, count INTEGER, tx UBIGINT, file INTEGER, content TINYINT,
            failed BOOLEAN, tx_failed BOOLEAN, creates BOOLEAN, is_whole BOOLEAN, is_rounded BOOLEAN,
            {path}{places})""")
    for source, parts in zip(progress(sources, "reading"), optional):
        if "path" in stored and source.layout.rows == Rows.TRANSACTIONS:
            parts["path"] = "''"
        _insert(database, source, first_file, parts)
        first_file += len(source.table.files)


def has_hashless(database: Connection) -> bool:
    return one(database, f"SELECT count(*) > count(tx) FROM listed WHERE content = {Content.TRANSFER}")


def _optional_columns(source: Transfers, with_places: bool) -> dict[str, str]:
    parts = {"block": source.whole_number(columns.BLOCKS)}
    if source.layout.rows == Rows.TRACES:
        parts["path"] = f"CASE WHEN NOT {source.is_mint} THEN {source.path} END"
    if with_places:
        parts["position"] = source.whole_number(columns.POSITIONS)
        if source.time_text is not None:
            # A time that is coarser than a second, or in an unknown spelling, can still be compared as text.
            text = source.time_text
            parts |= {
                "time": "seconds",
                "day": f"coalesce(seconds // 86400, {source.day})",
                "time_text": f"CASE WHEN seconds IS NULL AND {text} IS NOT NULL THEN hash({text}) END",
            }
    return {name: sql for name, sql in parts.items() if sql is not None}


def _conduct_columns(source: Transfers) -> dict[str, str]:
    return {"moment": "seconds", "is_call": is_call_sql(source) or "NULL"}


def _insert(database: Connection, source: Transfers, first_file: int, optional: dict[str, str]) -> None:
    parts = {
        "sender": f"coalesce(key(sender_name), CASE WHEN {source.is_mint} THEN {MINT} END)",
        "receiver": "key(receiver_name)",
        "ether": "amount",
        "count": f"TRY_CAST({source.count} AS INTEGER)",
        "tx": transaction_sql(source.table),
        "file": f"{first_file} + file",
        "content": f"""CASE WHEN {source.is_placeholder} THEN {Content.PLACEHOLDER}
            WHEN {source.moves_nothing} THEN {Content.NO_ETHER}
            WHEN NOT {source.lacks_sender} AND {is_count_sql(source.count)}
                AND (amount = 0 OR amount >= {LEAST_ETHER}) AND isfinite(amount) THEN {Content.TRANSFER}
            ELSE {Content.FAULT} END""",
        "failed": f"has_tx_failed OR {source.call_failed}",
        "tx_failed": "has_tx_failed",
        "creates": source.creates,
        "is_whole": str(source.layout.rows == Rows.TRANSACTIONS),
        "is_rounded": str(source.layout.is_page_data),
    } | optional
    parsed = f"""
        SELECT *, {source.sender} AS sender_name, {source.receiver} AS receiver_name, {source.ether} AS amount,
            {transaction_failed_sql(source.table)} AS has_tx_failed, {seconds_sql(source.table) or "NULL"} AS seconds
        FROM {source.table.rows}"""
    with source.table.reading():
        database.execute(f"INSERT INTO listed ({', '.join(parts)}) SELECT {', '.join(parts.values())} FROM ({parsed})")


def list_receipts(database: Connection, receipts: Sequence[Table]) -> None:
    """Create `receipts(tx, failed, contract)`, of those that tell of a failure or a new contract."""
    database.execute("CREATE TABLE receipts (tx UBIGINT, failed BOOLEAN, contract UBIGINT)")
    for table in receipts:
        column = table.find("contract_address")
        contract = "NULL" if column is None else account_sql(f"c{column}")
        failed = f"{call_failed_sql(table, failed_status=0)} OR {transaction_failed_sql(table)}"
        told = (
            f"SELECT {transaction_sql(table)} AS tx, {failed} AS failed, key({contract}) AS contract FROM {table.rows}"
        )
        with table.reading():
            database.execute(f"INSERT INTO receipts FROM ({told}) WHERE failed OR contract IS NOT NULL")
