"""Every stage, run on the demo's data."""

import json
import os
import re
import shutil

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from ruamel.yaml import YAML

from stages.report.verdicts import PAPERS
from tests.pipeline.imports import has_code, reachable
from tests.pipeline.project import Project, params_of

OWN = {"own_models": {"bayes": {"class": "sklearn.naive_bayes.GaussianNB"}}}
CHANGES = {"ethereum": OWN, "elliptic": OWN | {"split": {"hidden_share": 0.1}}}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("demo"), **CHANGES)
    return project, project.run(list(project.stages))


def undeclared(used, declared, separator="/"):
    return sorted(
        item for item in used if not any(f"{item}{separator}".startswith(f"{d}{separator}") for d in declared)
    )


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
        receipts = [path for dep in deps if dep.endswith("/receipts") for path in (project.folder / dep).iterdir()]
        deps += [line.split()[1] for path in receipts for line in path.read_text().splitlines()]
        assert undeclared(trace["read"], deps + outs) == [], f"{name} reads these"
        # A folder of links is no output, as DVC would then take an edit of a linked file for damage to it.
        written = [path for path in trace["written"] if "/own_sources/" not in path]
        assert undeclared(written, outs) == [], f"{name} writes these"
        if name != "check_params":
            assert undeclared(trace["params"], params_of(stage), ".") == [], f"{name} reads these parameters"
        assert all((project.folder / out).exists() for out in outs), name


def test_no_parameter_can_be_set_in_vain(demo):
    def leaves(prefix, value):
        if not isinstance(value, dict):
            return [prefix[1:]]
        return [leaf for key, inner in value.items() for leaf in leaves(f"{prefix}.{key}", inner)]

    declared = [key for stage in demo[0].stages.values() for key in params_of(stage)]
    assert undeclared(leaves("", YAML(typ="safe").load(demo[0].folder / "params.yaml")), declared, ".") == []


def test_no_stage_trains_on_held_out_rows(demo):
    traces = demo[1]
    assert {name: trace["leaks"] for name, trace in traces.items() if trace["leaks"]} == {}
    for name, trace in traces.items():
        assert trace["fits"] or not any("/scores/" in path for path in trace["written"]), f"{name} was not watched"


def test_every_single_model_has_the_same_few_headlines(demo):
    project = demo[0]
    declared = [out.def_path for stage in project.stages.values() for out in stage.outs if out.metric]
    files = project.files("reports/*/headlines/*") | project.files("reports/*/own_models/*.json")
    assert undeclared(files, declared) == []
    assert all("/headlines/" in path or path.endswith("/own_models") for path in declared)
    for path, content in files.items():
        headlines = json.loads(content)
        assert list(headlines) == ["source", "validation", "f1", "f2", "pr_auc"], path
        assert 0 <= headlines["validation"] <= 1, path


def test_stacks_use_their_bases_and_their_seeds(demo):
    stacks = np.load(demo[0].folder / "data/ethereum/scores/stack.npz")
    assert len({stacks[f"{base} > logistic"][0].tobytes() for base in ("lgbm", "svm", "qsvm", "vqc")}) > 1
    assert len(np.unique(stacks["lgbm > vqc"], axis=0)) == 2


def test_reports_name_their_source_and_claim_nothing_on_synthetic_data(demo):
    project = demo[0]
    for path, content in (project.files("reports/**/*.json") | project.files("reports/**/*.md")).items():
        assert b"synthetic" in content, path
        assert not re.search(rb"\bnan\b|, paper +\|", content), path
    verdicts = json.loads((project.folder / "reports/verdicts.json").read_text())
    tested = {key for key, verdict in verdicts.items() if verdict != "not testable with this data"}
    assert tested == {"source", "fewer_parameters", "table_2"}


