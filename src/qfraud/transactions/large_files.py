"""A text file that is too large for one part is copied to Parquet, where each part can skip to its own rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from qfraud.core.files import replacing
from qfraud.tables.database import Connection, literal, scratch_file
from qfraud.tables.table import File, Table
from qfraud.transactions.exports import Exports
from qfraud.transactions.parts import Parts
from qfraud.transactions.shares import size_of

ROWS_PER_GROUP = 2**15


@dataclass(frozen=True)
class _Copy:
    """`original` is a table of one file."""

    original: Table
    path: Path

    def open(self) -> Table:
        # PyArrow is slow to import, and a run on one machine makes no copy.
        from qfraud.tables.parquet import open_parquet

        copy = open_parquet(File(self.original.path, self.path))
        return replace(
            self.original, files=copy.files, query=copy.query, numbered_query=copy.numbered_query, replies_query=None
        )


def with_large_files_copied(parts: Parts, exports: Exports) -> Exports:
    tables = [*(source.table for source in exports.transfers), *exports.receipts, *exports.blocks]
    fair_share = sum(size_of(file) for table in tables for file in table.files) / parts.count
    copies = {
        file: _Copy(table.over(file), scratch_file(parts.desk, ".parquet"))
        for table in tables
        for file in table.files
        if not table.can_skip and size_of(file) > fair_share
    }
    if not copies:
        return exports
    waiting = list(copies.values())
    parts.deal(_write, [(waiting[part :: parts.count],) for part in range(parts.count)])
    return Exports(
        [replace(source, table=table) for source in exports.transfers for table in _swapped(source.table, copies)],
        [table for whole in exports.receipts for table in _swapped(whole, copies)],
        [table for whole in exports.blocks for table in _swapped(whole, copies)],
    )


def _write(database: Connection, copies: Sequence[_Copy]) -> None:
    """The rows stream through, and none stays in the part."""
    for copy in copies:
        with replacing(copy.path) as scratch, copy.original.reading():
            database.execute(f"""
                COPY (SELECT * EXCLUDE (file) FROM {copy.original.rows}) TO {literal(scratch)}
                (FORMAT parquet, ROW_GROUP_SIZE {ROWS_PER_GROUP})""")


def _swapped(table: Table, copies: dict[File, _Copy]) -> list[Table]:
    """The same rows in the same order, from the copies where there are any."""
    tables = []
    # Files with no copy still share a query.
    for copy, files in groupby(table.files, key=copies.get):
        tables.append(table.over(*files) if copy is None else copy.open())
    return tables
