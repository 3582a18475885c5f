"""DuckDB connections, and safe ways to put text in a query or a spreadsheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import duckdb

from qfraud.core.errors import QfraudError
from qfraud.core.files import replacing
from qfraud.core.progress import progress

MEMORY_LIMIT = "1300MB"
MOST_PARTS = 256
BYTES_PER_THREAD = 250 * 10**6
Connection = duckdb.DuckDBPyConnection


@contextmanager
def connect(memory_limit: str = MEMORY_LIMIT, within: Path | None = None) -> Iterator[Connection]:
    """A database that never downloads an extension. It spills `within` a folder, or else to the temporary one."""
    with TemporaryDirectory(prefix="qfraud-", dir=within) as folder:
        settings = {"temp_directory": folder, "autoinstall_known_extensions": False}
        with duckdb.connect(config=settings) as database:  # type: ignore[arg-type]
            try:
                database.execute(f"SET memory_limit = {literal(memory_limit)}")
            except duckdb.Error as error:
                raise QfraudError(f"The memory limit must be a size such as 2GB; got {memory_limit!r}.") from error
            # Each thread needs buffers of its own within the limit.
            affordable = max(1, _memory_bytes(database) // BYTES_PER_THREAD)
            threads = min(thread_count(database), affordable)
            database.execute(f"SET threads = {threads}; SET enable_progress_bar = false")
            # A time with no zone is in UTC in every export.
            database.execute("SET TimeZone = 'UTC'")
            # The first lifts the slow parsing of odd numbers out of COALESCE, and so runs it on every cell.
            # The second makes a join of a long IN (...), and after a join the rows come in any order.
            database.execute("SET disabled_optimizers = 'common_subexpressions,in_clause'")
            try:
                yield database
            except duckdb.OutOfMemoryException as error:
                raise QfraudError(f"{memory_limit} of memory, or the temporary disk, is too little.") from error
            except duckdb.Error as error:
                if cause := write_failure(error):
                    raise QfraudError(f"Writing failed: {cause}.") from error
                raise


def write_failure(error: Exception) -> str | None:
    """The system's words for why DuckDB couldn't write, if that is what the error says."""
    match = re.search(r'Could not write file .*?": ([A-Z][\w /]+)', str(error))
    return match[1] if match else None


def scratch_file(database: Connection, suffix: str) -> Path:
    """A new path that is removed with the database."""
    return Path(one(database, "SELECT current_setting('temp_directory')"), uuid4().hex + suffix)


def _memory_bytes(database: Connection) -> int:
    size, unit = one(database, "SELECT current_setting('memory_limit')").split()
    return max(1, int(float(size) * 1024 ** ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"].index(unit)))


def one(database: Connection, query: str) -> Any:
    """The first value of a query's result."""
    return database.execute(query).fetchall()[0][0]


def thread_count(database: Connection) -> int:
    return one(database, "SELECT current_setting('threads')")


def insert_in_parts(database: Connection, insert: str) -> None:
    """Run an INSERT that selects `in_part(key)`, in more and smaller parts if memory runs out.

    DuckDB spills a large GROUP BY only up to a point, and rolls the statement back when it gives up.
    """
    waiting = [(0, 1)]
    while waiting:
        part, parts = waiting[-1]
        database.execute(f"CREATE OR REPLACE TEMP MACRO in_part(number) AS {parts} = 1 OR number % {parts} = {part}")
        try:
            database.execute(insert)
            waiting.pop()
        except duckdb.OutOfMemoryException:
            if parts >= MOST_PARTS:
                raise
            waiting = [(part + step * parts, 4 * parts) for part, parts in waiting for step in range(4)]


def insert_side_by_side(database: Connection, inserts: Sequence[str], description: str) -> None:
    """`insert_in_parts` for each of some statements that are too small, or too serial, to keep all threads busy."""
    catalogue = one(database, "SELECT current_database()")

    def insert(statement: str) -> None:
        with database.cursor() as cursor:
            cursor.execute(f"USE {identifier(catalogue)}")
            insert_in_parts(cursor, statement)

    with ThreadPoolExecutor(thread_count(database)) as threads:
        list(progress(threads.map(insert, inserts), description, len(inserts)))


def literal(text: object) -> str:
    quoted = "'" + str(text).replace("'", "''") + "'"
    # A query ends at a zero byte.
    return "(" + quoted.replace("\0", "' || chr(0) || '") + ")" if "\0" in quoted else quoted


def literals(texts: Iterable[object]) -> str:
    """A list for IN, or for a function that takes one."""
    return "[" + ", ".join(map(literal, texts)) + "]"


def any_of(conditions: Sequence[str]) -> str:
    """SQL that is true or false, and never NULL."""
    return f"(({' OR '.join(conditions)}) IS TRUE)" if conditions else "false"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def output_format(path: str | Path) -> str:
    name = Path(path).name.lower()
    if name.endswith((".csv", ".csv.gz")):
        return "csv"
    if name.endswith(".parquet"):
        return "parquet"
    raise QfraudError(f"{path}: the output must end in .csv, .csv.gz or .parquet.")


_FORMULA = r"^(?:[=@\t\r]|[+-][0-9.]*[^0-9.])"


def export(database: Connection, query: str, path: str | Path) -> None:
    """Write a query's result. In CSV, text that a spreadsheet would run gets a leading apostrophe."""
    kind = output_format(path)
    if kind == "csv":
        columns = []
        for name, column_type, *_ in database.execute(f"DESCRIBE {query}").fetchall():
            value = identifier(name)
            if column_type == "VARCHAR":
                value = f"regexp_replace({value}, {literal(_FORMULA)}, '''\\0')"
            heading = "'" + name if name.startswith(tuple("=+-@")) else name
            columns.append(f"{value} AS {identifier(heading)}")
        query = f"SELECT {', '.join(columns)} FROM ({query})"
    with replacing(path) as scratch:
        database.execute(f"COPY ({query}) TO {literal(scratch)} (FORMAT {kind})")
