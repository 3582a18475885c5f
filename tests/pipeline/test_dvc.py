"""DVC itself, on the first stages of the demo."""

import json
import os
import signal
import subprocess
import time

import pytest
from ruamel.yaml import YAML

from tests.pipeline.imports import ROOT
from tests.pipeline.project import Project

KEPT = ("fetch", "features", "split", "train_qubo_svm")
METRICS = "reports/ethereum/metrics/qubo_svm.json"


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("dvc"), seeds=1)
    yaml, path = YAML(typ="safe"), project.folder / "dvc.yaml"
    yaml.dump({"stages": {name: yaml.load(path)["stages"][name] for name in KEPT}}, path)
    (project.folder / ".dvc/config.local").unlink()
    for name in (".gitignore", ".dvc/.gitignore"):
        (project.folder / name).write_text((ROOT / name).read_text())
    project.shell("git", "init", "-q")
    project.shell("git", "config", "user.name", "test")
    project.shell("git", "config", "user.email", "test@example.invalid")
    project.shell("dvc", "repro")
    project.shell("git", "add", ".")
    project.shell("git", "commit", "-qm", "Reproduce")
    return project


@pytest.fixture
def project(base):
    yield base
    base.shell("git", "checkout", "-q", ".")
    base.shell("dvc", "checkout", "--force")


def test_a_second_repro_does_nothing_and_a_rebuild_changes_no_metric(project):
    assert "Running stage" not in project.shell("dvc", "repro")
    before = project.files("reports/*/metrics/*")
    project.shell("dvc", "repro", "--force")
    assert project.files("reports/*/metrics/*") == before


def test_sigma_shows_alone_in_the_diff(project):
    assert project.shell("dvc", "exp", "run", "-S", "model.sigma=5").count("Running stage") == 1
    assert list(json.loads(project.shell("dvc", "metrics", "diff", "--json"))) == [METRICS]


@pytest.mark.parametrize("mode", ["--temp", "--queue"])
def test_experiments_run_the_code_they_record(project, mode):
    source, name = project.folder / "src/qfraud/models/qubo_svc.py", mode.strip("-")
    original = source.read_text()
    source.write_text(
        original.replace("        return self\n", f"        self.energy_ = {len(name)}.5\n        return self\n")
    )
    project.shell("dvc", "exp", "run", mode, "--name", name)
    source.write_text(original)
    if mode == "--queue":
        project.shell("dvc", "exp", "run", "--run-all")
    changes = json.loads(project.shell("dvc", "metrics", "diff", "HEAD", name, "--json"))
    assert changes[METRICS]["energy"]["new"] == len(name) + 0.5


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"model": {"sigma": -3}}, "sigma must be a number above 0; got -3"),
        ({"ethereum": {"source": "published"}}, "train_data.npy is not in the cache"),
        ({"ethereum": {"source": "custom"}}, "set ethereum.path"),
    ],
)
def test_a_wrong_parameter_gives_a_short_error(project, setting, cause):
    project.change(**setting)
    shown = project.shell("dvc", "repro", ok=False)
    assert cause in shown and "Traceback" not in shown


def test_a_killed_run_is_finished_by_running_again(project):
    before = project.files("reports/*/metrics/*")
    features = project.folder / "data/ethereum/features.npz"
    run = subprocess.Popen(
        ["dvc", "repro", "--force"], cwd=project.folder, start_new_session=True, stdout=subprocess.DEVNULL
    )
    while features.exists() and run.poll() is None:
        time.sleep(0.005)
    os.killpg(run.pid, signal.SIGKILL)
    assert run.wait() == -signal.SIGKILL
    project.shell("dvc", "repro")
    assert project.files("reports/*/metrics/*") == before
