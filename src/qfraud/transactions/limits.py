"""Exports that a service cut at its limit on rows, or at the end of a page, without saying so."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from qfraud.transactions.layouts import Layout
from qfraud.transactions.owners import in_every_row
from qfraud.transactions.parts import Parts
from qfraud.transactions.replies import cut_export
from qfraud.transactions.summary import Summary
from qfraud.transactions.transfers import Transfers

PAGE_SIZES = (25, 50, 100)


@dataclass
class _Listing:
    """One file in `listed`."""

    number: int
    path: Path
    layout: Layout
    rows: int
    is_full_page: bool

    @property
    def may_be_cut(self) -> bool:
        return self.is_full_page or self.rows in self.layout.limits


@dataclass
class _History:
    """The accounts that take part in all of a file's rows, and the blocks of its first and last rows."""

    owners: set[int]
    first: int | None = None
    last: int | None = None


def check_limits(parts: Parts, sources: Sequence[Transfers], allow_cut: bool, summary: Summary) -> None:
    """A file that stops at a limit needs another of the same account that goes on from there."""
    files = _listings(parts, sources)
    suspects = [file for file in files if file.may_be_cut]
    histories = _histories(parts) if suspects else {}
    for file in suspects:
        size = "one full page of" if file.is_full_page else "where the service cuts"
        problem = f"{file.path} has exactly {file.rows:,} rows, which is {size} a longer history."
        if file.is_full_page and file.number not in histories:
            # Like a range of blocks, a page of the chain's latest transactions claims to be nobody's history.
            summary.notes.append(f"{file.path} is one page of a list of many accounts' transfers.")
        elif not any(_goes_on(file, other, histories) for other in files):
            cut_export([file.path], problem, allow_cut, summary)


def _listings(parts: Parts, sources: Sequence[Transfers]) -> list[_Listing]:
    rows = Counter[int]()
    for number, count in parts.fetch("SELECT file, count(*) FROM listed GROUP BY file"):
        rows[number] += count
    files = [(file.path, source.layout) for source in sources for file in source.table.files]
    # A script asks for one size of page, so a reply that is shorter than another is no full one.
    longest_reply = max((rows[number] for number, (_, layout) in enumerate(files) if layout.is_paged), default=0)
    listings = []
    for number, (path, layout) in enumerate(files):
        may_be_full = layout.is_page_data or (layout.is_paged and rows[number] == longest_reply)
        listings.append(_Listing(number, path, layout, rows[number], may_be_full and rows[number] in PAGE_SIZES))
    return listings


def _goes_on(file: _Listing, other: _Listing, histories: dict[int, _History]) -> bool:
    if file.number not in histories or other.number not in histories or other.layout.rows != file.layout.rows:
        return False
    own, next_one = histories[file.number], histories[other.number]
    if own.first is None or own.last is None or next_one.first is None or next_one.last is None:
        return False
    # A file with two owners may be the counterparty's.
    if not next_one.owners <= own.owners:
        return False
    if own.last < own.first:
        blocks_beyond = own.last - min(next_one.first, next_one.last)
    else:
        blocks_beyond = max(next_one.first, next_one.last) - own.last
    return blocks_beyond > 0 or (blocks_beyond == 0 and not other.may_be_cut)


def _histories(parts: Parts) -> dict[int, _History]:
    """For the files that have an owner. The parts must still have each file's rows in their own order."""
    histories = {file: _History(owners) for file, owners in in_every_row(parts).items() if owners}
    spans = parts.fetch("""
        SELECT file, arg_min(block, rowid), arg_max(block, rowid) FROM listed WHERE block IS NOT NULL GROUP BY file""")
    for file, first, last in spans:
        if history := histories.get(file):
            history.first = first if history.first is None else history.first
            history.last = last
    return histories
