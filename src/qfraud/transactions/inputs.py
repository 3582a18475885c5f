"""From files, folders and globs to the list of files to read."""

import glob
from collections.abc import Iterable
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.data.tables import TABLE_SUFFIXES, table_suffix

PICKLE_SUFFIXES = (".pkl", ".pickle", ".gpickle")


def input_files(inputs: Iterable[str | Path], leave_out: Iterable[str | Path] = ()) -> list[Path]:
    """Each file once. Folders and globs don't bring in the files of `leave_out`."""
    excluded = {Path(path).resolve() for path in leave_out}
    files: dict[Path, Path] = {}
    for given in map(Path, inputs):
        matches = [given] if given.exists() else sorted(map(Path, glob.glob(str(given), recursive=True)))
        found = [file for match in matches for file in (_in_folder(match) if match.is_dir() else [match])]
        found = [file for file in found if file == given or file.resolve() not in excluded]
        if not found:
            raise QfraudError(f"{given} holds no CSV, Parquet or JSON file." if matches else f"{given} does not exist.")
        files |= {file.resolve(): file for file in found}
    if not files:
        raise QfraudError("No input was given.")
    return list(files.values())


def _in_folder(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if table_suffix(path) in TABLE_SUFFIXES + PICKLE_SUFFIXES
        and table_suffix(path) != ".txt"
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
