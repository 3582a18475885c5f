"""A copy of the pipeline with the demo's parameters."""

import json
import subprocess
import sys
from functools import cached_property
from pathlib import Path

import networkx as nx
from dvc.dependency import ParamsDependency
from dvc.repo import Repo
from ruamel.yaml import YAML

from scripts.demo import lay_out, merged


def params_of(stage):
    return [key for dep in stage.deps if isinstance(dep, ParamsDependency) for key in dep.params]


class Project:
    def __init__(self, folder, **changes):
        self.folder = folder
        lay_out(folder)
        self.change(**changes)

    def change(self, **changes):
        yaml, path = YAML(typ="safe"), self.folder / "params.yaml"
        yaml.dump(merged(yaml.load(path), changes), path)

    @cached_property
    def graph(self):
        """Edges lead from a stage to those that it needs."""
        with Repo(str(self.folder)) as repo:
            return repo.index.graph

    @cached_property
    def stages(self):
        return {stage.name: stage for stage in nx.dfs_postorder_nodes(self.graph)}

    def run(self, names):
        """What each stage touched."""
        trace = self.folder / "trace.jsonl"
        trace.write_text("")
        commands = [self.stages[name].cmd for name in names]
        script = Path(__file__).with_name("forked.py")
        done = subprocess.run([sys.executable, script, self.folder, trace, *commands], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]
        return dict(zip(names, (json.loads(line)[cmd] for line, cmd in zip(trace.read_text().splitlines(), commands))))

    def shell(self, *command, ok=True):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert (done.returncode == 0) == ok, done.stdout + done.stderr
        return done.stdout if ok else done.stderr

    def metrics(self, study, name):
        return json.loads((self.folder / f"reports/{study}/metrics/{name}.json").read_text())

    def files(self, pattern):
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in self.folder.glob(pattern)}
