"""Text files in the one form that DuckDB reads strictly: unpacked UTF-8, with one kind of line end."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np
from charset_normalizer import from_bytes

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection, scratch_file

BLOCK_BYTES = 2**16
# A transaction's input data can take megabytes.
LONGEST_ROW = 2**23
# What Excel and PowerShell save. Among all encodings, a table's few accents are too little to choose by.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_EMPTY_ROW = r'\n(?:[ \t,;|]|"")++(?=\n|\Z)'
_IN_EMPTY_ROWS = np.isin(np.arange(256), list(b' \t,;|"\r\n'))


def plain_text(database: Connection, path: Path) -> Path:
    """The file itself if it needs no change, or else a temporary copy whose lines keep their numbers."""
    try:
        if _is_plain(path):
            return path
        copy = scratch_file(database, ".txt")
        with copy.open("w", encoding="utf-8", newline="\n") as file:
            for block in _with_plain_line_ends(_blocks(path, "rt", encoding=_encoding(path), newline="")):
                # Files that were joined keep a byte-order mark at each seam.
                file.write(re.sub(_EMPTY_ROW, "\n", "\n" + block.replace("\ufeff", ""))[1:])
        return copy
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
        raise QfraudError(f"{path} is cut or damaged: {error}.") from error


def _with_plain_line_ends(blocks: Iterator[str]) -> Iterator[str]:
    """A lone carriage return ends a line only if the first line ends so. Elsewhere it is a stray one in a cell."""
    lone_return = None
    for block in blocks:
        lone_return = lone_return or ("\n" if re.match(r"[^\r\n]*+\r++(?!\n)", block) else " ")
        yield re.sub(r"\r(?!\r?\n)", lone_return, block).replace("\r", "")


def _is_packed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _is_plain(path: Path) -> bool:
    if _is_packed(path):
        return False
    with path.open("rb") as file:
        is_windows = file.readline(LONGEST_ROW).endswith(b"\r\n")
    return all(_is_plain_block(block, is_windows) for block in _blocks(path, "rb"))


def _is_plain_block(block: bytes, is_windows: bool) -> bool:
    """Whether it is ASCII, with the one kind of line end and no row of empty cells."""
    if not block.isascii():
        return False
    codes = np.frombuffer(b"\n" + block + b"\n", np.uint8)
    line_feeds = np.flatnonzero(codes[:-1] == ord("\n"))
    if is_windows:
        if not np.array_equal(np.flatnonzero(codes == ord("\r")) + 1, line_feeds[1:]):
            return False
    elif b"\r" in block:
        return False
    # A look at how the lines start spares most blocks the slower search.
    starts = line_feeds[line_feeds < len(block)] + 1
    may_be_empty = _IN_EMPTY_ROWS[codes[starts]] & _IN_EMPTY_ROWS[codes[starts + 1]]
    return not (may_be_empty.any() and re.search(_EMPTY_ROW.encode(), b"\n" + block.replace(b"\r", b" ")))


def _blocks(path: Path, mode: str, **options: Any) -> Iterator[Any]:
    """Whole lines at a time. Python's gzip verifies the checksum, which DuckDB's doesn't."""
    opener: Any = gzip.open if _is_packed(path) else open
    file: IO[Any]
    with opener(path, mode, **options) as file:
        while block := file.read(BLOCK_BYTES):
            yield block + file.readline(LONGEST_ROW)


def _encoding(path: Path) -> str:
    telling = next((block for block in _blocks(path, "rb") if not block.isascii()), b"")
    if len(telling) > BLOCK_BYTES:
        # In UTF-16, this byte is half of a character.
        telling = telling.removesuffix(b"\n")
    matches = from_bytes(telling, cp_isolation=ENCODINGS, threshold=float("inf"))
    # Other text is hardly ever valid UTF-8 by chance, though a lone € may look tidier as three Windows signs.
    match = next((match for match in matches if match.encoding == "utf_8"), matches.best())
    if match is None:
        raise QfraudError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252.")
    return match.encoding
