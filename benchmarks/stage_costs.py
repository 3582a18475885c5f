"""Running stages with `dvc repro` in a scratch copy of the pipeline, and what each costs."""

import subprocess
import time

import psutil
from ruamel.yaml import YAML

from scripts.demo import ROOT, lay_out, merged


def scratch_pipeline(folder, changes):
    lay_out(folder)
    yaml = YAML(typ="safe")
    yaml.dump(merged(yaml.load(ROOT / "params.yaml"), changes), folder / "params.yaml")


def repro(folder, stage):
    """The peak is of DVC, the stage and its workers together, with shared pages counted once."""
    started, peak = time.perf_counter(), 0
    run = psutil.Popen(["dvc", "repro", stage], cwd=folder, stdout=subprocess.DEVNULL)
    while run.poll() is None:
        try:
            usage = [process.memory_full_info() for process in (run, *run.children(recursive=True))]
        except psutil.Error:
            continue
        peak = max(peak, sum(getattr(part, "pss", part.rss) for part in usage))
        time.sleep(0.3)
    assert run.returncode == 0, stage
    return {"Stage": stage, "Seconds": time.perf_counter() - started, "Peak GB": peak / 1e9}
