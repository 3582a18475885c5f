"""The pages show what the stages stored, and added models get rows but no say."""

import json
import re
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from unittest.mock import MagicMock

import numpy as np
import pytest

from qfraud.reporting.figures import Figures
from stages.report import verdicts
from stages.report.studies import STUDY_NAMES
from stages.runner.study import Study
from tests.reporting import made_up
from tests.reporting.made_up import Folder, metrics

SINGLE_MODEL_TABLES = {
    "ethereum": "Figure 5: single models",
    "ethereum_graph": "Single models and stacks",
    "elliptic": "Table 2: the ensembles",
}


@pytest.fixture(autouse=True)
def bars(monkeypatch):
    """The series of each bar chart. Nothing is drawn, as drawing is slow and the pipeline's tests do it."""

    @contextmanager
    def axes(*arguments, nrows=1, ncols=1, squeeze=True, **options):
        panel = MagicMock(**{"loglog.return_value": [MagicMock()]})
        grid = np.empty((nrows, ncols), object)
        grid.fill(panel)
        yield grid.squeeze()[()] if squeeze else grid

    charts = {}
    monkeypatch.setattr(Figures, "axes", axes)
    monkeypatch.setattr(Figures, "bars", lambda _, name, heading, labels, series, unit: charts.update({name: series}))
    return charts


def write_page(study):
    import_module(f"stages.{study}.report.tables").main()
    return Path("reports", study, "tables.md").read_text(encoding="utf-8")


def write_front_page():
    verdicts.main()
    return Path("reports/README.md").read_text(encoding="utf-8")


def table(page, heading):
    """The rows of the first table under a heading."""
    block = next(block for block in page.split(f"## {heading}\n\n")[1].split("\n\n") if block.startswith("|"))
    columns, _, *rows = ([cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in block.splitlines())
    return [dict(zip(columns, row, strict=True)) for row in rows]


def by_model(page, heading):
    return {row.pop("Model"): row for row in table(page, heading)}


def test_ethereum_page(results, bars):
    page, qsvm = write_page("ethereum"), metrics("ethereum", "qsvm_z")
    row = by_model(page, "Figure 5: single models")["QSVM (Z)"]
    for heading in ("Macro precision", "Macro recall", "Macro F1", "Precision", "Recall", "F1"):
        assert row[heading] == f"{qsvm[heading.lower().replace(' ', '_')]:.3f}"
    assert (row["False alarms"], row["Missed"]) == (f"{qsvm['fp']:.0f}", f"{qsvm['fn']:.0f}")
    assert bars["figure_7"]["missed phishing (Ray's false positives)"][0] == metrics("ethereum", "svm")["fn"]

    stacks = made_up.CLASSICAL_STACKS + made_up.QUANTUM_STACKS + made_up.QUBO_AS_BASE + made_up.QUBO_AS_META
    ensembles = stacks + [bag for pair in made_up.BAGS.values() for bag in pair]
    best = sorted((metrics("ethereum", name)["macro_f1"] for name in ensembles), reverse=True)[:10]
    assert [row["Macro F1"] for row in table(page, "Figure 6: the ten best ensembles")] == [f"{v:.3f}" for v in best]

    devices = {(row["Model"], row["Run on"]): row["Paper"] for row in table(page, "Table 2: devices")}
    assert devices["VQC", "fake_geneva, simulated noise"] == "0.64, 0.57"
    assert devices["VQC + LightGBM", "fake_geneva, simulated noise"] == ""

    fresh = made_up.tuned("tuned").query("split != 'main'").groupby("model").f1.mean()
    control = table(page, "Did the quantum part help?")[0]
    assert control["Control"] == "QSVM (Z): no entanglement"
    assert control["Model − control"].startswith(f"{fresh['qsvm'] - fresh['qsvm_z']:.3f} [")


def test_a_hybrids_time_includes_its_networks(results):
    row = by_model(write_page("elliptic"), "Table 3: the hybrids")["CP-GCN + RF"]
    both = made_up.timings("elliptic", "cp_gcn_rf") + made_up.timings("elliptic", "cp_gcn")
    assert row["Train (s)"] == f"{both.train_seconds.median():.3g}"


@pytest.mark.parametrize("study", ["ethereum", "elliptic"])
def test_the_papers_numbers_stand_beside_published_results_only(study, results):
    marks = re.compile(r", paper +\||\| Paper +\||Notebook")
    assert marks.search(write_page(study))
    Folder(results, study).features("synthetic")
    assert not marks.search(write_page(study))


def test_front_page_counts_the_controls_and_stores_no_timed_verdict(results):
    f1 = dict.fromkeys(made_up.TUNED, 0.5) | {"qsvm": 0.6, "svm": 0.7, "lgbm + svm": 0.4, "lgbm": 0.4}
    folder, tuned = Folder(results, "ethereum"), made_up.tuned("tuned")
    folder.csv("tuned", tuned.assign(f1=tuned.model.map(f1)))
    folder.csv("detector", made_up.tuned("detector").assign(f1=0.5))
    page = write_front_page()
    assert "better in 3, worse in 1, and indistinguishable in 2. Entanglement helps in 1 " in page
    assert f"reach test F2 {metrics('elliptic', 'detector')['f2']:.3f} [" in page
    stored = json.loads(Path("reports/verdicts.json").read_text())
    assert stored["table_2"] == "does not hold"
    assert not {"time_growth", "qsvm_is_faster", "cp_is_faster"} & set(stored)


def test_a_researchers_model_gets_one_row_and_changes_nothing_else(results, monkeypatch):
    def write_all():
        pages = {study: write_page(study) for study in STUDY_NAMES}
        return pages, write_front_page(), [Study(study).metrics("tables") for study in STUDY_NAMES]

    pages, *others = write_all()
    perfect = dict.fromkeys(metrics("", ""), 1.0) | {"std": {"f1": 0.25}}
    monkeypatch.setattr(Study, "own_models", lambda study: {"my_net|<b>": perfect, "rf": perfect})
    new_pages, *new_others = write_all()
    assert new_others == others
    for study, heading in SINGLE_MODEL_TABLES.items():
        *paper_rows, first, second = table(new_pages[study], heading)
        assert paper_rows == table(pages[study], heading)
        assert (first["Model"], second["Model"]) == (r"my\_net\|\<b\> (yours)", "rf (yours)")
        assert first["F1"] == "1.000 ± 0.250"
        assert new_pages[study].count("(yours)") == 2


def test_an_added_library_model_gets_its_row_and_no_say_in_a_verdict(results):
    front_page = write_front_page()
    for study, heading in (SINGLE_MODEL_TABLES | {"elliptic": "Beyond the paper"}).items():
        folder = Folder(results, study)
        folder.model("extra_trees")
        perfect = made_up.ANSWERS["main"][None]
        np.savez(folder.data / "scores/extra_trees.npz", flagged=perfect, score=perfect - 0.5)
        row = by_model(write_page(study), heading)["extra trees"]
        assert row["F1"] == f"{metrics(study, 'extra_trees')['f1']:.3f}"
    assert write_front_page() == front_page
