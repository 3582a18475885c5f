"""A stage that fails takes back what it wrote, so that no half of its results is left."""

import shutil
from pathlib import Path

_written: list[Path] = []


def output(path: Path) -> Path:
    """Note a file or folder that the running stage is about to write."""
    _written.append(path)
    return path


def discard_outputs() -> None:
    for path in _written:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)
