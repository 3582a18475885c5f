"""A copy of the pipeline, which can run without touching the checkout."""

import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def copy_pipeline(checkout: Path, folder: Path) -> None:
    """The code and the parameters, with no results, no lock and no cache."""
    for name in ("src", "stages", "your-data"):
        shutil.rmtree(folder / name, ignore_errors=True)
        shutil.copytree(checkout / name, folder / name)
    for name in ("dvc.yaml", "params.yaml", ".dvcignore", ".dvc/config"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(checkout / name, folder / name)
    (folder / ".dvc/config.local").write_text("[core]\n    no_scm = true\n")
