"""Which accounts have all their transactions in the exports, and which appear only as a counterparty."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection, insert_in_parts, one
from qfraud.transactions.addresses import account_sql
from qfraud.transactions.owners import Owners, find_owners
from qfraud.transactions.parts import Parts
from qfraud.transactions.summary import Summary
from qfraud.transactions.transfers import Transfers, files_of


def mark_complete(parts: Parts, sources: Sequence[Transfers], exported: Path | None, summary: Summary) -> None:
    """Create `is_complete(key)`, and `owners(own)`, the accounts that were exported one by one.

    `exported` is the user's list of those.
    """
    ownership, files = find_owners(parts, sources), files_of(sources)
    cut = {number for number, file in enumerate(files) if file.path in summary.cut_files}
    if exported is None and not (cut or ownership.named or ownership.inferred or ownership.unclear):
        parts.change(_mark_all)
        return
    by_file = ownership.named | ownership.inferred | ownership.unclear
    cut_short = {number: by_file[number] for number in cut & by_file.keys()}
    if exported is not None:
        parts.change(_mark, ownership.named, cut_short, set())
        summary.notes += _add_listed(parts, exported)
        return
    parts.change(_mark, ownership.named | ownership.inferred, cut_short, ownership.merged - cut)
    parts.regroup(in_merged="own")
    if ownership.unclear:
        summary.notes.append(_unclear_note([files[number].path for number in sorted(ownership.unclear)]))


def _mark_all(database: Connection) -> None:
    database.execute("CREATE TABLE owners (own UBIGINT); CREATE MACRO is_complete(number) AS true")


def _mark(database: Connection, owners: Owners, cut_short: Owners, merged_files: Collection[int]) -> None:
    database.execute("""
        CREATE TABLE owners (own UBIGINT); CREATE TABLE in_merged (own UBIGINT); CREATE TABLE cut_short (own UBIGINT);
        CREATE VIEW complete AS FROM (FROM owners UNION ALL FROM in_merged) ANTI JOIN cut_short USING (own);
        CREATE MACRO is_complete(number) AS number IN (FROM complete)""")
    _add(database, "owners", owners)
    _add(database, "cut_short", cut_short)
    _add_parties(database, merged_files)


def _add(database: Connection, table: str, owners: Owners) -> None:
    if owners:
        database.register("keys", {"own": np.array([own for keys in owners.values() for own in keys], np.uint64)})
        database.execute(f"INSERT INTO {table} FROM keys")


def _add_parties(database: Connection, files: Collection[int]) -> None:
    if files:
        parties = f"SELECT unnest([sender, receiver]) AS own FROM listed WHERE file IN (SELECT unnest({sorted(files)}))"
        distinct = f"SELECT DISTINCT own FROM ({parties}) WHERE own IS NOT NULL AND in_part(own)"
        insert_in_parts(database, f"INSERT INTO in_merged {distinct}")


def _add_listed(parts: Parts, path: Path) -> list[str]:
    listed = parts.change(_add_exported, path)[0]
    (found,) = parts.sums("SELECT count(*) FROM exported SEMI JOIN names USING (account)")
    if not found:
        raise QfraudError(f"None of the {listed:,} accounts in {path} is in the transactions.")
    return [f"{listed - found:,} of the {listed:,} accounts in {path} have no transactions."] if found < listed else []


def _add_exported(database: Connection, path: Path) -> int:
    """Returns how many accounts the list has."""
    # These are slow to import, and only a list needs them.
    import pandas as pd

    from qfraud.transactions.label_files import read_label_file

    cells = pd.Series(read_label_file(database, path, None).accounts, dtype="str")
    database.register("exported_rows", pd.DataFrame({"cell": cells}))
    database.execute(f"""
        CREATE TABLE exported AS SELECT DISTINCT {account_sql("cell")} AS account FROM exported_rows;
        INSERT INTO owners SELECT key(account) FROM exported SEMI JOIN names USING (account)""")
    return one(database, "SELECT count(account) FROM exported")


def _unclear_note(paths: Sequence[Path]) -> str:
    others = f" and {len(paths) - 1:,} more" if len(paths) > 1 else ""
    return (
        f"{paths[0]}{others}: every row is between the same two accounts, so the file makes neither complete. "
        "Put its owner's address in the file's name, or give --accounts."
    )
