"""Where the table is in a text file: its separator, its header and its decimal mark."""

import csv
import gzip
import re
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from qfraud.core.errors import QfraudError

SAMPLE_LINES = 200
# A transaction's input data can be far longer than the default limit on a cell.
csv.field_size_limit(2**24)
SEPARATORS = ",;\t|"
# Numbers that can only be read with this decimal mark: 1.5, 1,234.5 and 1,234,567, but not 1.234.
_PROVES = {
    ".": re.compile(r"[+-]?((?![1-9]\d{0,2}\.\d{3}\b)[\d,]*\.\d+(e[+-]?\d+)?|\d{1,3}(,\d{3}){2,})( \w+)?$", re.I),
    ",": re.compile(r"[+-]?(?![1-9]\d{0,2},\d{3}\b)[\d.]*,\d+(e[+-]?\d+)?( \w+)?$", re.I),
}


class CsvShape(NamedTuple):
    separator: str
    skip: int
    names: tuple[str, ...]
    decimal_mark: str | None
    has_multiline_cells: bool


def find_shape(path: Path, is_header: Callable[[list[str]], bool]) -> CsvShape:
    """`is_header` says whether the table's first row holds names. If not, the names are 1, 2, 3..."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
            lines = list(islice(file, SAMPLE_LINES))
        readings = [
            (mark, list(csv.reader(lines, delimiter=mark))) for mark in SEPARATORS if mark in "".join(lines[:50])
        ]
    except UnicodeError as error:
        raise QfraudError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from error
    except (EOFError, gzip.BadGzipFile, csv.Error) as error:
        raise QfraudError(f"{path} is cut or damaged: {error}.") from error
    if not any(line.strip(" \r\n" + SEPARATORS) for line in lines):
        raise QfraudError(f"{path} is empty.")
    separator, rows = max(readings or [(",", list(csv.reader(lines)))], key=lambda reading: _fit(reading[1]))
    start = _first_row(rows)
    first = [cell.strip() for cell in rows[start]]
    has_header = is_header(first)
    cells = [cell.strip() for row in rows[start + has_header :] for cell in row if "." in cell or "," in cell]
    marks = [mark for mark, proof in _PROVES.items() if any(map(proof.match, cells))]
    return CsvShape(
        separator,
        start + has_header,
        tuple(first) if has_header else tuple(str(place + 1) for place in range(len(first))),
        marks[0] if marks else None,
        len(rows) < len(lines),
    )


def _first_row(rows: list[list[str]]) -> int:
    """The first row that is about as wide and as full as the table. Titles above it are not."""
    filled = [len(row) - row.count("") if "".join(row).strip() else 0 for row in rows]
    widths = Counter(len(row) for row, count in zip(rows, filled) if count)
    width = max(widths, key=lambda size: (widths[size], size), default=0)
    # Some exports end each row, but not the header, with a separator.
    wide_enough = [place for place, row in enumerate(rows) if filled[place] and len(row) >= width - (width > 2)]
    return next((place for place in wide_enough if 2 * filled[place] > max(filled)), next(iter(wide_enough), 0))


def _fit(rows: list[list[str]]) -> tuple[int, int]:
    """How well a separator explains the file: the rows as wide as the first, then that width."""
    width = len(rows[_first_row(rows)])
    return sum(len(row) - width in (0, 1) for row in rows) * (width > 1), width
