"""CSV files. DuckDB finds the separator and parses strictly; this finds where the table starts."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from statistics import median

from qfraud.core.errors import QfraudError
from qfraud.core.label_words import MISSING
from qfraud.core.names import plain_name
from qfraud.tables.database import Connection, literal, scratch_file
from qfraud.tables.table import BAD_QUOTE, FILES, File, Table, check_width, refusal
from qfraud.tables.text import LONGEST_ROW

HEAD_LINES, HEAD_BYTES = 60, 2**19
TOTALS = ("Total", "TOTAL", "total", "Total:", "Totals", "Grand Total", "Sum")
_SEPARATOR = re.compile(r"[,;\t|]")
_QUOTED = re.compile(r'(?<![^,;\t|\n]) ?"(?:[^"]|"")*+" *(?![^,;\t|\n])')
_VALUE = re.compile(r"[-+]?[.,]?\d[\d.,]*(e[-+]?\d+)?|[0\\]x[0-9a-f]+", re.IGNORECASE)

Row = list[str]


@dataclass
class _Head:
    """A file's first rows, whatever their widths. Titles and empty lines are rows too."""

    separator: str
    rows: list[Row]
    stray_quote: int | None


def open_delimited(database: Connection, file: File, expected: Collection[str]) -> Table:
    """`expected` are names that the header may hold. They tell it from a title, and from a row of text."""
    wanted = {plain_name(name) for name in expected if not _VALUE.fullmatch(name)}
    head = _head(database, file, wanted)
    separator, rows = head.separator, head.rows
    start = _named_row(rows, wanted)
    has_header = start is not None
    if start is None:
        start = _first_full_row(rows)
        has_header = _is_header(rows[start], rows[start + 1 :])
    if not has_header:
        # Without a header to mark the start, only a lone cell is sure to be a title and not data.
        start = next((place for place, row in enumerate(rows) if _filled(row) > 1), start)
    # Spreadsheets end rows with cells that are always empty, which DuckDB passes over.
    width = max(place + 1 for row in rows[start:] for place, cell in enumerate(row[: len(rows[start])]) if cell)
    names = rows[start][:width] if has_header else [str(place + 1) for place in range(len(rows[start]))]
    skipped = start + 1 if has_header else start
    # DuckDB doesn't check the lines that it skips, and a stray quote there swallows the rest in silence.
    if head.stray_quote is not None and head.stray_quote < skipped:
        raise QfraudError(f"{file.path}, line {head.stray_quote + 1}: {BAD_QUOTE}")
    # DuckDB finds each file's line ends itself. Told of Windows ones, it skips every row.
    reader = _reader(separator, len(names), f"skip = {skipped}, strict_mode = true")
    totals = refusal("seems to have a row of totals; remove it.")
    is_repeat = _is_header_again(names) if has_header else "false"
    query = f"""
        SELECT *, file_index AS file FROM {reader}
        WHERE CASE WHEN c0 IN {TOTALS} THEN {totals} WHEN {is_repeat} THEN false ELSE true END"""
    return Table((file,), tuple(names), query, has_header, point_is_decimal=separator == ",")


def _reader(separator: str, width: int, options: str) -> str:
    columns = ", ".join(f"c{place}: VARCHAR" for place in range(width))
    return (
        f"read_csv({FILES}, auto_detect = false, header = false, delim = {literal(separator)}, quote = '\"', "
        f"escape = '\"', max_line_size = {LONGEST_ROW}, buffer_size = {LONGEST_ROW}, hive_partitioning = false, "
        f"columns = {{{columns}}}, {options})"
    )


def _is_header_again(names: Row) -> str:
    """Exports that were joined repeat their header."""
    named = [place for place, name in enumerate(names) if name and not _VALUE.fullmatch(name)][:3]
    return " AND ".join(f"c{place} = {literal(names[place])}" for place in named) or "false"


