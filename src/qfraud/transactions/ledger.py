"""All the transfers of some exports in DuckDB, each once."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection
from qfraud.transactions import crosslinks
from qfraud.transactions.exports import open_exports
from qfraud.transactions.histories import mark_complete
from qfraud.transactions.large_files import with_large_files_copied
from qfraud.transactions.layouts import Rows
from qfraud.transactions.limits import check_limits
from qfraud.transactions.listing import MINT, Content
from qfraud.transactions.parts import Parts
from qfraud.transactions.reading import Reading, read_exports
from qfraud.transactions.repeats import merge_repeats
from qfraud.transactions.summary import Summary
from qfraud.transactions.timing import why_untimed
from qfraud.transactions.transfers import Transfers, files_of


@dataclass(frozen=True)
class Ledger:
    summary: Summary
    # Why some transfers have no time, where times were wanted.
    why_untimed: str | None


def load_ledger(parts: Parts, files: Sequence[Path], reading: Reading) -> Ledger:
    """Create `ledger(sender, receiver, ether, count, moment, is_call)`, `names(account)` and `is_complete(key)`.

    The two tables are joined by `key(account)`. A part has all the transfers of its own accounts.
    """
    summary = Summary()
    exports = open_exports(parts.desk, files, reading.naming, reading.allow_cut, summary)
    exports = with_large_files_copied(parts, exports)
    survey = read_exports(parts, exports, reading)
    sources, coins = survey.sources, survey.coins
    check_limits(parts, sources, reading.allow_cut, summary)
    summary.rows, summary.not_ether = parts.sums(f"""
        SELECT count(*), count(*) FILTER (content = {Content.NO_ETHER})
        FROM listed WHERE content IN ({Content.TRANSFER}, {Content.NO_ETHER})""")
    crosslinks.link_rows(parts, exports.blocks, with_moments=reading.with_conduct)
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
