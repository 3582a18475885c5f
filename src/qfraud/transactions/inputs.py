"""From files, folders and globs to the list of files to read."""

import glob
from collections.abc import Iterable
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.tables.opening import ARCHIVE_SUFFIXES, TABLE_SUFFIXES, table_suffix

PICKLE_SUFFIXES = (".pkl", ".pickle", ".gpickle")
# Hidden files, and the lock that Excel keeps beside an open workbook.
_LITTER = (".", "~$")


def input_files(inputs: Iterable[str | Path], leave_out: Iterable[str | Path] = ()) -> list[Path]:
    """Each file once, except those of `leave_out`."""
    excluded = {Path(path).resolve() for path in leave_out}
    files: dict[Path, Path] = {}
    for given in map(Path, inputs):
        matches = [given] if given.exists() else sorted(map(Path, glob.glob(str(given), recursive=True)))
        found = [file for match in matches for file in (_in_folder(match) if match.is_dir() else [match])]
        if not found:
            raise QfraudError(f"{given} holds no table." if matches else f"{given} does not exist.")
        files |= {file.resolve(): file for file in found}
    if not files.keys() - excluded:
        raise QfraudError("No export was given.")
    return [file for resolved, file in files.items() if resolved not in excluded]


def _is_still_packed(path: Path) -> bool:
    """An export such as a.csv.zst is refused, where passing over it would lose its transfers in silence."""
    unpacked = path.with_suffix("")
    return (
        path.suffix.lower() in ARCHIVE_SUFFIXES and table_suffix(unpacked) in TABLE_SUFFIXES and not unpacked.exists()
    )


def _in_folder(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if (table_suffix(path) in (*TABLE_SUFFIXES, *PICKLE_SUFFIXES, ".txt") or _is_still_packed(path))
        and path.is_file()
        and not any(part.startswith(_LITTER) for part in path.relative_to(folder).parts)
    )
