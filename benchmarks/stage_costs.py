"""Running stages with `dvc repro` in a scratch copy of the pipeline, and what each costs."""

from ruamel.yaml import YAML

from benchmarks.measuring import run_command
from scripts.demo import ROOT, lay_out, merged


def scratch_pipeline(folder, changes):
    lay_out(folder)
    yaml = YAML(typ="safe")
    yaml.dump(merged(yaml.load(ROOT / "params.yaml"), changes), folder / "params.yaml")


def repro(folder, stage):
    cost = run_command(["dvc", "repro", stage], cwd=folder)
    return {"Stage": stage, "Seconds": cost.seconds, "Peak GB": cost.gigabytes}
