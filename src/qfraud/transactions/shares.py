"""Which rows of the input each part reads. The files are laid end to end, and each part gets an equal stretch."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from qfraud.tables.table import File, Table
from qfraud.transactions.parts import Parts
from qfraud.transactions.transfers import Transfers


@dataclass(frozen=True)
class Share:
    """One part's transfers. `first_file` is its first file's number, so the pieces of one file have the same."""

    sources: list[Transfers]
    first_file: int


@dataclass
class _Piece:
    """Whole files of the table at `origin`, or some `rows` of one file."""

    origin: int
    first_file: int
    files: list[File] = field(default_factory=list)
    rows: range | None = None

    def of(self, table: Table) -> Table:
        return table.over(*self.files) if self.rows is None else table.over(*self.files).only(self.rows)


def size_of(file: File) -> int:
    return file.path.stat().st_size


def share_tables(parts: Parts, tables: Sequence[Table]) -> list[list[Table]]:
    shares = _pieces(parts, tables, whole_files=False)
    return [[piece.of(tables[piece.origin]) for piece in pieces] for pieces in shares]


def share_sources(parts: Parts, sources: Sequence[Transfers], *, whole_files: bool = False) -> list[Share]:
    shares = []
    for pieces in _pieces(parts, [source.table for source in sources], whole_files):
        own = [replace(sources[piece.origin], table=piece.of(sources[piece.origin].table)) for piece in pieces]
        shares.append(Share(own, pieces[0].first_file if pieces else 0))
    return shares


def _pieces(parts: Parts, tables: Sequence[Table], whole_files: bool) -> list[list[_Piece]]:
    """For each part. A file that can't be cut goes to the part that its middle is in."""
    files = [(origin, file, size_of(file)) for origin, table in enumerate(tables) for file in table.files]
    total = sum(size for _, _, size in files)
    borders = [total * part // parts.count for part in range(1, parts.count)]
    shares: list[list[_Piece]] = [[] for _ in range(parts.count)]
    start = 0
    for number, (origin, file, size) in enumerate(files):
        first_part, last_part = bisect_right(borders, start), bisect_right(borders, start + size - 1)
        if first_part < last_part and tables[origin].can_skip and not whole_files:
            rows = tables[origin].over(file).count_rows(parts.desk)
            cuts = [rows * (border - start) // size for border in borders[first_part:last_part]]
            for part, ends in enumerate(pairwise([0, *cuts, rows]), first_part):
                shares[part].append(_Piece(origin, number, [file], range(*ends)))
        else:
            share = shares[bisect_right(borders, start + size // 2)]
            if not share or share[-1].origin != origin or share[-1].rows is not None:
                share.append(_Piece(origin, number))
            share[-1].files.append(file)
        start += size
    return shares
