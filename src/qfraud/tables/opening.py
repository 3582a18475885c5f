"""From a path to a `Table`, by the file's ending."""

import re
from collections.abc import Collection
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection
from qfraud.tables.delimited import open_delimited
from qfraud.tables.json_rows import open_json
from qfraud.tables.table import File, Table
from qfraud.tables.text import plain_text

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET_SUFFIXES = (".parquet", ".pq")
ARCHIVE_SUFFIXES = (".zip", ".bz2", ".xz", ".zst")
TABLE_SUFFIXES = (".csv", ".tsv", *PARQUET_SUFFIXES, *JSON_SUFFIXES, *WORKBOOK_SUFFIXES)
_JSON_START = re.compile(rb'\s*(\{|\[\s*\{?)\s*"')


def table_suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def is_json(file: File) -> bool:
    """By its ending or its first bytes, as scripts save a service's reply under any name."""
    with file.readable.open("rb") as text:
        return table_suffix(file.path) in JSON_SUFFIXES or bool(_JSON_START.match(text.read(100)))


def readable_file(database: Connection, path: str | Path, expected: Collection[str] = ()) -> File:
    """The file as Parquet, or as plain text. A workbook becomes CSV."""
    path = Path(path)
    if not path.is_file():
        raise QfraudError(f"{path} is not a file." if path.exists() else f"{path} does not exist.")
    if not path.stat().st_size:
        raise QfraudError(f"{path} is empty.")
    if path.suffix.lower() in ARCHIVE_SUFFIXES:
        raise QfraudError(f"{path} is packed in a way that qfraud can't read. Unpack it, or use gzip.")
    if table_suffix(path) in PARQUET_SUFFIXES:
        return File(path, path)
    if table_suffix(path) in WORKBOOK_SUFFIXES:
        from qfraud.tables.workbook import sheet_as_csv

        return File(path, plain_text(database, sheet_as_csv(database, path, expected)))
    return File(path, plain_text(database, path))


class TableOpener:
    """Opens tables whose headers may hold the `expected` names."""

    def __init__(self, database: Connection, expected: Collection[str] = ()) -> None:
        self._database, self._expected = database, expected
        self._by_header: dict[bytes, Table] = {}

    def open(self, path: str | Path) -> Table:
        return self.open_file(readable_file(self._database, path, self._expected))

    def open_file(self, file: File) -> Table:
        if table_suffix(file.path) in PARQUET_SUFFIXES:
            from qfraud.tables.parquet import open_parquet

            return open_parquet(file)
        if is_json(file):
            return open_json(self._database, file)
        # Exports come as thousands of small files with one header, and sniffing each would take most of the time.
        with file.readable.open("rb") as text:
            first_line = text.readline()
        if first_line in self._by_header:
            return self._by_header[first_line].over(file)
        table = open_delimited(self._database, file, self._expected)
        if table.has_header and len(table.names) > 1 and all(name.encode() in first_line for name in table.names):
            self._by_header[first_line] = table
        return table


def open_table(database: Connection, path: str | Path, expected: Collection[str] = ()) -> Table:
    """A file, or a folder of Parquet files."""
    if parts := _parquet_parts(Path(path)):
        from qfraud.tables.parquet_folder import open_parquet_folder

        return open_parquet_folder(Path(path), parts)
    return TableOpener(database, expected).open(path)


def _parquet_parts(folder: Path) -> list[Path]:
    """Names that start with a dot or an underscore are the writer's own notes."""
    nested = (file for file in folder.glob("[!._]*/**/[!._]*") if file.suffix.lower() in PARQUET_SUFFIXES)
    if stray := next(nested, None):
        raise QfraudError(f"{stray} is in a subfolder. Give one folder that holds all the Parquet files itself.")
    return sorted(file for file in folder.glob("[!._]*") if file.suffix.lower() in PARQUET_SUFFIXES)
