"""All the transfers of some exports in DuckDB, each once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection
from qfraud.transactions import columns, crosslinks
from qfraud.transactions.coins import Coins
from qfraud.transactions.exports import open_exports
from qfraud.transactions.layouts import Naming, Rows
from qfraud.transactions.limits import check_limits, listings
from qfraud.transactions.listing import MINT, Content, has_hashless, list_accounts, list_receipts, list_rows
from qfraud.transactions.repeats import merge_repeats
from qfraud.transactions.summary import Summary
from qfraud.transactions.survey import surveyed
from qfraud.transactions.transfers import Transfers


@dataclass(frozen=True)
class Reading:
    """How the user wants the exports read."""

    naming: Naming
    decimal: str | None = None
    keep_failed: bool = False
    allow_cut: bool = False


def load_ledger(database: Connection, files: Sequence[Path], reading: Reading) -> Summary:
    """Create `ledger(sender, receiver, ether, count)` and `names(account)`, joined by `key(account)`."""
    summary, coins = Summary(), Coins()
    exports = open_exports(database, files, reading.naming, reading.allow_cut, summary)
    list_accounts(database, exports.transfers, exports.receipts)
    sources = _list(database, exports.transfers, coins, reading, summary)
    list_receipts(database, exports.receipts)
    crosslinks.fill_in_hashes(database)
    crosslinks.name_new_contracts(database)
    crosslinks.spread_failures(database)
    merge_repeats(database, summary)

    counts = "true" if reading.keep_failed else "NOT failed"
    found = database.execute(f"""
        SELECT count(*) FILTER ({counts}), count(*) FILTER (NOT ({counts})), max(ether) FILTER (NOT failed),
            count(*) FILTER ({counts} AND (coalesce(sender, {MINT}) = {MINT} OR receiver IS NULL))
        FROM transfers""")
    kept, summary.failed, largest, summary.without_party = found.fetchall()[0]
    if not kept:
        others = f" and {len(files) - 1} more" if len(files) > 1 else ""
        raise QfraudError(f"{files[0]}{others}: no successful ether transfer in {summary.rows} rows.")
    if (largest or 0) > coins.most:
        for source in sources:
            source.table.refuse_first(database, source.too_large(coins.most))
    if other_coins := set(coins.coins) - {"ETH"}:
        summary.notes.append(f"Strengths are in {other_coins.pop()}.")
    # An unnamed party is a different neighbour in each transfer.
    database.execute(f"""
        CREATE VIEW ledger AS
        SELECT coalesce(sender, stand_in) AS sender, coalesce(receiver, stand_in) AS receiver, ether, count
        FROM transfers WHERE {counts}""")
    return summary


def _list(
    database: Connection, exports: Sequence[Transfers], coins: Coins, reading: Reading, summary: Summary
) -> list[Transfers]:
    """Create and check `listed`, and return how each file was read.

    Odd numbers, blocks and times are slow to read, so the first attempt does without them where it may.
    """
    with_places = any(
        source.layout.rows == Rows.TRACES or source.table.find(*columns.HASHES) is None for source in exports
    )
    for thorough in (False, True):
        sources = [part for source in exports for part in surveyed(database, source, coins, reading.decimal, thorough)]
        list_rows(database, sources, with_places)
        contents = Counter(dict(database.execute("SELECT content, count(*) FROM listed GROUP BY ALL").fetchall()))
        files = listings(database, sources)
        needs_places = not with_places and (has_hashless(database) or any(file.is_at_limit for file in files))
        if not contents[Content.FAULT] and not needs_places:
            break
        with_places = True
    if contents[Content.FAULT]:
        for source in sources:
            source.table.refuse_first(database, source.faults())
    check_limits(database, files, reading.allow_cut, summary)
    summary.rows, summary.not_ether = contents.total() - contents[Content.PLACEHOLDER], contents[Content.NO_ETHER]
    return sources
