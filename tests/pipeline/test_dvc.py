"""DVC itself, on the first stages of the demo."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest
from ruamel.yaml import YAML

from tests.pipeline.imports import ROOT
from tests.pipeline.project import Project

KEPT = ("check_params", "fetch", "features", "split", "train_qubo_svm", "own_models")
HEADLINES = "reports/ethereum/headlines/qubo_svm.json"
OWN_MODEL = "from sklearn.naive_bayes import GaussianNB as Base\nclass Mine(Base): pass\n"


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("dvc"), seeds=1)
    yaml, path = YAML(typ="safe"), project.folder / "dvc.yaml"
    pipeline = yaml.load(path)
    pipeline["stages"] = {name: pipeline["stages"][name] for name in KEPT}
    pipeline["stages"]["own_models"]["foreach"] = {"ethereum": "f1"}
    yaml.dump(pipeline, path)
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
    for name in (".DS_Store", "._errors.py", "Thumbs.db", ".errors.py.swp", "errors.py~", "~$notes.xlsx"):
        (project.folder / "src/qfraud/core" / name).write_text("litter")
    assert "Running stage" not in project.shell("dvc", "repro")
    (project.folder / HEADLINES).write_text("{}")
    shown = subprocess.check_output([sys.executable, "-m", "scripts.verify", project.folder], cwd=ROOT, text=True)
    assert f"same     {HEADLINES}" in shown and "and 0 differ" in shown
    assert (project.folder / HEADLINES).read_text() == "{}"


def test_sigma_shows_alone_in_the_diff(project):
    shown = project.shell("dvc", "exp", "run", "-S", "model.sigma=5")
    assert re.findall(r"Running stage '(\w+)'", shown) == ["check_params", "train_qubo_svm"]
    assert list(json.loads(project.shell("dvc", "metrics", "diff", "--json"))) == [HEADLINES]
    assert max(map(len, project.shell("dvc", "metrics", "show").splitlines())) <= 120


@pytest.mark.parametrize(("mode", "path"), [("--temp", "../outside.csv"), ("--queue", "data/ignored.csv")])
def test_experiments_run_the_code_they_record_on_a_relative_path(project, accounts, mode, path):
    accounts.to_csv(project.folder / path, index=False)
    project.change(ethereum={"source": "custom", "path": path, "split": {"test": {"others": None}}})
    (project.folder / "untracked.py").write_text(OWN_MODEL)
    project.change(ethereum={"own_models": {"mine": {"class": "untracked.Mine"}}})
    source, name = project.folder / "src/qfraud/models/qubo_svm.py", mode.strip("-")
    original = source.read_text()
    source.write_text(
        original.replace("        return self\n", f"        self.energy_ = {len(name)}.5\n        return self\n")
    )
    project.shell("dvc", "exp", "run", mode, "--name", name)
    source.write_text(original)
    if mode == "--queue":
        project.shell("dvc", "exp", "run", "--run-all")

    def recorded(file):
        refs = project.shell("git", "show-ref").splitlines()
        (commit,) = (line.split()[0] for line in refs if line.endswith(f"/{name}"))
        return json.loads(project.shell("git", "show", f"{commit}:reports/ethereum/{file}.json"))

    assert recorded("metrics/qubo_svm")["energy"] == len(name) + 0.5
    assert recorded("metrics/features")["rows"] == len(accounts)
    assert recorded("own_models/mine")["f1"] > 0


def test_an_own_model_reruns_when_its_file_changes_and_goes_when_removed(project):
    def stages_run():
        return re.findall(r"Running stage '(\S+)'", project.shell("dvc", "repro"))

    source = project.folder / "edited.py"
    source.write_text(OWN_MODEL)
    project.change(ethereum={"own_models": {"mine": {"class": "edited.Mine"}}})
    assert stages_run() == ["check_params", "own_models@ethereum"]
    before = project.metrics("ethereum", "own_models")
    source.write_text(OWN_MODEL.replace("naive_bayes import GaussianNB", "dummy import DummyClassifier"))
    assert stages_run() == ["own_models@ethereum"]
    assert project.metrics("ethereum", "own_models") != before
    project.shell("git", "checkout", "params.yaml")
    assert stages_run() == ["check_params", "own_models@ethereum"]
    assert not project.files("reports/ethereum/own_models/*.json")
    assert project.metrics("ethereum", "own_models")["models"] == {}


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
    # An earlier test's failed fetch may have taken the raw files with it.
    project.shell("dvc", "repro")
    before = project.files("reports/*/metrics/*")
    # The stage itself sends the signal, between two of its files. DVC is then waiting, and writes none of its own.
    source = project.folder / "stages/runner/study.py"
    original, last_step = source.read_text(), "        self.write_metrics(name, metrics)\n"
    assert last_step in original
    source.write_text(original.replace(last_step, f"        import os; os.killpg(0, {signal.SIGKILL:d})\n"))
    run = subprocess.run(["dvc", "repro", "--single-item", "features"], cwd=project.folder, start_new_session=True)
    source.write_text(original)
    assert run.returncode == -signal.SIGKILL
    assert project.files("data/ethereum/features.npz") and project.files("reports/*/metrics/*") != before
    project.shell("dvc", "repro")
    assert project.files("reports/*/metrics/*") == before


def test_a_key_that_no_stage_lists_is_refused(project):
    shown = project.shell("dvc", "exp", "run", "train_qubo_svm", "-S", "+model.sgma=5", ok=False)
    assert "model.sgma is not a parameter. Did you mean model.sigma?" in shown


def test_files_outside_the_repository_are_watched_and_their_litter_is_not(project, tmp_path):
    (tmp_path / "mine.csv").write_text("1")
    project.change(ethereum={"source": "custom", "path": os.path.relpath(tmp_path, project.folder)})
    project.shell("dvc", "repro", "fetch")
    (tmp_path / ".DS_Store").write_text("litter")
    assert "up to date" in project.shell("dvc", "status", "fetch")
    (tmp_path / "mine.csv").write_text("22")
    project.shell("dvc", "repro", "fetch")
    assert project.files("data/ethereum/raw/*") == {"data/ethereum/raw/mine.csv": b"22"}


def test_a_users_file_where_fetch_writes_is_refused_and_kept(project):
    path = "data/ethereum/raw/mine.csv"
    (project.folder / path).write_text("mine")
    shown = project.shell("dvc", "exp", "run", "-S", "ethereum.source=custom", "-S", f"ethereum.path={path}", ok=False)
    assert "where stages write" in shown
    assert (project.folder / path).read_text() == "mine"
