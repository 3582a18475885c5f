"""Run every stage on small synthetic data, in a copy of the pipeline under .demo/."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from scripts.copies import ROOT, copy_pipeline


def merged(base: Any, changes: Any) -> Any:
    if not isinstance(base, dict) or not isinstance(changes, dict):
        return changes
    return base | {key: merged(base.get(key), value) for key, value in changes.items()}


def lay_out(folder: Path) -> None:
    """Copy the pipeline's code, with the demo's parameters."""
    copy_pipeline(ROOT, folder)
    yaml = YAML(typ="safe")
    yaml.dump(merged(yaml.load(ROOT / "params.yaml"), yaml.load(ROOT / "scripts/demo.yaml")), folder / "params.yaml")


if __name__ == "__main__":
    lay_out(ROOT / ".demo")
    # On data this small, starting workers takes longer than the work. Own models are sought from DVC_ROOT.
    environment = os.environ | {"LOKY_MAX_CPU_COUNT": "1", "DVC_ROOT": str(ROOT)}
    status = subprocess.call(["dvc", "repro"], cwd=ROOT / ".demo", env=environment)
    if status == 0:
        print("The demo's report, on synthetic data, is .demo/reports/README.md")
    sys.exit(status)
