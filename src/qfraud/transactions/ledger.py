"""All the transfers of some exports in DuckDB, each once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection
from qfraud.transactions import crosslinks
from qfraud.transactions.addresses import define_key
from qfraud.transactions.coins import Coins
from qfraud.transactions.exports import Exports, open_exports
from qfraud.transactions.histories import mark_complete
from qfraud.transactions.layouts import Naming, Rows
from qfraud.transactions.limits import check_limits
from qfraud.transactions.listing import MINT, Content, count_rows, has_hashless, list_accounts, list_receipts, list_rows
from qfraud.transactions.parts import Parts
from qfraud.transactions.repeats import merge_repeats
from qfraud.transactions.summary import Summary
from qfraud.transactions.survey import surveyed
from qfraud.transactions.timing import why_untimed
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


@dataclass(frozen=True)
class _Read:
    """How each of a part's files was read."""

    sources: list[Transfers]
    coins: Coins


def load_ledger(parts: Parts, files: Sequence[Path], reading: Reading) -> Ledger:
    """Create `ledger(sender, receiver, ether, count, moment, is_call)`, `names(account)` and `is_complete(key)`.

    The two tables are joined by `key(account)`. A part has all the transfers of its own accounts.
    """
    summary, coins = Summary(), Coins()
    shares = open_exports(parts.desk, files, reading.naming, reading.allow_cut, summary).shared_out(parts.count)
    sources = _read_shares(parts, shares, reading, coins)
    check_limits(parts, sources, reading.allow_cut, summary)
    summary.rows, summary.not_ether = parts.sums(f"""
        SELECT count(*), count(*) FILTER (content = {Content.NO_ETHER})
        FROM listed WHERE content IN ({Content.TRANSFER}, {Content.NO_ETHER})""")
    crosslinks.link_rows(parts, shares, with_moments=reading.with_conduct)
    if not reading.keep_failed:
        _refuse_loose_failures(parts, sources)
    mark_complete(parts, sources, reading.exported, summary)
    merge_repeats(parts, summary)

    counts = "true" if reading.keep_failed else "NOT failed"
    kept, summary.failed, too_large, summary.without_party = parts.sums(f"""
        SELECT count(*) FILTER ({counts}), count(*) FILTER (NOT ({counts})),
            count(*) FILTER (NOT failed AND ether > {coins.most}),
            count(*) FILTER ({counts} AND (coalesce(sender, {MINT}) = {MINT} OR receiver IS NULL))
        FROM transfers""")
    if not kept:
        others = f" and {len(files) - 1} more" if len(files) > 1 else ""
        raise QfraudError(f"{files[0]}{others}: no successful ether transfer in {summary.rows} rows.")
    if too_large:
        for source in sources:
            source.table.refuse_first(parts.desk, source.too_large(coins.most))
    if other_coins := set(coins.coins) - {"ETH"}:
        summary.notes.append(f"Strengths are in {other_coins.pop()}.")
    parts.change(_create_ledger, counts)
    ledger = Ledger(summary, why_untimed(parts, sources) if reading.with_conduct else None)
    parts.regroup(ledger=["sender", "receiver"])
    return ledger


def _create_ledger(database: Connection, counts: str) -> None:
    """An unnamed party is a different neighbour in each transfer."""
    database.execute(f"""
        CREATE VIEW ledger AS
        SELECT coalesce(sender, stand_in) AS sender, coalesce(receiver, stand_in) AS receiver, ether, count,
            moment, is_call
        FROM transfers WHERE {counts}""")


def _refuse_loose_failures(parts: Parts, sources: Sequence[Transfers]) -> None:
    has_traces = any(source.layout.rows == Rows.TRACES for source in sources)
    if has_traces and (number := crosslinks.file_with_loose_failure(parts)) is not None:
        path = files_of(sources)[number].path
        raise QfraudError(
            f"{path} has failed calls, and nothing that tells which other calls they undo. "
            "Export the transaction's hash too."
        )


def _read_shares(parts: Parts, shares: Sequence[Exports], reading: Reading, coins: Coins) -> list[Transfers]:
    """Create `names`, `listed` and `receipts`, and return how each file was read."""
    parts.deal(list_accounts, [(share.transfers, share.receipts) for share in shares])
    define_key(parts)
    first_files = accumulate((len(files_of(share.transfers)) for share in shares), initial=0)
    # One part can't know whether another's rows lack hashes.
    with_places = parts.count > 1 or any(source.may_lack_hashes for source in shares[0].transfers)
    reads = parts.deal(_read, [(share, first, reading, with_places) for share, first in zip(shares, first_files)])
    for read in reads:
        coins.merge(read.coins)
    return [source for read in reads for source in read.sources]


def _read(database: Connection, share: Exports, first_file: int, reading: Reading, with_places: bool) -> _Read:
    """Odd numbers and times are slow to parse and seldom needed, so only rows that show the need are read again."""
    coins = Coins()

    def read(thorough: bool, with_places: bool) -> list[Transfers]:
        sources = [
            one for source in share.transfers for one in surveyed(database, source, coins, reading.decimal, thorough)
        ]
        list_rows(database, sources, first_file, with_places, reading.with_conduct)
        return sources

    sources = read(thorough=False, with_places=with_places)
    if count_rows(database, Content.FAULT) or (not with_places and has_hashless(database)):
        sources = read(thorough=True, with_places=True)
    if count_rows(database, Content.FAULT):
        for source in sources:
            source.table.refuse_first(database, source.faults())
    list_receipts(database, share.receipts)
    return _Read(sources, coins)
