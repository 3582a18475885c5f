"""Which accounts have all their transactions in the exports, and which appear only as a counterparty."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection, insert_in_parts
from qfraud.transactions.addresses import account_sql
from qfraud.transactions.owners import Owners, find_owners
from qfraud.transactions.summary import Summary
from qfraud.transactions.transfers import Transfers, files_of


def mark_complete(database: Connection, sources: Sequence[Transfers], exported: Path | None, summary: Summary) -> None:
    """Create `is_complete(key)`, and `owners(own)`, the accounts that were exported one by one.

    `exported` is the user's list of those.
    """
    ownership, files = find_owners(database, sources), files_of(sources)
    cut = {number for number, file in enumerate(files) if file.path in summary.cut_files}
    database.execute("CREATE TABLE owners (own UBIGINT)")
    if exported is None and not (cut or ownership.named or ownership.inferred or ownership.unclear):
        database.execute("CREATE MACRO is_complete(number) AS true")
        return
    database.execute("CREATE TABLE in_merged (own UBIGINT); CREATE TABLE cut_short (own UBIGINT)")
    _add(database, "owners", ownership.named)
    if exported is not None:
        summary.notes += _add_listed(database, exported)
    else:
        _add(database, "owners", ownership.inferred)
        _add_parties(database, ownership.merged - cut)
        if ownership.unclear:
            summary.notes.append(_unclear_note([files[number].path for number in sorted(ownership.unclear)]))
    by_file = ownership.named | ownership.inferred | ownership.unclear
    _add(database, "cut_short", {number: by_file[number] for number in cut & by_file.keys()})
    database.execute("""
        CREATE VIEW complete AS FROM (FROM owners UNION ALL FROM in_merged) ANTI JOIN cut_short USING (own);
        CREATE MACRO is_complete(number) AS number IN (FROM complete)""")


def _add(database: Connection, table: str, owners: Owners) -> None:
    if owners:
        database.register("keys", {"own": np.array([own for keys in owners.values() for own in keys], np.uint64)})
        database.execute(f"INSERT INTO {table} FROM keys")


def _add_parties(database: Connection, files: Collection[int]) -> None:
    if files:
        parties = f"SELECT unnest([sender, receiver]) AS own FROM listed WHERE file IN (SELECT unnest({sorted(files)}))"
        distinct = f"SELECT DISTINCT own FROM ({parties}) WHERE own IS NOT NULL AND in_part(own)"
        insert_in_parts(database, f"INSERT INTO in_merged {distinct}")


def _add_listed(database: Connection, path: Path) -> list[str]:
    # These are slow to import, and only a list needs them.
    import pandas as pd

    from qfraud.transactions.label_files import read_label_file

    cells = pd.Series(read_label_file(database, path, None).accounts, dtype="str")
    database.register("exported_rows", pd.DataFrame({"cell": cells}))
    database.execute(f"""
        CREATE TABLE exported AS SELECT DISTINCT {account_sql("cell")} AS account FROM exported_rows;
        INSERT INTO owners SELECT key(account) FROM exported SEMI JOIN names USING (account)""")
    listed, found = database.execute(
        "SELECT count(account), count(account) FILTER (account IN (FROM names)) FROM exported"
    ).fetchall()[0]
    if not found:
        raise QfraudError(f"None of the {listed:,} accounts in {path} is in the transactions.")
    return [f"{listed - found:,} of the {listed:,} accounts in {path} have no transactions."] if found < listed else []


def _unclear_note(paths: Sequence[Path]) -> str:
    others = f" and {len(paths) - 1:,} more" if len(paths) > 1 else ""
    return (
        f"{paths[0]}{others}: every row is between the same two accounts, so the file makes neither complete. "
        "Put its owner's address in the file's name, or give --accounts."
    )
