import csv
import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import skops.io

from qfraud import QfraudError, load_model
from qfraud.data.labelled_table import read_labelled_table
from qfraud.workflows.recipes import MODEL_NAMES, reduction_notes
from qfraud.workflows.scoring import score_table
from qfraud.workflows.training import train

FORMAT_1 = Path(__file__).parent / "format_1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, accounts, command):
    folder = tmp_path_factory.mktemp("trained")
    accounts.to_csv(folder / "accounts.csv", index=False)
    done = command("train", "accounts.csv", "--label", "label", "--folds", 2, "-o", "model", cwd=folder)
    assert "Cross-validated: precision" in done.stdout
    assert "Left out id columns: account" in done.stderr
    return folder


def scored(folder, table, tmp_path, **options):
    table.to_csv(tmp_path / "in.csv", index=False)
    score_table(load_model(folder / "model"), tmp_path / "in.csv", tmp_path / "out.csv", **options)
    return pd.read_csv(tmp_path / "out.csv", dtype={"account": str})


def test_a_new_process_gives_identical_scores(folder, accounts, command):
    command("score", "model", "accounts.csv", "-o", "scores.parquet", cwd=folder)
    scores = pd.read_parquet(folder / "scores.parquet")
    fresh = train(read_labelled_table(folder / "accounts.csv", "label"), "detector", None, 0)
    assert list(scores) == ["account", "score", "flagged"]
    assert scores["account"].tolist() == accounts["account"].tolist()
    np.testing.assert_allclose(scores["score"], fresh.detector.predict_proba(accounts[fresh.columns])[:, 1], atol=1e-9)
    assert scores["flagged"].tolist() == fresh.detector.predict(accounts[fresh.columns]).tolist()


@pytest.mark.parametrize("name", [*MODEL_NAMES[1:], "lgbm+qsvm", "svm:rf+qboost:logistic"])
def test_every_model_survives_saving(name, accounts, tmp_path):
    accounts.head(120).drop(columns=["degree", "strength", "neighbors"]).to_csv(tmp_path / "t.csv", index=False)
    table = read_labelled_table(tmp_path / "t.csv", "label")
    model = train(table, name, 0.01, 0)
    model.save(tmp_path / "model")
    np.testing.assert_array_equal(load_model(tmp_path / "model").log_odds(table.X), model.log_odds(table.X))


@pytest.mark.parametrize("name", ["detector", "stack"])
def test_format_1_still_opens(name):
    expected = pd.read_csv(FORMAT_1 / "expected.csv")
    model = load_model(FORMAT_1 / f"{name}.qfraud")
    np.testing.assert_allclose(model.log_odds(expected[model.columns].to_numpy()), expected[name], atol=1e-5)


def test_columns_match_by_name(folder, accounts, tmp_path):
    moved = accounts.iloc[:, ::-1].rename(columns={"in_degree": "In Degree"}).assign(note="x")
    pd.testing.assert_frame_equal(scored(folder, moved, tmp_path), scored(folder, accounts, tmp_path))


def test_a_long_table_keeps_its_order_and_top_is_its_head(folder, accounts, tmp_path, monkeypatch):
    monkeypatch.setattr("qfraud.data.tables.BATCH_CELLS", 1)
    long = pd.concat([accounts] * 12, ignore_index=True).assign(account=lambda table: table.index.astype(str))
    everything, top = scored(folder, long, tmp_path), scored(folder, long, tmp_path, top=30)
    assert everything["account"].tolist() == long["account"].tolist()
    expected = everything.sort_values("score", ascending=False, kind="stable").head(30)
    assert top["account"].tolist() == expected["account"].tolist()
    assert top["reasons"].str.match(r"\w+=[\d.e+-]+ \(\+\d").all()


