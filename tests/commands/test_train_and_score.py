import csv
import os
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from qfraud import FraudDetector, QfraudError, QuantumKernelSVC, load_model, save_model
from qfraud.tables.labelled import read_labelled_table
from qfraud.workflows.flagging import Flagging
from qfraud.workflows.recipes import build_model, reduction_notes
from qfraud.workflows.scoring import score_table
from qfraud.workflows.training import train


@pytest.fixture(scope="module")
def folder(tmp_path_factory, accounts, command):
    folder = tmp_path_factory.mktemp("trained")
    accounts.to_csv(folder / "accounts.csv", index=False)
    done = command("train", "accounts.csv", "--label", "label", "--folds", 0, "-o", "model", cwd=folder)
    assert "Left out id columns: account" in done.stderr
    return folder


@pytest.fixture
def no_workers(monkeypatch):
    """Starting them would take longer than the work."""
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")


def scored(folder, table, tmp_path, **options):
    table.to_csv(tmp_path / "in.csv", index=False)
    score_table(load_model(folder / "model"), tmp_path / "in.csv", tmp_path / "out.csv", **options)
    return pd.read_csv(tmp_path / "out.csv", dtype={"account": str})


def test_a_new_process_gives_identical_scores(folder, accounts, command):
    command("score", "model", "accounts.csv", "-o", "scores.parquet", cwd=folder)
    scores = pd.read_parquet(folder / "scores.parquet")
    X = accounts.drop(columns=["account", "label"])
    fresh = FraudDetector(random_state=0).fit(X, accounts["label"])
    assert list(scores) == ["account", "score", "flagged"]
    assert scores["account"].tolist() == accounts["account"].tolist()
    np.testing.assert_allclose(scores["score"], fresh.predict_proba(X)[:, 1], atol=1e-9)
    assert scores["flagged"].tolist() == fresh.predict(X).tolist()


def test_columns_match_by_name(folder, accounts, tmp_path):
    moved = accounts.iloc[:, ::-1].rename(columns={"in_degree": "In Degree"}).assign(note="x")
    pd.testing.assert_frame_equal(scored(folder, moved, tmp_path), scored(folder, accounts, tmp_path))


def test_a_long_table_keeps_its_order_and_top_is_its_head(folder, accounts, tmp_path, monkeypatch):
    monkeypatch.setattr("qfraud.tables.matrix.BATCH_CELLS", 1)
    long = pd.concat([accounts] * 12, ignore_index=True).assign(account=lambda table: table.index.astype(str))
    everything, top = scored(folder, long, tmp_path), scored(folder, long, tmp_path, top=30, include_known=True)
    assert everything["account"].tolist() == long["account"].tolist()
    expected = everything.sort_values("score", ascending=False, kind="stable").head(30)
    assert top["account"].tolist() == expected["account"].tolist()
    assert top["reasons"].str.match(r"\w+=[\d.e+-]+, typically [\d.e+-]+ \(\+\d").all()


@pytest.mark.parametrize("top", [None, 20])
def test_worker_processes_write_what_one_batch_does(folder, accounts, tmp_path, monkeypatch, top):
    long = pd.concat([accounts] * 22, ignore_index=True)
    long = long.assign(account=long.index.astype(str), strength=long["strength"] + long.index / 100)
    whole = scored(folder, long, tmp_path, top=top)
    monkeypatch.setattr("qfraud.tables.matrix.BATCH_CELLS", 1)
    monkeypatch.setattr("qfraud.workflows.batches.BATCHES_PER_ROUND", 5)
    pd.testing.assert_frame_equal(scored(folder, long, tmp_path, top=top), whole, atol=1e-9, rtol=0)


def test_a_bad_cell_after_the_workers_have_started_is_named(folder, accounts, tmp_path, monkeypatch):
    monkeypatch.setattr("qfraud.tables.matrix.BATCH_CELLS", 1)
    long = pd.concat([accounts] * 50, ignore_index=True).astype({"degree": str})
    long.loc[24_000, "degree"] = "many"
    with pytest.raises(QfraudError, match="row 24001: column 'degree'"):
        scored(folder, long, tmp_path)
    assert not (tmp_path / "out.csv").exists()


