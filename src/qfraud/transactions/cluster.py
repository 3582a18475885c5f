"""Parts on a Dask cluster. Each is a DuckDB file in a folder that all the workers share.

No step changes a file: it works on a copy, which gets its name once it is whole. So a step can be repeated when its
worker dies.
"""

import glob
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from qfraud.core.errors import QfraudError
from qfraud.core.parallel import run_tasks
from qfraud.tables.database import Connection, connect, literal, literals, one
from qfraud.transactions.parts import Parts, Result, define_part

# Of input. A regrouping writes a file for each pair of parts, which limits their number.
BYTES_PER_PART = 2**28
FEWEST_PARTS, MOST_PARTS = 4, 512


def _count_parts(files: Sequence[Path]) -> int:
    size = sum(file.stat().st_size for file in files)
    return min(max(ceil(size / BYTES_PER_PART), FEWEST_PARTS), MOST_PARTS)


@dataclass(frozen=True)
class Cluster:
    address: str
    shared_folder: Path

    def parts(self, desk: Connection, bar: Any, files: Sequence[Path], memory_limit: str) -> Parts:
        """The memory limit is for each task."""
        return ClusterParts(desk, bar, self, files, memory_limit)


class ClusterParts(Parts):
    def __init__(self, desk: Connection, bar: Any, cluster: Cluster, files: Sequence[Path], memory_limit: str) -> None:
        super().__init__(desk, bar)
        self._cluster, self._memory_limit = cluster, memory_limit
        self.count, self._changes = _count_parts(files), 0
        self.deal(define_part, [(number, self.count) for number in range(self.count)])

    def ask(self, step: Callable[..., Result], *arguments: Any) -> list[Result]:
        return self._run(_ask, [(self._memory_limit, file, step, arguments) for file in self._files()])

    def deal(self, step: Callable[..., Result], shares: Sequence[tuple[Any, ...]]) -> list[Result]:
        before = self._files()
        self._changes += 1
        tasks = [(self._memory_limit, old, new, step, own) for old, new, own in zip(before, self._files(), shares)]
        results = self._run(_change, tasks)
        for file in before:
            file.unlink(missing_ok=True)
        return results

    def regroup(self, **keys: str | list[str]) -> None:
        folder = self._cluster.shared_folder / f"sent-{self._changes}"
        folder.mkdir()
        self.ask(_send, keys, folder, self.count)
        self.change(_receive, list(keys), folder)
        shutil.rmtree(folder)

    def _files(self) -> list[Path]:
        return [self._cluster.shared_folder / f"part{part}_{self._changes}.duckdb" for part in range(self.count)]

    def _run(self, function: Callable[..., Any], tasks: list[tuple[Any, ...]]) -> list[Any]:
        results = run_tasks(function, tasks, "parts", scheduler=self._cluster.address)
        self._bar.update()
        return results


@contextmanager
def _opened(memory_limit: str, file: Path, read_only: bool) -> Iterator[Connection]:
    with connect(memory_limit) as database:
        # A Dask worker runs as many tasks as it has cores.
        database.execute("SET threads = 1")
        database.execute(f"ATTACH {literal(file)} AS part (READ_ONLY {read_only}); USE part")
        yield database


def _ask(memory_limit: str, file: Path, step: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    with _opened(memory_limit, file, read_only=True) as database:
        return step(database, *arguments)


def _change(memory_limit: str, old: Path, new: Path, step: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    shared_folder = new.parent
    if not shared_folder.is_dir():
        raise QfraudError(f"A worker can't see {shared_folder.parent}. All need the same disk and paths.")
    with TemporaryDirectory(dir=shared_folder) as folder:
        copy = Path(folder, "part.duckdb")
        if old.exists():
            shutil.copyfile(old, copy)
        with _opened(memory_limit, copy, read_only=False) as database:
            result = step(database, *arguments)
            database.execute("CHECKPOINT")
        copy.replace(new)
    return result


def _send(database: Connection, keys: dict[str, str | list[str]], folder: Path, count: int) -> None:
    sent = folder / f"from-{one(database, 'SELECT part_number()')}"
    with TemporaryDirectory(dir=folder) as scratch:
        Path(scratch, "all").mkdir()
        for table, key in keys.items():
            targets = [f"coalesce({one_key}, 0) % {count}" for one_key in ([key] if isinstance(key, str) else key)]
            target = targets[0] if len(targets) == 1 else f"unnest(list_distinct([{', '.join(targets)}]))"
            database.execute(f"""
                COPY (SELECT *, {target} AS part FROM {table}) TO {literal(Path(scratch, "all", table))}
                (FORMAT parquet, PARTITION_BY part, ROW_GROUP_SIZE 32768)""")
        if not sent.exists():
            Path(scratch, "all").rename(sent)


def _receive(database: Connection, tables: list[str], folder: Path) -> None:
    number = one(database, "SELECT part_number()")
    for table in tables:
        is_view = one(database, f"SELECT count(*) > 0 FROM duckdb_views() WHERE view_name = {literal(table)}")
        database.execute(f"""
            CREATE TABLE received AS FROM {table} LIMIT 0;
            DROP {"VIEW" if is_view else "TABLE"} {table};
            ALTER TABLE received RENAME TO {table}""")
        if files := sorted(folder.glob(f"from-*/{table}/part={number}/*.parquet")):
            paths = literals(glob.escape(str(file)) for file in files)
            database.execute(f"INSERT INTO {table} FROM read_parquet({paths}, hive_partitioning = false)")
