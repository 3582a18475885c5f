"""All the transfers of some exports in DuckDB, each once."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection
from qfraud.transactions import crosslinks
from qfraud.transactions.coins import Coins
from qfraud.transactions.exports import open_exports
from qfraud.transactions.histories import mark_complete
from qfraud.transactions.layouts import Naming, Rows
from qfraud.transactions.limits import check_limits
from qfraud.transactions.listing import MINT, Content, count_rows, has_hashless, list_accounts, list_receipts, list_rows
from qfraud.transactions.repeats import merge_repeats
from qfraud.transactions.summary import Summary
from qfraud.transactions.survey import surveyed
from qfraud.transactions.timing import fill_in_moments, why_untimed
from qfraud.transactions.transfers import Transfers, files_of


@dataclass(frozen=True)
class Reading:
    """How the user wants the exports read."""

    naming: Naming
    decimal: str | None = None
    keep_failed: bool = False
    allow_cut: bool = False
    # Whether times and call data are wanted.
    with_conduct: bool = False
    # A list of the accounts whose whole histories were exported.
    exported: Path | None = None


@dataclass(frozen=True)
class Ledger:
    summary: Summary
    # Why some transfers have no time, where times were wanted.
    why_untimed: str | None


def load_ledger(database: Connection, files: Sequence[Path], reading: Reading) -> Ledger:
    """Create `ledger(sender, receiver, ether, count, moment, is_call)`, `names(account)` and `is_complete(key)`.

    The two tables are joined by `key(account)`.
    """
    summary, coins = Summary(), Coins()
    exports = open_exports(database, files, reading.naming, reading.allow_cut, summary)
    list_accounts(database, exports.transfers, exports.receipts)
    sources = _list(database, exports.transfers, coins, reading)
    check_limits(database, sources, reading.allow_cut, summary)
    summary.not_ether = count_rows(database, Content.NO_ETHER)
    summary.rows = count_rows(database, Content.TRANSFER) + summary.not_ether
    list_receipts(database, exports.receipts)
    crosslinks.fill_in_hashes(database)
    crosslinks.name_new_contracts(database)
    crosslinks.spread_failures(database)
    if not reading.keep_failed:
        _refuse_loose_failures(database, sources)
    mark_complete(database, sources, reading.exported, summary)
    if reading.with_conduct:
        fill_in_moments(database, exports.blocks)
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
        SELECT coalesce(sender, stand_in) AS sender, coalesce(receiver, stand_in) AS receiver, ether, count,
            moment, is_call
        FROM transfers WHERE {counts}""")
    return Ledger(summary, why_untimed(database, sources) if reading.with_conduct else None)


def _refuse_loose_failures(database: Connection, sources: Sequence[Transfers]) -> None:
    has_traces = any(source.layout.rows == Rows.TRACES for source in sources)
    if has_traces and (number := crosslinks.file_with_loose_failure(database)) is not None:
        path = files_of(sources)[number].path
        raise QfraudError(
            f"{path} has failed calls, and nothing that tells which other calls they undo. "
            "Export the transaction's hash too."
        )


def _list(database: Connection, exports: Sequence[Transfers], coins: Coins, reading: Reading) -> list[Transfers]:
    """Create `listed`, and return how each file was read.

    Odd numbers and times are slow to parse and seldom needed, so only rows that show the need cause a second reading.
    """

    def read(thorough: bool, with_places: bool) -> list[Transfers]:
        sources = [part for source in exports for part in surveyed(database, source, coins, reading.decimal, thorough)]
        list_rows(database, sources, with_places, reading.with_conduct)
        return sources

    with_places = any(source.may_lack_hashes for source in exports)
    sources = read(thorough=False, with_places=with_places)
    if count_rows(database, Content.FAULT) or (not with_places and has_hashless(database)):
        sources = read(thorough=True, with_places=True)
    if count_rows(database, Content.FAULT):
        for source in sources:
            source.table.refuse_first(database, source.faults())
    return sources
