"""The folder of Parquet files that a cluster writes, one for each part."""

import re
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection, export, one

_PART_FILE = re.compile(r"part-\d{5}\.parquet")


def write_part(database: Connection, query: str, folder: Path) -> None:
    export(database, query, folder / f"part-{one(database, 'SELECT part_number()'):05}.parquet")


def require_replaceable(output: Path) -> None:
    if output.name.lower().endswith((".csv", ".csv.gz")) or output.is_file():
        raise QfraudError(f"A cluster writes a folder of Parquet files, and {output} names a file.")
    if output.is_dir() and not all(_PART_FILE.fullmatch(file.name) for file in output.iterdir()):
        raise QfraudError(f"{output} holds other files than an earlier run's; give a new folder.")


def publish(written: Path, output: Path) -> None:
    """Move the finished parts to `output`. An earlier run's go into the scratch folder, to be removed with it."""
    finished = written.with_name("finished")
    finished.mkdir()
    for file in written.glob("part-*.parquet"):
        file.rename(finished / file.name)
    require_replaceable(output)
    if output.exists():
        output.rename(written.with_name("replaced"))
    output.parent.mkdir(parents=True, exist_ok=True)
    finished.rename(output)