def test_reasons_name_the_column_that_matters(tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)), columns=["a", "cause", "b"])
    table.assign(label=table["cause"] > 1).to_csv(tmp_path / "t.csv", index=False)
    save_model(train(read_labelled_table(tmp_path / "t.csv", "label"), "logistic", Flagging(), 0), tmp_path / "model")
    top = scored(tmp_path, table, tmp_path, top=5)
    assert top["reasons"].str.startswith("cause=").all()
    assert (table["cause"][top["row"] - 1] > 1).all()


def test_ids_stay_text(folder, accounts, tmp_path):
    ids = ["007", "=SUM(A1)", "-12", "@x", "+1+1", 'a,"b"', "1e5"]
    scored(folder, accounts.head(7).assign(account=ids), tmp_path)
    written = [row[0] for row in csv.reader((tmp_path / "out.csv").read_text().splitlines())]
    assert written == ["account", "007", "'=SUM(A1)", "-12", "'@x", "'+1+1", 'a,"b"', "1e5"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda table: table.drop(columns="strength"), "lacks columns that the model needs: strength"),
        (lambda table: table.assign(degree="many"), "row 1: column 'degree' has \"many\""),
        (lambda table: table.head(0), "has no rows"),
    ],
)
def test_a_bad_table_leaves_the_old_output(folder, accounts, tmp_path, change, cause):
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(QfraudError, match=cause):
        scored(folder, change(accounts), tmp_path)
    assert (tmp_path / "out.csv").read_text() == "old"


def test_errors_are_one_line(folder, command):
    for arguments, cause in [
        (("score", "model", "accounts.csv", "-o", "accounts.csv"), "is also an input"),
        (("train", "accounts.csv", "--label", "in_degree", "-o", "m"), "Say which is fraud with --positive"),
        (("train", "accounts.csv", "--label", "label", "--model", "magic", "-o", "m"), "Unknown model 'magic'"),
        (("features", "nowhere/*.csv", "-o", "f.csv"), "does not exist"),
    ]:
        last_line = command(*arguments, ok=False, cwd=folder).stderr.splitlines()[-1]
        assert last_line.startswith("Error: ") and cause in last_line


def test_at_a_terminal_it_asks_for_the_fraud_class(accounts, tmp_path, command, no_workers):
    accounts.assign(label=accounts["label"].map({0: "B", 1: "A"})).to_csv(tmp_path / "t.csv", index=False)
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"A\n")
    arguments = ("train", "t.csv", "--label", "label", "--model", "logistic", "--folds", 2, "-o", "m")
    done = command(*arguments, cwd=tmp_path, stdin=terminal)
    assert "100 of them fraud" in done.stderr and "Cross-validated: precision" in done.stdout


def test_a_model_from_arrays_scores_a_table_without_a_header(blobs, tmp_path):
    X, y = blobs
    fitted = QuantumKernelSVC().fit(X, np.where(y == 1, "fraud", "normal"))
    save_model(fitted, tmp_path / "model")
    np.savetxt(tmp_path / "t.csv", X, delimiter=",")
    score_table(load_model(tmp_path / "model"), tmp_path / "t.csv", tmp_path / "out.csv", top=len(X))
    top = pd.read_csv(tmp_path / "out.csv")
    assert top["flagged"].tolist() == (fitted.predict(X[top["row"] - 1]) == "fraud").tolist()
    assert re.match(r"[123]=", top["reasons"][0])


def test_reasons_are_the_log_odds_lost_at_the_median_clean_row(tmp_path):
    table = pd.DataFrame({"amount": np.r_[1:42, 100:160]}, dtype=float)
    trained_on(table.assign(label=table["amount"] > 50), tmp_path / "t.csv")
    highest, median = load_model(tmp_path / "model").log_odds([[159], [21]])
    assert (
        scored(tmp_path, table.tail(1), tmp_path, top=1)["reasons"][0]
        == f"amount=159, typically 21 ({highest - median:+.2f})"
    )


def test_flags_follow_the_threshold_for_the_stated_prevalence(tmp_path):
    table = pd.DataFrame({"amount": np.random.default_rng(0).normal(size=300) + np.arange(300) % 2})
    fitted = FraudDetector(0.02, 0, candidates={"linear": LogisticRegression()}).fit(table, np.arange(300) % 2)
    save_model(fitted, tmp_path / "model")
    scores = scored(tmp_path, table, tmp_path)
    assert scores["flagged"].tolist() == fitted.predict(table).tolist()
    assert scores["score"][scores["flagged"] == 1].min() < 0.5


