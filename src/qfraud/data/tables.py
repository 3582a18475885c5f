"""The one reader of users' tables: CSV (gzipped too), Parquet and JSON, as DuckDB queries.

Columns are c0, c1, ... in queries, so that no name from a file becomes SQL.
"""

import glob
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import duckdb
import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.core.names import plain_name
from qfraud.data.csv_shape import find_shape
from qfraud.data.database import Connection, literal

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".parquet", *JSON_SUFFIXES)
# Where API replies keep their rows.
JSON_ENVELOPES = ("$.result.rows", "$.result", "$.res", "$.rows", "$.data")
TOTALS = ("Total", "TOTAL", "total", "Total:", "Totals", "Grand Total", "Sum")
PARALLEL_BYTES = 2**25
BATCH_CELLS = 2**20
_FILES = "\0files\0"


def table_suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


@dataclass(frozen=True)
class Table:
    """Tables compare equal if one query can read them both."""

    paths: tuple[Path, ...] = field(compare=False)
    names: tuple[str, ...]
    query: str
    decimal_mark: str | None = "."

    @property
    def path(self) -> Path:
        return self.paths[0]

    @property
    def rows(self) -> str:
        """A subquery with the columns, `file`, and `flaw`, which says what is wrong with a row as a whole."""
        files = ", ".join(literal(glob.escape(str(path.resolve()))) for path in self.paths)
        return "(" + self.query.replace(_FILES, f"[{files}]") + ")"

    def over(self, *paths: Path) -> "Table":
        return replace(self, paths=paths)

    def find(self, *names: str) -> int | None:
        """The first of these columns that the table has, in any case or spacing."""
        for name in names:
            exact = [place for place, own in enumerate(self.names) if own == name]
            places = exact or [p for p, own in enumerate(self.names) if plain_name(own) == plain_name(name)]
            if len(places) > 1:
                raise QfraudError(f"{self.path} has more than one column named {name!r}.")
            if places:
                return places[0]
        return None

    def column(self, name: str) -> int:
        place = self.find(name)
        if place is None:
            raise QfraudError(f"{self.path} has no column {name!r}. It has: {self.listing}.")
        return place

    @property
    def listing(self) -> str:
        return ", ".join(name[:30] for name in self.names[:20]) + ", ..." * (len(self.names) > 20)

    def text(self, column: int) -> str:
        """SQL for a cell as trimmed text, or NULL if it is empty."""
        return f"nullif(trim(c{column}::VARCHAR), '')"

    def number(self, cell: str) -> str:
        """SQL for a cell as a number, or NULL if it isn't one."""
        text = f"trim(translate({cell}::VARCHAR, '\u00a0\u2212', ' -'))"
        # Where the file doesn't show its decimal mark, 1,234 could be either, and stays unread.
        mark, group = {".": (".", ","), ",": (",", "."), None: (".", " ")}[self.decimal_mark]
        pattern = rf"[+-]?(\d*|[1-9]\d{{0,2}}([{group} ]\d{{3}})+)([{mark}]\d*)?([eE][+-]?\d+)?"
        digits = f"replace(replace(replace({text}, ' ', ''), '{group}', ''), '{mark}', '.')"
        spelt = f"CASE WHEN regexp_full_match({text}, '{pattern}') THEN TRY_CAST({digits} AS DOUBLE) END"
        return spelt if mark == "," else f"coalesce(TRY_CAST({cell} AS DOUBLE), {spelt})"

    def feature(self, column: int) -> str:
        """`number`, with true and false as 1 and 0."""
        words = f"CASE lower({self.text(column)}) WHEN 'true' THEN 1 WHEN 'false' THEN 0 END"
        return f"coalesce({self.number(f'c{column}')}, {words})"

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turn DuckDB's account of a damaged file into a short one."""
        try:
            yield
        except duckdb.OutOfMemoryException:
            raise
        except (duckdb.Error, OSError) as error:
            raise _unreadable(self.path, error) from error

    def refuse_first(self, database: Connection, faults: Mapping[str, tuple[int, str]]) -> None:
        """Raise for the first row that has a flaw, or that meets a condition on a column."""
        cases = "".join(
            f" WHEN {condition} THEN concat({literal(f'column {self.names[column]!r} ')}, "
            f"coalesce('has \"' || left({self.text(column)}, 50) || '\", ' || {literal(problem)}, 'is empty'))"
            for condition, (column, problem) in faults.items()
        )
        fault = f"CASE WHEN flaw IS NOT NULL THEN flaw{cases} END"
        for path in self.paths:
            table = self.over(path)
            numbered = f"SELECT row_number() OVER () AS place, {fault} AS fault FROM {table.rows}"
            with table.reading():
                found = database.execute(f"FROM ({numbered}) WHERE fault IS NOT NULL LIMIT 1").fetchall()
            if found:
                raise QfraudError(f"{path}, data row {found[0][0]}: {found[0][1]}.")

    @property
    def not_a_number(self) -> str:
        hint = "" if self.decimal_mark else " (write it without thousands separators, and with a decimal point)"
        return "which is not a finite number" + hint

    def batches(
        self, database: Connection, texts: Sequence[str], numbers: Sequence[int]
    ) -> Iterator[tuple[list[np.ndarray], np.ndarray]]:
        """The values of some SQL expressions, and a matrix of finite numbers, in the file's order."""
        selected = ", ".join(["flaw IS NOT NULL", *texts, *map(self.feature, numbers)])
        size = max(2048, BATCH_CELLS // max(32, len(numbers)))
        with self.reading(), database.cursor() as cursor:
            for batch in cursor.sql(f"SELECT {selected} FROM {self.rows}").to_arrow_reader(size):
                flawed, *columns = (column.to_numpy(zero_copy_only=False) for column in batch.columns)
                matrix = np.array(columns[len(texts) :], float).reshape(len(numbers), len(batch)).T
                if flawed.any() or not np.isfinite(matrix).all():
                    bad = np.array(numbers, int)[~np.isfinite(matrix).all(axis=0)]
                    faults = {f"isfinite({self.feature(c)}) IS NOT TRUE": (c, self.not_a_number) for c in bad}
                    self.refuse_first(database, faults)
                yield columns[: len(texts)], matrix

    def read(
        self, database: Connection, texts: Sequence[str], numbers: Sequence[int] = ()
    ) -> tuple[list[np.ndarray], np.ndarray]:
        batches = list(self.batches(database, texts, numbers))
        if not batches:
            raise QfraudError(f"{self.path} has no rows.")
        columns = [np.concatenate(parts) for parts in zip(*(batch[0] for batch in batches))]
        return columns, np.concatenate([batch[1] for batch in batches])


def _unreadable(path: Path, error: Exception) -> QfraudError:
    details = str(error).split("Possible")[0]
    named = re.search(r"file = (.+)", str(error))
    lines = [line for line in details.splitlines() if line.strip() and not line.startswith("Original Line")]
    return QfraudError(f"{named[1] if named else path} is cut or damaged: {' '.join(lines[:2])[:300]}")


def open_table(
    database: Connection, path: str | Path, is_header: Callable[[list[str]], bool] = lambda row: True
) -> Table:
    path = Path(path)
    if not path.is_file():
        raise QfraudError(f"{path} is not a file." if path.exists() else f"{path} does not exist.")
    if not path.stat().st_size:
        raise QfraudError(f"{path} is empty.")
    suffix = table_suffix(path)
    if suffix in (".xlsx", ".xls", ".ods"):
        raise QfraudError(f"{path} is a workbook. Save the sheet as CSV UTF-8.")
    if suffix == ".parquet":
        return _open_parquet(database, path)
    return _open_json(database, path) if suffix in JSON_SUFFIXES else _open_csv(path, is_header)


def _open_csv(path: Path, is_header: Callable[[list[str]], bool]) -> Table:
    shape = find_shape(path, is_header)
    last = len(shape.names) - 1
    cells = [f"c{place}" for place in range(last + 2)]
    # With this `nullstr`, an empty cell is '' and only a missing one is NULL. DuckDB can't pad rows in
    # parallel where cells span lines, and in strict mode it refuses joined files with mixed line ends.
    parallel = path.stat().st_size > PARALLEL_BYTES and not shape.has_multiline_cells
    reader = (
        f"read_csv({_FILES}, auto_detect = false, header = false, skip = {shape.skip}, "
        f"delim = {literal(shape.separator)}, quote = '\"', escape = '\"', null_padding = true, strict_mode = false, "
        f"nullstr = chr(1), parallel = {parallel}, filename = 'file', hive_partitioning = false, "
        f"columns = {{{', '.join(f'{cell}: VARCHAR' for cell in cells)}}})"
    )
    is_filled = f"CASE WHEN c0 > '!' THEN true ELSE trim(concat({', '.join(cells)}), ' \t') <> '' END"
    # Joined exports repeat their header.
    is_repeat = f"c0 = {literal(shape.names[0])} AND c{last} = {literal(shape.names[last])}"
    if not shape.skip or not last:
        is_repeat = "false"
    flaw = (
        f"CASE WHEN c{last} IS NULL OR c{last + 1} <> '' THEN 'it has too few or too many cells, as in a cut file' "
        f"WHEN c0 IN {TOTALS} THEN 'it seems to be a row of totals; remove it' END"
    )
    query = f"SELECT *, {flaw} AS flaw FROM {reader} WHERE {is_filled} AND ({is_repeat}) IS NOT TRUE"
    return Table((path,), shape.names, query, shape.decimal_mark)


def _open_parquet(database: Connection, path: Path) -> Table:
    reader = f"read_parquet({_FILES}, filename = '_file', hive_partitioning = false)"
    probe = Table((path,), (), f"FROM {reader}")
    with probe.reading():
        names = [row[0] for row in database.execute(f"DESCRIBE FROM {probe.rows}").fetchall()][:-1]
    cells = ", ".join(f"c{place}" for place in range(len(names)))
    return Table((path,), tuple(names), f"SELECT *, NULL::VARCHAR AS flaw FROM {reader} AS stored({cells}, file)")


def _open_json(database: Connection, path: Path) -> Table:
    largest = min(max(2**24, path.stat().st_size + 1), 2**28)
    documents = f"read_json_objects({_FILES}, format = 'auto', filename = 'file', maximum_object_size = {largest})"
    records = f"SELECT json AS record, file FROM {documents}"
    probe = Table((path,), (), records)
    with probe.reading():
        kinds = ", ".join(f"json_type(record, '{envelope}')" for envelope in JSON_ENVELOPES)
        first = database.execute(f"SELECT {kinds} FROM {probe.rows} LIMIT 1").fetchall()
        if first and "ARRAY" in first[0]:
            envelope = JSON_ENVELOPES[first[0].index("ARRAY")]
            records = f"SELECT unnest(json_extract(json, '{envelope}[*]')) AS record, file FROM {documents}"
        sample = Table((path,), (), records).rows
        keys = database.execute(f"SELECT json_keys(record) FROM {sample} LIMIT 2000").fetchall()
    names = tuple(dict.fromkeys(name for (row,) in keys for name in row or ()))
    pointers = ", ".join(literal("/" + name.replace("~", "~0").replace("/", "~1")) for name in names or [""])
    cells = "".join(f"cells[{place + 1}] AS c{place}, " for place in range(len(names)))
    extracted = f"SELECT json_extract_string(record, [{pointers}]) AS cells, file FROM ({records})"
    return Table((path,), names, f"SELECT {cells}file, NULL::VARCHAR AS flaw FROM ({extracted})")