def test_reasons_name_the_column_that_matters(tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)), columns=["a", "cause", "b"])
    table.assign(label=table["cause"] > 1).to_csv(tmp_path / "t.csv", index=False)
    train(read_labelled_table(tmp_path / "t.csv", "label"), "logistic", None, 0).save(tmp_path / "model")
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
        (lambda table: table.assign(degree=table["degree"].mask(table.index == 9)), "row 10: column 'degree' is empty"),
        (lambda table: table.assign(degree="n/a"), "row 1: column 'degree' has \"n/a\""),
        (lambda table: table.head(0), "has no rows"),
    ],
)
def test_a_bad_table_leaves_the_old_output(folder, accounts, tmp_path, change, cause):
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(QfraudError, match=cause):
        scored(folder, change(accounts), tmp_path)
    assert (tmp_path / "out.csv").read_text() == "old"


def repacked(folder, **members):
    with zipfile.ZipFile(folder / "model") as original, zipfile.ZipFile(buffer := io.BytesIO(), "w") as copy:
        for name in original.namelist():
            copy.writestr(name, members.get(name.partition(".")[0], original.read(name)))
    return buffer.getvalue()


def test_damaged_and_foreign_model_files(folder, tmp_path):
    whole = (folder / "model").read_bytes()
    files = {
        whole[:-100]: "damaged",
        whole[:3000] + bytes(50) + whole[3050:]: "damaged",
        b"a,b\n1,2\n": "not a qfraud model",
        repacked(folder, manifest=json.dumps({"format_version": 99})): "format 99",
        repacked(folder, detector=skops.io.dumps(os.getcwd)): "Untrusted",
    }
    for content, cause in files.items():
        (tmp_path / "model").write_bytes(content)
        with pytest.raises(QfraudError, match=cause):
            load_model(tmp_path / "model")


def test_errors_are_one_line(folder, command):
    for arguments, cause in [
        (("score", "model", "accounts.csv", "-o", "accounts.csv"), "is also an input"),
        (("train", "accounts.csv", "--label", "in_degree", "-o", "m"), "Say which is fraud with --positive"),
        (("train", "accounts.csv", "--label", "label", "--model", "magic", "-o", "m"), "Unknown model 'magic'"),
        (("features", "nowhere/*.csv", "-o", "f.csv"), "does not exist"),
    ]:
        last_line = command(*arguments, ok=False, cwd=folder).stderr.splitlines()[-1]
        assert last_line.startswith("Error: ") and cause in last_line


def test_at_a_terminal_it_asks_for_the_fraud_class(accounts, tmp_path, command):
    accounts.assign(label=accounts["label"].map({0: "B", 1: "A"})).to_csv(tmp_path / "t.csv", index=False)
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"A\n")
    arguments = ("train", "t.csv", "--label", "label", "--model", "logistic", "--folds", 0, "-o", "m")
    assert "100 of them fraud" in command(*arguments, cwd=tmp_path, stdin=terminal).stderr


def test_reductions_are_announced():
    notes = reduction_notes("vqc+lgbm", [f"c{number}" for number in range(30)], 5000)
    assert notes == [
        "vqc is reduced to 1,000 of the 5,000 rows.",
        "vqc is reduced to the 8 most informative of the 30 columns.",
    ]


def test_compare_writes_a_report_and_keeps_names_as_text(accounts, tmp_path, command):
    accounts.rename(columns={"degree": "<b>|$x"}).to_csv(tmp_path / "t.csv", index=False)
    command(
        "compare",
        "t.csv",
        "--label",
        "label",
        "--model",
        "lgbm",
        "--model",
        "qsvm",
        "--folds",
        2,
        "-o",
        "out",
        cwd=tmp_path,
    )
    report = (tmp_path / "out/report.md").read_text()
    assert r"\<b\>\|$x" in report and "| LightGBM" in report and "| QSVM" in report
    assert {path.name for path in (tmp_path / "out/figures").iterdir()} == {"models.png", "precision_recall.png"}


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import qfraud.commands.app", "numpy pandas duckdb"),
        ("import qfraud.transactions.features", "sklearn qiskit pandas"),
        (
            "from qfraud import FraudDetector, QuboSVC, VariationalClassifier",
            "torch qiskit_ibm_runtime distributed dwave.cloud",
        ),
    ],
)
def test_start_up_imports_only_what_it_needs(code, unwanted):
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert not set(unwanted.split()) & set(loaded.split())
