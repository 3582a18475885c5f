"""A user's table as a DuckDB query. Columns are c0, c1, ... there, so that no name from a file becomes SQL."""

import glob
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb

from qfraud.core.errors import QfraudError
from qfraud.core.names import plain_name
from qfraud.tables.database import Connection, literal, literals, write_failure

MOST_COLUMNS = 2000
# Where a table's query takes its list of files.
FILES = "\0files\0"
# Starts the message of an error that a query raises on purpose.
REFUSAL = "qfraud refuses: "
BAD_QUOTE = "a quote is never closed, or is followed by more text in its cell."


@dataclass(frozen=True)
class File:
    """`path` is what the user gave. DuckDB reads `readable`, which is that file or a converted copy."""

    path: Path
    readable: Path


@dataclass(frozen=True)
class Fault:
    """A condition in SQL that a row must not meet, and what to say of the cell in `column` if it does."""

    condition: str
    column: int
    problem: str = ""


@dataclass(frozen=True)
class Table:
    """Tables compare equal if one query can read them both. Cells are text, except in the `numeric` columns."""

    files: tuple[File, ...] = field(compare=False)
    names: tuple[str, ...]
    query: str
    has_header: bool = True
    # Whether 1.250 is sure to be a fraction, as it is in all but text with another separator than the comma.
    point_is_decimal: bool = True
    numeric: frozenset[int] = frozenset()
    # The columns that pandas kept as the index.
    index: tuple[int, ...] = ()
    # For JSON that wraps its rows as a service's reply does, a query of the whole replies.
    replies_query: str | None = None
    # For Parquet, where a reader can skip to any row, `query` with each row's place in its file as `row`.
    numbered_query: str | None = None

    def __post_init__(self) -> None:
        check_width(self.path, len(self.names))

    @property
    def path(self) -> Path:
        return self.files[0].path

    @property
    def rows(self) -> str:
        """A subquery with the columns, and `file`, the row's place in `files`."""
        return self.subquery(self.query)

    def subquery(self, query: str) -> str:
        paths = literals(glob.escape(str(file.readable.absolute())) for file in self.files)
        return f"({query.replace(FILES, paths)})"

    def over(self, *files: File) -> "Table":
        return replace(self, files=files)

    def head(self, rows: int) -> "Table":
        return replace(self, query=f"FROM ({self.query}) LIMIT {rows}")

    @property
    def can_skip(self) -> bool:
        return self.numbered_query is not None

    def only(self, rows: range) -> "Table":
        """These rows of each file, for a table that `can_skip`."""
        chosen = f"FROM ({self.numbered_query}) WHERE row >= {rows.start} AND row < {rows.stop}"
        return replace(self, query=f"SELECT * EXCLUDE (row) {chosen}", numbered_query=None)

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, name in enumerate(self.names):
            places.setdefault(plain_name(name), []).append(place)
        return places

    @cached_property
    def distinct_names(self) -> tuple[str, ...]:
        """The names, with repeats told apart as pandas does it: amount, amount.1."""
        taken, repeats, distinct = set(self.names), Counter[str](), []
        for name in self.names:
            own = name
            while repeats[name] and own in taken:
                own = f"{name}.{repeats[name]}"
                repeats[name] += 1
            repeats[name] = max(repeats[name], 1)
            taken.add(own)
            distinct.append(own)
        return tuple(distinct)

    def find_all(self, name: str) -> list[int]:
        """The columns with exactly this name or, failing that, with this name in another case or spacing."""
        alike = self._places.get(plain_name(name), [])
        exact = [place for place in alike if self.names[place] == name]
        return exact or alike or [place for place, own in enumerate(self.distinct_names) if own == name]

    def find(self, *names: str) -> int | None:
        """The first of these columns that the table has."""
        for name in names:
            places = self.find_all(name)
            if len(places) > 1:
                raise QfraudError(f"{self.path} has more than one column named {name!r}.")
            if places:
                return places[0]
        return None

    def has(self, *names: str) -> bool:
        return all(map(self.find_all, names))

    def column(self, name: str) -> int:
        place = self.find(name)
        if place is None:
            raise QfraudError(f"{self.path} has no column {name!r}. {self.listing}")
        return place

    @property
    def listing(self) -> str:
        if not self.has_header:
            return f"It has no header, so its columns are named 1 to {len(self.names)}."
        more = ", ..." if len(self.names) > 20 else "."
        return "It has: " + ", ".join(shortened(name) for name in self.names[:20]) + more

    def text(self, column: int) -> str:
        """SQL for a cell as trimmed text, or NULL if it is empty."""
        return f"nullif(trim(c{column}::VARCHAR), '')"

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turn DuckDB's account of a damaged file into a short one."""
        try:
            yield
        except (duckdb.OutOfMemoryException, duckdb.InterruptException):
            raise
        # Errors come as OSError while rows stream, and as UnicodeError if they quote bytes that are no text.
        except (duckdb.Error, OSError, UnicodeError) as error:
            if write_failure(error):
                raise
            raise self._unreadable(str(error)) from error

    def _unreadable(self, account: str) -> QfraudError:
        path = next((file.path for file in self.files if str(file.readable.absolute()) in account), self.path)
        if REFUSAL in account:
            return QfraudError(f"{path} {account.partition(REFUSAL)[2].splitlines()[0]}")
        line = re.search(r"CSV Error on Line: (\d+)", account)
        where = f"{path}, line {line[1]}" if line else f"{path}"
        if cells := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", account):
            amount = "few" if int(cells[2]) < int(cells[1]) else "many"
            return QfraudError(f"{where}: the row has too {amount} cells for the table's {cells[1]} columns.")
        if "unterminated quote" in account or "invalid state" in account:
            return QfraudError(f"{where}: {BAD_QUOTE}")
        if "Maximum line size" in account:
            return QfraudError(f"{where}: the row is longer than 8 MB, perhaps because a quote is never closed.")
        return QfraudError(f"{where} is cut or damaged: {shortened(account.strip().splitlines()[0], 200)}")

    def fetch(self, database: Connection, query: str) -> list[Any]:
        with self.reading():
            return database.execute(query).fetchall()

    def count_rows(self, database: Connection) -> int:
        return self.fetch(database, f"SELECT count(*) FROM {self.rows}")[0][0]

    def refuse_first(self, database: Connection, faults: Sequence[Fault]) -> None:
        """Raise for the first row that has one of these faults, if any has."""
        cases = " ".join(
            f"WHEN {fault.condition} THEN {{'fault': {number}, 'cell': {self.text(fault.column)}}}"
            for number, fault in enumerate(faults)
        )
        for file in self.files:
            table = self.over(file)
            numbered = f"SELECT row_number() OVER () AS place, CASE {cases} END AS found FROM {table.rows}"
            for row, found in table.fetch(database, f"FROM ({numbered}) WHERE found IS NOT NULL LIMIT 1"):
                fault, cell = faults[found["fault"]], found["cell"]
                content = "is empty" if cell is None else f'has "{shortened(cell, 50)}", {fault.problem}'
                raise QfraudError(f"{file.path}, data row {row}: column {self.names[fault.column]!r} {content}.")


def check_width(path: Path, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise QfraudError(f"{path} has {columns:,} columns, and the most that qfraud takes is {MOST_COLUMNS:,}.")


def refusal(message: str) -> str:
    """SQL that stops a query, with a message to follow the file's name."""
    return f"error({literal(REFUSAL + message)})"


def shortened(text: str, length: int = 30) -> str:
    """A file's text, made fit for a one-line message."""
    printable = "".join(character if character.isprintable() else " " for character in text[:length])
    return printable + "..." if len(text) > length else printable