def test_the_readings_repeat_the_papers_protocol_where_they_change_nothing(demo):
    scores = demo[0].folder / "data/ethereum/scores"
    stored = {**np.load(scores / "readings.npz"), **np.load(scores / "readings_qubo.npz")}
    expected = {name: np.load(scores / f"{name}.npz")["flagged"] for name in ("svm", "rf", "qsvm_z", "vqc", "qubo_svm")}
    for family in ("stack", "stack_qubo", "bag_qsvm", "bag_vqc", "bag_qubo_svm"):
        expected |= dict(np.load(scores / f"{family}.npz"))
    shared = [name for name in expected if f"{name} | as set | main | flags" in stored]
    assert len(shared) == 5 + 34 + 6
    for name in shared:
        assert (stored[f"{name} | as set | main | flags"] == expected[name]).all(), name
    changed = {"notebook readout": "vqc", "sampled kernel": "qsvm_amplitude", "scaled": "qubo_svm"}
    for version, name in changed.items():
        assert (stored[f"{name} | {version} | draws | flags"] != stored[f"{name} | as set | draws | flags"]).any()


def test_a_claim_names_the_stages_and_parameters_behind_it(demo):
    stages = demo[0].stages
    for evidence in {claim.evidence for paper in PAPERS for claim in paper.claims}:
        named = [
            [one for name, one in stages.items() if wanted in (name, name.split("@")[0])] for wanted in evidence.stages
        ]
        assert all(named), evidence
        behind = {one for group in named for stage in group for one in nx.dfs_preorder_nodes(demo[0].graph, stage)}
        read = [key for stage in behind for key in params_of(stage)]
        for key in evidence.parameters:
            assert any(f"{key}.".startswith(f"{one}.") or one.startswith(f"{key}.") for one in read), key


def test_shuffled_test_labels_change_no_model_threshold_or_selection(demo, tmp_path):
    """The second run also shows that a rebuild gives the same bytes."""
    first, second = demo[0], Project(tmp_path, **CHANGES)
    drawing = [name for name in second.stages if name.startswith(("fetch", "features", "split"))]
    second.run(drawing)
    assert second.files("data/**/*.np?") == {
        k: v for k, v in first.files("data/**/*.np?").items() if re.search("features|labels|splits", k)
    }
    for path in tmp_path.glob("data/**/answers.npy"):
        np.save(path, np.random.default_rng(0).permutation(np.load(path)))
    for path in tmp_path.glob("data/*/labels.npy"):
        path.unlink()
    second.run(
        [
            name
            for name in second.stages
            if name not in drawing and not name.startswith(("tables", "verdicts", "page", "scaling", "check_params"))
        ]
    )

    assert second.files("data/*/scores/*") == first.files("data/*/scores/*")
    assert second.files("data/*/own_models.npz") == first.files("data/*/own_models.npz")
    headlines = second.files("reports/*/headlines/*")
    for path, content in first.files("reports/*/headlines/*").items():
        assert json.loads(content)["validation"] == json.loads(headlines[path])["validation"], path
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
    (tmp_path / "my tables").mkdir()
    accounts.rename(columns={"label": "is bad"}).to_csv(tmp_path / "my tables/2024.csv", index=False)
    project = Project(
        tmp_path,
        ethereum={
            "source": "custom",
            "path": "my table.csv",
            "table": {"label": "kind", "positive": 2},
            "split": {"test": {"fraud": None, "others": None}},
        },
        fraud_tables={"source": "custom", "path": "my tables", "label": "is bad"},
        **{study: {"source": "custom", "path": f"my {study}"} for study in ("ethereum_graph", "elliptic")},
    )
    project.run(
        [name for name in project.stages if name.startswith(("fetch", "features", "split"))]
        + ["train@qsvm", "crosscheck", "compare_fraud_tables", "tables_fraud_tables"]
    )
    assert b"over the draws" in project.files("reports/fraud_tables/*.md")["reports/fraud_tables/tables.md"]
    assert project.metrics("ethereum", "features")["columns"] == 5
    assert project.metrics("ethereum", "qsvm")["source"] == "custom"
    for study in ("ethereum_graph", "elliptic"):
        assert project.metrics(study, "features") == demo[0].metrics(study, "features") | {"source": "custom"}
