"""The pages show what the stages stored, and added models get rows but no say."""

import json
import re
from collections import Counter
from contextlib import contextmanager
from html.parser import HTMLParser
from importlib import import_module
from pathlib import Path
from unittest.mock import MagicMock

import numpy as np
import pytest

from qfraud.reporting.figures import Figures
from stages.report import html_page, verdicts
from stages.report.studies import STUDY_NAMES
from stages.runner.params import all_params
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
    def axes(figures, name, heading, *size, nrows=1, ncols=1, squeeze=True, **options):
        panel = MagicMock(**{"plot.return_value": [MagicMock()]})
        grid = np.empty((nrows, ncols), object)
        grid.fill(panel)
        yield grid.squeeze()[()] if squeeze else grid
        figures.folder.mkdir(exist_ok=True)
        (figures.folder / f"{name}.png").write_text("pixels")
        figures.page.figure(figures.folder / f"{name}.png", heading)

    charts = {}
    monkeypatch.setattr(Figures, "axes", axes)
    monkeypatch.setattr(
        Figures, "bars", lambda _, name, heading, labels, series, *more, **options: charts.update({name: series})
    )
    return charts


def write_page(study):
    import_module(f"stages.{study}.report.tables").main()
    return Path("reports", study, "tables.md").read_text(encoding="utf-8")


def write_front_page():
    verdicts.main()
    return Path("reports/README.md").read_text(encoding="utf-8")


def table(page, heading, place=0):
    """The rows of a table under a heading."""
    block = [block for block in page.split(f"## {heading}\n\n")[1].split("\n\n") if block.startswith("|")][place]
    columns, _, *rows = ([cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in block.splitlines())
    return [dict(zip(columns, row, strict=True)) for row in rows]


def by_model(page, heading, place=0):
    return {row.pop("Model"): row for row in table(page, heading, place)}


def test_ethereum_page(results, bars):
    page, qsvm = write_page("ethereum"), metrics("ethereum", "qsvm_z")
    row = (
        by_model(page, "Figure 5: single models")["QSVM (Z)"] | by_model(page, "Figure 5: single models", 1)["QSVM (Z)"]
    )
    for heading in ("Macro precision", "Macro recall", "Macro F1", "Precision", "Recall", "F1"):
        assert row[heading] == f"{qsvm[heading.lower().replace(' ', '_')]:.3f}"
    assert (row["False alarms"], row["Missed"]) == (f"{qsvm['fp']:.0f}", f"{qsvm['fn']:.0f}")
    assert bars["figure_7"]["missed phishing (Ray's false positives)"][0] == metrics("ethereum", "svm")["fn"]

    ensembles = made_up.STACKS + [bag for pair in made_up.BAGS.values() for bag in pair]
    best = sorted((metrics("ethereum", name)["macro_f1"] for name in ensembles), reverse=True)[:10]
    assert [row["Macro F1"] for row in table(page, "Figure 6: the ten best ensembles")] == [f"{v:.3f}" for v in best]

    for model, expected in {"VQC": "0.64, 0.57", "VQC + LightGBM": ""}.items():
        assert {row["Run on"]: row["Paper"] for row in table(page, model)}["fake_geneva, simulated noise"] == expected

    for number in range(5, 11):
        assert f"Figure {number} is not in our copy" in page or f"Nor is its Figure {number}" in page
    assert "Figure 4 is not in our copy" in Path("reports/ethereum/timings.md").read_text(encoding="utf-8")
    assert "saw test scores" in page.split("## The tuned protocol")[1].split("|")[0]

    fresh = made_up.tuned("tuned").query("split != 'main'").groupby("model").f1.mean()
    control = table(page, "Did the quantum part help?")[0]
    assert control["Control"] == "QSVM (Z): no entanglement"
    assert control["Model − control"].startswith(f"{fresh['qsvm'] - fresh['qsvm_z']:.3f} [")


def test_a_hybrids_time_includes_its_networks(results):
    write_page("elliptic")
    row = by_model(Path("reports/elliptic/timings.md").read_text(encoding="utf-8"), "Beside the paper")["CP-GCN + RF"]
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
    assert not {"time_growth", "qsvm_is_faster", "cp_trains_faster"} & set(stored)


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


def test_the_front_page_opens_with_five_sentences_and_counts_only_the_authors_claims(results):
    page = write_front_page()
    _, sentences, plot, *_ = page.split("\n\n")
    assert len(sentences.splitlines()) == 5
    assert plot.endswith("(figures/claims.png)")
    rows = table(page, "The verdicts")
    damico = next(place for place, row in enumerate(rows) if "D'Amico" in row["Claim"])
    ray = Counter(row["Verdict"] for row in rows[1:damico])
    assert f"Of Ray et al.'s {ray.total()} claims" in sentences
    assert f"{ray['depends on the reading']} depend on the reading" in sentences
    assert all(bool(row["Mainly on"]) == (row["Verdict"] == "depends on the reading") for row in rows)
    assert not any(re.search("longer|faster|own precision", row["Claim"]) for row in rows)
    assert "not testable" not in page.split("## How a verdict")[0]
    assert re.findall(r"\]\(#(c\d+)\)", page) == sorted(re.findall(r'id="(c\d+)"', page), key=lambda id: int(id[1:]))


def test_like_with_like(results):
    rows = by_model(write_page("ethereum"), "On fresh draws")
    fraud = made_up.ANSWERS["main"]
    qsvm, lgbm = (made_up.flags("ethereum", (name, "as set", "draws", "flags")) for name in ("qsvm", "lgbm"))
    alarms = [
        (scores[~fraud] >= np.sort(scores[fraud])[(~flagged[fraud]).sum()]).sum()
        for flagged, scores in zip(qsvm, made_up.scores_from(lgbm))
    ]
    assert rows["LightGBM"]["Alarms, same misses"].split()[0] == f"{np.mean(alarms):.0f}"


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append({"tag": tag, **dict(attributes)})

    def handle_data(self, data):
        self.text += data


def test_the_html_page_holds_all_the_pages_and_users_text_stays_text(results, monkeypatch):
    hostile = "<script>alert(1)</script>|![x](y.png)[z](javascript:1)*a*&amp;"
    folder, features = Folder(results, "ethereum"), Study("ethereum").metrics("features")
    group = {"rows": 1} | {statistic: {f"column {hostile}": 1.0} for statistic in ("mean", "std")}
    folder.json("features", features | {"fraud": group, "others": group})
    monkeypatch.setattr(Study, "own_models", lambda study: {f"model {hostile}": metrics("", "")})
    all_params()["model"]["svm"]["kernel"] = f"setting {hostile}"
    pages = [*map(write_page, STUDY_NAMES), write_front_page()]
    Path("reports/elliptic/timings.md").write_text("<i>tag</i>")
    html_page.main()

    page = Tags(Path("reports/index.html").read_text(encoding="utf-8"))
    for kind in ("column", "model", "setting"):
        assert f"{kind} {hostile}" in page.text
    counts = Counter(tag["tag"] for tag in page.tags)
    assert (counts["script"], counts["em"], counts["i"]) == (1, 0, 0)
    assert counts["table"] > sum(one.count("\n|--") for one in pages)
    assert {tag["src"] for tag in page.tags if "src" in tag} == {"data:image/png;base64,cGl4ZWxz"}
    ids = {f"#{tag['id']}" for tag in page.tags if "id" in tag}
    links = {tag["href"] for tag in page.tags if tag["tag"] == "a"}
    assert {link for link in links if not link.startswith("../")} <= ids
