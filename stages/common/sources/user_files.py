"""The files that `<study>.path` names."""

from fnmatch import fnmatchcase
from itertools import product
from pathlib import Path

from qfraud.core.errors import QfraudError
from stages.runner.params import param
from stages.runner.workspace import study_names, workspace

PLACEHOLDER = "your-data/placeholder.txt"
# What desktops and editors leave beside a user's files. .dvcignore has the same patterns.
LITTER = (".*", "*~", "~$*", "#*#", "*.swp", "Thumbs.db", "ehthumbs.db", "[Dd]esktop.ini", "__MACOSX", "__pycache__")


def user_path(study: str, wanted: str) -> Path:
    """Where the user's file or folder is, once it is known to be safe from the pipeline."""
    given, source = param(f"{study}.path"), param(f"{study}.source")
    if given == PLACEHOLDER:
        raise QfraudError(f"{study}.source is {source}, so set {study}.path to {wanted}.")
    path = workspace() / Path(given).expanduser()
    if not path.exists():
        raise QfraudError(f"{study}.path is {given}, which does not exist.")
    _refuse_overlap(study, path.resolve())
    # A file in the folder may be a link.
    for file in data_files(path):
        _refuse_overlap(study, file.resolve())
    return path


def data_files(path: Path) -> list[Path]:
    """The file itself, or a folder's files without the litter."""
    if not path.is_dir():
        return [path]
    return [file for file in sorted(path.rglob("*")) if file.is_file() and not _is_litter(file.relative_to(path))]


def _is_litter(relative: Path) -> bool:
    return any(fnmatchcase(part, pattern) for part in relative.parts for pattern in LITTER)


def _refuse_overlap(study: str, path: Path) -> None:
    for parent, name in product(("data", "reports"), study_names()):
        folder = (workspace() / parent / name).resolve()
        if path.is_relative_to(folder) or folder.is_relative_to(path):
            raise QfraudError(
                f"{study}.path is {param(f'{study}.path')}, which overlaps {parent}/{name}, where stages write. "
                "Move your files to a folder of their own."
            )
