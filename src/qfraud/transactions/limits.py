"""Exports that a service cut at its limit on rows, without saying so."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from qfraud.tables.database import Connection
from qfraud.transactions.layouts import Layout
from qfraud.transactions.replies import cut_export
from qfraud.transactions.summary import Summary
from qfraud.transactions.transfers import Transfers

PAGE_SIZES = (25, 50, 100)


@dataclass
class Listing:
    """One file in `listed`."""

    number: int
    path: Path
    layout: Layout
    rows: int

    @property
    def is_at_limit(self) -> bool:
        return self.rows in self.layout.limits


@dataclass
class _Span:
    """A file's first and last blocks, and the accounts that take part in all its rows."""

    first: int
    last: int
    owners: set[int]


def listings(database: Connection, sources: Sequence[Transfers]) -> list[Listing]:
    rows = dict(database.execute("SELECT file, count(*) FROM listed GROUP BY file").fetchall())
    files = [(file.path, source.layout) for source in sources for file in source.table.files]
    return [Listing(number, path, layout, rows.get(number, 0)) for number, (path, layout) in enumerate(files)]


def check_limits(database: Connection, files: Sequence[Listing], allow_cut: bool, summary: Summary) -> None:
    """A file that stops at the limit needs another of the same account that goes on from there."""
    if pages := [file for file in files if file.layout.is_page_data and file.rows in PAGE_SIZES]:
        others = f", as are {len(pages) - 1:,} more files" if len(pages) > 1 else ""
        summary.notes.append(f"{pages[0].path} is one full page of a list{others}. Other pages are not counted.")
    cut = [file for file in files if file.is_at_limit]
    spans = _spans(database) if cut else {}
    for file in cut:
        alike = [other for other in files if other.number in spans and other.layout.rows == file.layout.rows]
        if file.number not in spans or not any(_goes_on(file, other, spans) for other in alike):
            problem = f"{file.path} has exactly {file.rows:,} rows, which is where the service cuts a longer history."
            cut_export(problem, allow_cut, summary)


def _goes_on(file: Listing, other: Listing, spans: dict[int, _Span]) -> bool:
    own, next_one = spans[file.number], spans[other.number]
    # A file with two owners may be the counterparty's.
    if not next_one.owners or not next_one.owners <= own.owners:
        return False
    direction = -1 if own.last < own.first else 1
    reach = max(direction * next_one.first, direction * next_one.last) - direction * own.last
    return reach > 0 or (reach == 0 and not other.is_at_limit)


def _spans(database: Connection) -> dict[int, _Span]:
    found = database.execute("""
        WITH owners AS (
            SELECT file, account, count(*) AS rows
            FROM (SELECT file, unnest(list_distinct([sender, receiver])) AS account FROM listed) GROUP BY ALL),
        spans AS (
            SELECT file, count(*) AS rows, arg_min(block, rowid) AS first, arg_max(block, rowid) AS last
            FROM listed GROUP BY file)
        SELECT file, first, last, list(account) FROM spans JOIN owners USING (file, rows)
        WHERE first IS NOT NULL GROUP BY ALL""").fetchall()
    return {file: _Span(first, last, set(owners)) for file, first, last, owners in found}
