"""`dvc exp run --temp` and `--queue` run in a copy of the repository, which lacks what git doesn't track."""

import os
from pathlib import Path

PATH_VARIABLES = ("QFRAUD_JOBS", "QFRAUD_CACHE", "QFRAUD_DATA_MIRROR")


def workspace() -> Path:
    """The user's own checkout, from which relative paths start."""
    return Path(os.environ.get("DVC_ROOT") or Path.cwd())


def study_names() -> list[str]:
    """A study is a package in stages/ that has a schema."""
    return sorted(schema.parent.name for schema in Path(__file__).parents[1].glob("*/schema.py"))


def anchor_path_variables() -> None:
    """Job records that were written inside the copy would be deleted with it, and paid for again."""
    for name in PATH_VARIABLES:
        if os.environ.get(name):
            os.environ[name] = str(workspace() / os.environ[name])
