"""All the transfers of some exports in DuckDB, each once, with accounts as 64-bit numbers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.core.parallel import progress
from qfraud.data.database import Connection, insert_in_parts, one
from qfraud.data.tables import Table, open_table
from qfraud.transactions.layouts import Naming
from qfraud.transactions.transfers import LEAST_ETHER, MOST_ETHER, Transfers, account_sql, is_count_sql

# What became of a row.
KEPT, ONE_SIDED, FAILED, NOT_ETHER, FAULTY = range(5)
FILES_PER_QUERY = 256
SORTED_AT_ONCE = 2**24


@dataclass
class Summary:
    """What was read, dropped and merged."""

    layouts: Counter[str] = field(default_factory=Counter)
    rows: int = 0
    failed: int = 0
    not_ether: int = 0
    repeats: int = 0
    without_party: int = 0
    accounts: int = 0
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        files = ", ".join(f"{count:,} x {name}" for name, count in self.layouts.items())
        counted = {
            "Dropped {:,} failed transactions.": self.failed,
            "Dropped {:,} rows that move no ether (tokens, delegate calls).": self.not_ether,
            "Merged {:,} rows that repeat a transfer.": self.repeats,
            "Counted {:,} transfers for one side only (unnamed new contracts, genesis).": self.without_party,
        }
        lines = [f"Read {self.rows:,} rows from {files}.", *(text.format(n) for text, n in counted.items() if n)]
        return "\n".join([*lines, f"Found {self.accounts:,} accounts.", *self.notes])


def load_ledger(database: Connection, files: Sequence[Path], naming: Naming, keep_failed: bool) -> Summary:
    """Create `transfers(sender, receiver, ether, count)` and `names(account)`, joined by `key(account)`."""
    summary = Summary()
    sources = _sources(database, files, naming, keep_failed)
    if naming.unit and sources and all(source.layout.unit != naming.unit for source in sources):
        layout = sources[0].layout
        raise QfraudError(f"{files[0]} has a known layout in {layout.unit}. To overrule that, also give --value.")
    _collect_names(database, sources)
    _define_key(database)
    database.execute(
        "CREATE TABLE listed (sender UBIGINT, receiver UBIGINT, ether DOUBLE, count INTEGER, "
        "reference UBIGINT, file UBIGINT, outcome TINYINT)"
    )
    for source in progress(sources, "reading"):
        summary.layouts[source.layout.name] += len(source.table.paths)
        _insert(database, source)
    outcomes = Counter(dict(database.execute("SELECT outcome, count(*) FROM listed GROUP BY ALL").fetchall()))
    if outcomes[FAULTY]:
        for source in sources:
            source.refuse_first_fault(database)
    summary.rows, summary.failed, summary.not_ether = outcomes.total(), outcomes[FAILED], outcomes[NOT_ETHER]
    summary.without_party = outcomes[ONE_SIDED]
    if not outcomes[KEPT] + outcomes[ONE_SIDED]:
        others = f" and {len(files) - 1} more" * (len(files) > 1)
        raise QfraudError(f"{files[0]}{others}: no successful ether transfer in {summary.rows} rows.")
    summary.repeats = _merge_repeats(database)
    return summary


def _sources(database: Connection, files: Sequence[Path], naming: Naming, keep_failed: bool) -> list[Transfers]:
    """Files of one shape share a query, which is what makes thousands of small exports quick."""
    alike: dict[Table, list[Path]] = {}
    for path in progress(files, "opening"):
        table = open_table(database, path)
        # An API reply for an account with no transactions has no columns.
        if table.names:
            alike.setdefault(table, []).append(path)
    return [
        Transfers(table.over(*paths[start : start + FILES_PER_QUERY]), naming, keep_failed)
        for table, paths in alike.items()
        for start in range(0, len(paths), FILES_PER_QUERY)
    ]


def _insert(database: Connection, source: Transfers) -> None:
    parts = f"""
        SELECT {source.sender} AS sender, {source.receiver} AS receiver, {source.ether} AS ether,
            {source.count} AS count, {source.reference} AS reference, {source.is_unique} AS is_unique,
            {source.failed} AS failed, {source.not_ether} AS not_ether, {source.lacks_sender} AS lacks_sender,
            flaw, hash(file) AS file
        FROM {source.table.rows}"""
    # Internal transfers under one hash differ by value, which exports round differently.
    # An unnamed party is a different neighbour in each transaction.
    insert = f"""
        INSERT INTO listed SELECT
            CASE WHEN sender IS NULL THEN hash(reference) ELSE key(sender) END,
            CASE WHEN receiver IS NULL THEN hash(reference) ELSE key(receiver) END, ether, TRY_CAST(count AS INTEGER),
            CASE WHEN is_unique OR reference IS NULL THEN reference
                ELSE hash(reference, TRY_CAST(ether AS FLOAT)) END,
            CASE WHEN NOT is_unique THEN file END,
            CASE WHEN flaw IS NOT NULL THEN {FAULTY} WHEN not_ether THEN {NOT_ETHER}
                WHEN lacks_sender OR NOT {is_count_sql("count")}
                    OR ((ether = 0 OR ether >= {LEAST_ETHER}) AND isfinite(ether)
                        AND (failed OR ether <= {MOST_ETHER})) IS NOT TRUE
                    THEN {FAULTY}
                WHEN failed THEN {FAILED}
                WHEN sender IS NULL OR receiver IS NULL THEN {ONE_SIDED} ELSE {KEPT} END
        FROM ({parts})"""
    with source.table.reading():
        database.execute(insert)


def _merge_repeats(database: Connection) -> int:
    """A transaction counts once. An internal transfer counts as often as any one file lists it."""
    kept = f"(FROM listed WHERE outcome <= {ONE_SIDED})"
    columns = "sender, receiver, ether, count"
    database.execute("CREATE TABLE repeated (reference UBIGINT)")
    if len(found := _repeats(database, f"SELECT reference AS number FROM {kept}")):
        database.register("found", {"reference": found})
        database.execute("INSERT INTO repeated FROM found")
    database.execute(f"""
        CREATE TABLE merged AS
        SELECT sender, receiver, min(ether) AS ether, max(count) AS count, count(*) - 1 AS repeats
        FROM (
            SELECT *, CASE WHEN file IS NOT NULL
                THEN row_number() OVER (PARTITION BY reference, sender, receiver, file) END AS occurrence
            FROM {kept} SEMI JOIN repeated USING (reference))
        GROUP BY reference, sender, receiver, occurrence""")
    database.execute(
        f"CREATE VIEW transfers AS SELECT {columns} FROM {kept} ANTI JOIN repeated USING (reference) "
        f"UNION ALL SELECT {columns} FROM merged"
    )
    return one(database, "SELECT coalesce(sum(repeats), 0) FROM merged")


def _repeats(database: Connection, numbers: str) -> np.ndarray:
    """The values that a query's column `number` repeats. NumPy sorts them faster than DuckDB groups them."""
    parts, found = 1 + one(database, f"SELECT count(*) FROM ({numbers})") // SORTED_AT_ONCE, []
    for part in range(parts):
        query = f"FROM ({numbers}) WHERE number % {parts} = {part}"
        values = np.asarray(database.execute(query).fetchnumpy()["number"])
        values.sort()
        found.append(np.unique(values[1:][values[1:] == values[:-1]]))
    return np.concatenate(found)


