"""Every stage, run on the demo's data."""

import os
import re
import shutil

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from dvc.dependency import ParamsDependency
from ruamel.yaml import YAML

from tests.pipeline.imports import has_code, reachable
from tests.pipeline.project import Project


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("demo"))
    return project, project.run(list(project.stages))


def undeclared(used, declared, separator="/"):
    return sorted(
        item for item in used if not any(f"{item}{separator}".startswith(f"{d}{separator}") for d in declared)
    )


def params_of(stage):
    return [key for dep in stage.deps if isinstance(dep, ParamsDependency) for key in dep.params]


def test_each_stage_declares_all_that_it_touches(demo):
    project, traces = demo
    for name, stage in project.stages.items():
        trace = traces[name]
        deps, outs = (
            [os.path.relpath(item.fs_path, project.folder) for item in part] for part in (stage.deps, stage.outs)
        )
        modules = {file for file in trace["modules"] if has_code(project.folder / file)}
        modules |= reachable("stages.runner.__main__", f"stages.{stage.cmd.split()[3]}")
        assert undeclared(modules, deps) == [], f"{name} imports these"
        assert undeclared(trace["read"], deps + outs) == [], f"{name} reads these"
        assert undeclared(trace["written"], outs) == [], f"{name} writes these"
        assert undeclared(trace["params"], params_of(stage), ".") == [], f"{name} reads these parameters"
        assert all((project.folder / out).exists() for out in outs), name
        assert any(out.metric for out in stage.outs), name


def test_no_parameter_can_be_set_in_vain(demo):
    def leaves(prefix, value):
        if not isinstance(value, dict):
            return [prefix[1:]]
        return [leaf for key, inner in value.items() for leaf in leaves(f"{prefix}.{key}", inner)]

    declared = [key for stage in demo[0].stages.values() for key in params_of(stage)]
    assert undeclared(leaves("", YAML(typ="safe").load(demo[0].folder / "params.yaml")), declared, ".") == []


def test_sigma_reruns_only_its_own_work(demo):
    project = demo[0]
    readers = {stage for stage in project.graph if "model.sigma" in params_of(stage)}
    rerun = readers.union(*(nx.ancestors(project.graph, stage) for stage in readers))
    names = {stage.name for stage in rerun}
    assert {name for name in names if "qubo" not in name} == {
        "hardware_anneal",
        "tables",
        "tables_ethereum_graph",
        "verdicts",
    }


def test_reports_name_their_source_and_claim_nothing_on_synthetic_data(demo):
    project = demo[0]
    for path, content in (project.files("reports/**/*.json") | project.files("reports/**/*.md")).items():
        assert b"synthetic" in content, path
        assert not re.search(rb"\bnan\b|, paper +\|", content), path
    verdicts = (project.folder / "reports/README.md").read_text()
    assert verdicts.count("**not testable with this data**") == len(re.findall(r"\| \*\*", verdicts)) - 2


def test_shuffled_test_labels_change_no_model_threshold_or_selection(demo, tmp_path):
    """The second run also shows that a rebuild gives the same bytes."""
    first, second = demo[0], Project(tmp_path)
    drawing = [name for name in second.stages if name.startswith(("fetch", "features", "split"))]
    second.run(drawing)
    assert second.files("data/**/*.np?") == {
        k: v for k, v in first.files("data/**/*.np?").items() if "/scores/" not in k
    }
    for path in tmp_path.glob("data/**/answers.npy"):
        np.save(path, np.random.default_rng(0).permutation(np.load(path)))
    for path in tmp_path.glob("data/*/labels.npy"):
        path.unlink()
    second.run(
        [
            name
            for name in second.stages
            if name not in drawing and not name.startswith(("tables", "verdicts", "scaling"))
        ]
    )

    assert second.files("data/*/scores/*") == first.files("data/*/scores/*")
    assert second.metrics("ethereum", "lgbm")["f1"] < first.metrics("ethereum", "lgbm")["f1"]
    for name in ("tuned", "detector", "ansatz", "ansatz_control"):
        tables = [pd.read_csv(project.folder / f"reports/ethereum/{name}.csv") for project in (first, second)]
        kept = [table.filter(["chosen", "loss"]).assign(flags=table["tp"] + table["fp"]) for table in tables]
        pd.testing.assert_frame_equal(*kept)


def test_custom_sources(demo, accounts, tmp_path):
    for study in ("ethereum_graph", "elliptic"):
        shutil.copytree(demo[0].folder / "data" / study / "raw", tmp_path / f"my {study}")
    table = accounts.drop(columns=["degree", "strength"]).rename(columns={"label": "kind"})
    table.assign(kind=table["kind"] + 1).to_csv(tmp_path / "my table.csv", sep=";", index=False)
    project = Project(
        tmp_path,
        ethereum={
            "source": "custom",
            "path": "my table.csv",
            "table": {"label": "kind", "positive": 2},
            "split": {"test": {"fraud": None, "others": None}},
        },
        **{study: {"source": "custom", "path": f"my {study}"} for study in ("ethereum_graph", "elliptic")},
    )
    project.run(
        [name for name in project.stages if name.startswith(("fetch", "features", "split"))]
        + ["train@qsvm", "crosscheck"]
    )
    assert project.metrics("ethereum", "features")["columns"] == 5
    assert project.metrics("ethereum", "qsvm")["source"] == "custom"
    for study in ("ethereum_graph", "elliptic"):
        assert project.metrics(study, "features") == demo[0].metrics(study, "features") | {"source": "custom"}