def test_a_stack_without_a_top_gets_logistic_regression():
    (stack,) = build_model("lgbm+rf", ["a"], Flagging(), 0).candidates.values()
    assert [len(level) for level in stack.levels] == [2, 1]
    assert type(stack.levels[1][0][-1]).__name__ == "LogisticRegression"


def test_reductions_are_announced():
    notes = reduction_notes("vqc+lgbm", [f"c{number}" for number in range(30)], 5000)
    assert notes == [
        "vqc is reduced to 600 of the 5,000 rows.",
        "vqc is reduced to the 8 most informative of the 30 columns.",
    ]


def test_compare_writes_a_report_and_keeps_names_as_text(accounts, tmp_path, command, no_workers):
    table = accounts.sample(120, random_state=0).rename(columns={"degree": "<b>|$x"})
    table.to_csv(tmp_path / "t.csv", index=False)
    models = ("--model", "logistic", "--model", "qsvm")
    command("compare", "t.csv", "--label", "label", *models, "--folds", 2, "-o", "out", cwd=tmp_path)
    report = (tmp_path / "out/report.md").read_text()
    assert r"\<b\>\|\$x" in report and "| logistic regression" in report and "| QSVM" in report
    page = (tmp_path / "out/report.html").read_text()
    assert "&lt;b&gt;|$x" in page and "<b>" not in page and "<td>Chance</td>" in page
    assert page.count('src="data:image/png') == 2
    assert {path.name for path in (tmp_path / "out/figures").iterdir()} == {"models.png", "precision_recall.png"}


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import qfraud.commands.app", "numpy pandas duckdb"),
        ("import qfraud.transactions.features", "sklearn qiskit pandas joblib"),
        ("import qfraud.operations.quantum_kernel", "sklearn scipy.cluster scipy.linalg"),
        (
            "from qfraud import FraudDetector, QuboSVC, VariationalClassifier",
            "torch qiskit_ibm_runtime distributed dwave.cloud",
        ),
    ],
)
def test_start_up_imports_only_what_it_needs(code, unwanted):
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert not set(unwanted.split()) & set(loaded.split())


def trained_on(table, path, **options):
    """A quick model, saved where `scored` looks for it."""
    table.to_parquet(path) if path.suffix == ".parquet" else table.to_csv(path, index=False)
    save_model(train(read_labelled_table(path, "label", **options), "logistic", Flagging(), 0), path.parent / "model")


def test_names_that_differ_by_case_are_never_swapped(tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 2)), columns=["value", "Value"])
    trained_on(table.assign(label=table["value"] > 0.5), tmp_path / "t.parquet")
    table[["Value", "value"]].to_parquet(tmp_path / "turned.parquet")
    score_table(load_model(tmp_path / "model"), tmp_path / "turned.parquet", tmp_path / "turned.csv")
    scores = pd.read_csv(tmp_path / "turned.csv")
    pd.testing.assert_frame_equal(scores, scored(tmp_path, table, tmp_path))
    assert scores["score"].corr(table["value"]) > 0.8
    with pytest.raises(QfraudError, match="lacks columns that the model needs: value"):
        scored(tmp_path, table[["Value"]], tmp_path)


@pytest.mark.parametrize(
    "index", [pd.RangeIndex(700, 1700, 2, name="customer"), pd.Index(np.arange(500)[::-1] * 7, name="customer")]
)
def test_ids_in_a_parquet_index_key_the_scores(folder, accounts, tmp_path, index):
    accounts.drop(columns="account").set_index(index).to_parquet(tmp_path / "t.parquet")
    score_table(load_model(folder / "model"), tmp_path / "t.parquet", tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv")["customer"].tolist() == index.tolist()


def test_scores_are_never_keyed_by_a_column_that_repeats(folder, accounts, tmp_path):
    repeating = accounts.assign(account="same")
    assert list(scored(folder, repeating, tmp_path)) == ["row", "account", "score", "flagged"]
    named = repeating.assign(country="NO", name=[f"n{number}" for number in range(len(accounts))])
    assert list(scored(folder, named, tmp_path)) == ["name", "score", "flagged"]