def _collect_names(database: Connection, sources: Sequence[Transfers]) -> None:
    """A pass of its own over the files costs less than keeping two addresses for every row."""
    database.execute("CREATE TABLE spellings (cell VARCHAR); CREATE TABLE names (account VARCHAR)")
    for source in progress(sources, "listing accounts"):
        cells = ", ".join(f"c{column}::VARCHAR" for column in source.account_columns)
        with source.table.reading():
            _insert_distinct(database, "spellings", f"SELECT unnest([{cells}]) AS text FROM {source.table.rows}")
    _insert_distinct(database, "names", f"SELECT {account_sql('cell')} AS text FROM spellings")
    database.execute("DROP TABLE spellings")


def _insert_distinct(database: Connection, table: str, texts: str) -> None:
    chosen = f"SELECT DISTINCT text FROM ({texts}) WHERE text IS NOT NULL AND in_part(hash(text))"
    insert_in_parts(database, f"INSERT INTO {table} {chosen}")


def _define_key(database: Connection) -> None:
    """The quick hash, unless two of these accounts share one, as addresses made to look alike can."""
    for function in ("hash", "md5_number_lower"):
        if not len(_repeats(database, f"SELECT {function}(account) AS number FROM names")):
            database.execute(f"CREATE MACRO key(account) AS {function}(account)")
            return
    raise QfraudError("Two accounts share both of the 64-bit numbers that could stand for them.")