def _head(database: Connection, file: File, wanted: set[str]) -> _Head:
    with file.readable.open(encoding="utf-8") as source:
        head = "".join(source.readlines(HEAD_BYTES)[:HEAD_LINES])
    # A quoted cell says nothing about the separator.
    lines = _QUOTED.sub(lambda cell: re.sub(r'[,;\t|\n"]', "", cell[0]) or "_", head).split("\n")
    sample = Table((File(file.path, scratch_file(database, ".csv")),), (), "")
    separator = _sniff(database, sample, [line.replace('"', "") for line in lines], wanted)
    stray = (place for place, line in enumerate(lines) if any(c.lstrip(" ")[:1] == '"' for c in line.split(separator)))
    width = 1 + max(line.count(separator) for line in lines)
    # DuckDB would drop empty lines here, but counts them among the rows to skip.
    sample.files[0].readable.write_text(re.sub(r"(?m)^\n", " \n", head), encoding="utf-8", newline="\n")
    reader = _reader(separator, width, "null_padding = true, strict_mode = false, parallel = false, nullstr = chr(10)")
    cells = sample.fetch(database, f"FROM {sample.subquery(f'FROM {reader}')}")
    rows = [[cell.strip() for cell in row if cell is not None] for row in cells]
    if not any(map(_filled, rows)):
        raise QfraudError(f"{file.path} has no row that can be read.")
    return _Head(separator, rows, next(stray, None))


def _sniff(database: Connection, sample: Table, lines: list[str], wanted: set[str]) -> str:
    """Titles and decimal commas mislead the sniffer, so it gets only the header where that can be told."""
    header = _named_row([_SEPARATOR.split(line) for line in lines], wanted)
    telling = [line for line in lines if line.strip()] if header is None else [lines[header]]
    if not telling:
        raise QfraudError(f"{sample.path} is empty.")
    if header is None and any(all(mark in line for line in telling[-5:]) for mark in ";\t|"):
        telling = [line.replace(",", "") for line in telling]
    check_width(sample.path, 1 + max(line.count(mark) for line in telling[:5] for mark in ",;\t|"))
    sample.files[0].readable.write_text("\n".join(telling) + "\n", encoding="utf-8", newline="\n")
    sniffer = f"FROM sniff_csv({FILES}[1], all_varchar = true, null_padding = true, quote = '', comment = '')"
    return sample.fetch(database, f"SELECT Delimiter FROM {sample.subquery(sniffer)}")[0][0]


def _filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def _has_values(row: Row) -> bool:
    return any(_VALUE.fullmatch(cell.strip()) for cell in row)


def _named_row(rows: list[Row], wanted: set[str]) -> int | None:
    """The first row with two wanted names, or else one. If it holds values too, it must be the table's first."""
    usual = median([_filled(row) for row in rows if _filled(row)] or [0])
    first_full = _first_full_row(rows)
    found = {
        place: len(wanted.intersection(map(plain_name, row)))
        for place, row in enumerate(rows)
        if 3 * _filled(row) > usual and (not _has_values(row) or place == first_full)
    }
    named = [place for place in found if found[place]]
    return max(named, key=lambda place: (min(found[place], 2), _filled(rows[place]) > 1), default=None)


def _first_full_row(rows: list[Row]) -> int:
    most = max(map(_filled, rows))
    return next((place for place, row in enumerate(rows) if 2 * _filled(row) > most), 0)


def _is_header(first: Row, others: list[Row]) -> bool:
    """Whether it is the 0, 1, 2 that pandas writes, has a word above a column of values, or has no values."""
    named = list(filter(None, first))
    if len(named) > 2 and named == [str(place) for place in range(len(named))]:
        return True
    for place, cell in enumerate(first):
        below = [row[place] for row in others if place < len(row) and row[place]]
        is_word = len(cell) > 1 and cell.lower() not in MISSING and not _VALUE.fullmatch(cell)
        if is_word and below and all(map(_VALUE.fullmatch, below)):
            return True
    return not _has_values(first)
