"""Which stages a change reruns, read from dvc.yaml. test_stages.py checks that no stage needs more than it declares."""

import os

import networkx as nx
import pytest

from tests.pipeline.project import Project, params_of

REPORTS = {"tables", "tables_ethereum_graph", "tables_elliptic", "tables_fraud_tables", "verdicts", "page"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("reruns"))


def rerun_by(project, change):
    """`change` is a path or a parameter. check_params makes no other stage rerun, so it is left out."""

    def is_hit(stage):
        paths = [os.path.relpath(dep.fs_path, project.folder) for dep in stage.deps]
        return any(f"{change}/".startswith(f"{path}/") or path.startswith(f"{change}/") for path in paths) or any(
            f"{change}.".startswith(f"{key}.") for key in params_of(stage)
        )

    hit = {stage for stage in project.graph if stage.name != "check_params" and is_hit(stage)}
    return {stage.name for stage in hit.union(*(nx.ancestors(project.graph, stage) for stage in hit))}


@pytest.mark.parametrize(
    "path",
    [
        "stages/report",
        "stages/ethereum/report",
        "stages/elliptic/report",
        "stages/ethereum/schema.py",
        "stages/new_study",
        "src/qfraud/reporting",
        "src/qfraud/evaluation/intervals.py",
        "src/qfraud/commands",
        "src/qfraud/workflows",
        "src/qfraud/storage",
        "src/qfraud/__init__.py",
        "src/qfraud/models/catalogue.py",
        "src/qfraud/models/new_model.py",
    ],
)
def test_these_retrain_nothing(project, path):
    assert rerun_by(project, path) <= REPORTS


@pytest.mark.parametrize(
    "change",
    [
        "model.lgbm.num_leaves",
        "model.qsvm.C",
        "hardware.ibm.kernel_block",
        "src/qfraud/models/lgbm.py",
        "src/qfraud/models/qsvm.py",
        "src/qfraud/operations/lightgbm_file.py",
        "src/qfraud/quantum/kernels/fidelity.py",
    ],
)
def test_other_models_spare_the_noisy_simulation(project, change):
    assert {"hardware_vqc", "hardware_ibm"} & rerun_by(project, change) == {"hardware_ibm"}


def test_sigma_reruns_only_its_own_work(project):
    others = {name for name in rerun_by(project, "model.sigma") if "qubo" not in name}
    assert others == {"hardware_anneal", "tables", "tables_ethereum_graph", "verdicts", "page"}


@pytest.mark.parametrize("change", ["ethereum.own_models.mine", "data/ethereum/own_sources"])
def test_an_own_model_reruns_no_other_model_and_no_verdict(project, change):
    assert rerun_by(project, change) == {"own_models@ethereum", "tables", "page"}


def test_a_fresh_clone_runs_every_stage_that_computes(project):
    """DVC skips a stage whose outputs are all in git, and git holds nothing under data/."""
    skipped = {
        name
        for name, stage in project.stages.items()
        if not any(out.def_path.startswith("data/") for out in stage.outs)
    }
    assert skipped <= REPORTS
