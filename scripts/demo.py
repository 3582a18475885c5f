"""Run every stage on small synthetic data, in a copy of the pipeline under .demo/."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

ROOT = Path(__file__).resolve().parents[1]


def merged(base: Any, changes: Any) -> Any:
    if not isinstance(changes, dict):
        return changes
    return base | {key: merged(base.get(key), value) for key, value in changes.items()}


def lay_out(folder: Path) -> None:
    """Copy the pipeline's code, with the demo's parameters."""
    for name in ("src", "stages", "your-data"):
        shutil.rmtree(folder / name, ignore_errors=True)
        shutil.copytree(ROOT / name, folder / name)
    for name in ("dvc.yaml", ".dvcignore", ".dvc/config"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(ROOT / name, folder / name)
    yaml = YAML(typ="safe")
    yaml.dump(merged(yaml.load(ROOT / "params.yaml"), yaml.load(ROOT / "scripts/demo.yaml")), folder / "params.yaml")
    (folder / ".dvc/config.local").write_text("[core]\n    no_scm = true\n")


if __name__ == "__main__":
    lay_out(ROOT / ".demo")
    # On data this small, starting workers takes longer than the work.
    status = subprocess.call(["dvc", "repro"], cwd=ROOT / ".demo", env=os.environ | {"LOKY_MAX_CPU_COUNT": "1"})
    sys.exit(status or print("The demo's report, on synthetic data, is .demo/reports/README.md"))
