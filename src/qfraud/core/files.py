"""Writes that leave either the old file or the whole new one."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from qfraud.core.errors import QfraudError


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` if the block succeeds."""
    path = Path(path)
    if path.is_dir():
        raise QfraudError(f"{path} is a folder; give a file name.")
    with scratch_near(path.parent) as scratch:
        yield scratch / path.name
        _move(scratch / path.name, path)


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """Yield a scratch folder whose files move into `folder` if the block succeeds. Its other files stay."""
    with scratch_near(folder) as scratch:
        yield scratch
        for file in sorted(path for path in scratch.rglob("*") if path.is_file()):
            _move(file, folder / file.relative_to(scratch))


@contextmanager
def scratch_near(folder: Path) -> Iterator[Path]:
    """On the same disk as `folder`, which need not exist, so that a move can't fail halfway."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    # After an error, a cluster's workers may still be writing there.
    with TemporaryDirectory(prefix=".qfraud-", dir=nearest, ignore_cleanup_errors=True) as scratch:
        yield Path(scratch)


def _move(file: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    os.replace(file, target)


def write_text(path: str | Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: str | Path, content: Any) -> None:
    write_text(path, json.dumps(content, indent=2, allow_nan=False) + "\n")


def is_among(path: str | Path, others: Iterable[str | Path]) -> bool:
    """Under any name: through a link, or in another case where the file system ignores that."""
    return Path(path).exists() and any(Path(other).exists() and os.path.samefile(path, other) for other in others)


def refuse_overwriting(output: str | Path, *inputs: str | Path) -> None:
    if is_among(output, inputs):
        raise QfraudError(f"{output} is also an input; write to another file.")
