"""Writes that leave either the old file or the whole new one."""

import json
import os
from collections.abc import Iterator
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
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".qfraud-", dir=path.parent) as folder:
        scratch = Path(folder, path.name)
        yield scratch
        os.replace(scratch, path)


def write_text(path: str | Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: str | Path, content: Any) -> None:
    write_text(path, json.dumps(content, indent=2, allow_nan=False) + "\n")


def refuse_overwriting(output: str | Path, *inputs: str | Path) -> None:
    if Path(output).exists() and any(Path(p).exists() and os.path.samefile(output, p) for p in inputs):
        raise QfraudError(f"{output} is also an input; write to another file.")
