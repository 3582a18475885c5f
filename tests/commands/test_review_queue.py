"""From a table as analysts bring it to a queue that they can review."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from qfraud import QfraudError, load_model
from qfraud.tables.labelled import read_labelled_table
from qfraud.workflows.flagging import Flagging
from qfraud.workflows.recipes import MODEL_CHOICES
from qfraud.workflows.scoring import score_table
from qfraud.workflows.training import train
from tests.mixed import mixed_table

FORMAT_1 = Path(__file__).parent / "format_1/detector.qfraud"


@pytest.fixture(scope="module")
def trained(tmp_path_factory, command):
    folder = tmp_path_factory.mktemp("claims")
    claims = mixed_table(400, "channel").rename(columns={"label": "outcome"})
    claims.assign(outcome=claims["outcome"] + 1).to_csv(folder / "claims.csv", index=False)
    options = ("--label", "outcome", "--positive", 2, "--model", "logistic", "--flag-share", 0.1, "--folds", 2)
    (folder / "printed").write_text(command("train", "claims.csv", *options, "-o", "model", cwd=folder).stdout)
    return folder


@pytest.fixture
def score(tmp_path):
    def score_frame(model, table, **options):
        table.to_csv(tmp_path / "in.csv", index=False)
        summary = score_table(model, tmp_path / "in.csv", tmp_path / "out.csv", **options)
        return pd.read_csv(tmp_path / "out.csv", dtype={"account": str}), str(summary)

    return score_frame


def test_inspect_shows_what_train_printed(trained, command):
    printed, text = (trained / "printed").read_text(), command("inspect", trained / "model").stdout
    assert all(words in printed for words in ("95% interval", "Chance", "Top 1%", "Top 100")) and printed in text
    facts = json.loads(command("inspect", trained / "model", "--json").stdout)
    assert facts["columns"] == ["amount", "channel", "opened", "is_abroad", "income"]
    assert facts["threshold"] == load_model(trained / "model").detector.threshold_
    assert facts["importances"]["channel"] > 0.5 and sum(facts["members"].values()) == 1
    pr_auc = facts["validation"]["pr_auc"]
    assert pr_auc["chance"] == pytest.approx(facts["fraud_rows"] / 400)
    assert pr_auc["chance"] < pr_auc["low"] < pr_auc["value"] < pr_auc["high"]
    assert json.loads(command("inspect", FORMAT_1, "--json").stdout)["validation"] is None


def test_top_leaves_out_the_known_fraud(trained, score):
    model, claims = load_model(trained / "model"), pd.read_csv(trained / "claims.csv")
    known = set(claims.query("outcome == 2")["claim_id"])
    everything = score(model, claims, top=len(claims), include_known=True)[0]
    top, summary = score(model, claims, top=20)
    assert top["claim_id"].tolist() == [claim for claim in everything["claim_id"] if claim not in known][:20]
    assert f"Left out {len(known)} rows" in summary and everything["claim_id"][0] in known
    assert everything["reasons"][0].startswith("channel=phone, typically ")
    assert len(score(model, claims)[0]) == len(claims)
    assert score(model, claims.query("outcome == 2"), top=5)[0].empty


def test_new_categories_and_empty_cells_score_as_in_python(trained, score):
    model, new = load_model(trained / "model"), mixed_table(30, "channel", seed=1)
    new.loc[:4, "channel"], new.loc[5:9, ["amount", "opened"]] = "pigeon", "NA"
    np.testing.assert_allclose(score(model, new)[0]["score"], model.detector.predict_proba(new)[:, 1], atol=1e-9)
    with pytest.raises(QfraudError, match=r"which is not an amount in \$"):
        score(model, new.assign(amount="€5.00"))


def test_only_far_drift_is_told(trained, score):
    model, new = load_model(trained / "model"), mixed_table(500, "channel", seed=1)
    for usual in (new, new.head(3), new.query("label == 0"), new.assign(opened="2030-01-01")):
        assert "drift" not in score(model, usual)[1]
    moved = new.assign(amount=np.random.default_rng(0).lognormal(9, 1, 500), channel="app", income=np.nan)
    summary = score(model, moved)[1]
    assert all(words in summary for words in ("drifted", "amount", "channel (100% new values)", "income (100% empty)"))
    assert "is_abroad" not in summary


def test_partial_histories_neither_train_nor_mix_with_complete_ones(accounts, score, tmp_path):
    table = accounts.assign(history=np.where(accounts.index % 2, "partial", "complete"))
    table.to_csv(tmp_path / "t.csv", index=False)
    rows = read_labelled_table(tmp_path / "t.csv", "label")
    assert len(rows.X) == len(table) / 2 and "history" not in rows.names
    top = score(load_model(FORMAT_1), table.assign(degree=table["degree"].mask(table.index == 0)), top=300)[0]
    queue = table.set_index("account").loc[top["account"]]
    complete = len(table.query("history == 'complete' and label == 0"))
    assert (
        top["history"].tolist() == queue["history"].tolist() == ["complete"] * complete + ["partial"] * (300 - complete)
    )
    assert not top["flagged"][complete:].any() and top["score"][complete] > 0.5
    assert not queue["label"].any() and top["score"].notna().all()

    table.assign(history=np.where(table["label"], "complete", "partial")).to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(QfraudError, match="Export the whole histories"):
        read_labelled_table(tmp_path / "t.csv", "label")


@pytest.mark.parametrize("name", [*MODEL_CHOICES, "lgbm+qsvm"])
def test_every_model_takes_a_mixed_table(name, tmp_path):
    mixed_table(120, "channel").to_csv(tmp_path / "t.csv", index=False)
    model = train(read_labelled_table(tmp_path / "t.csv", "label"), name, Flagging(), 0)
    new = mixed_table(200, "channel", seed=1)
    assert (model.detector.predict(new) == new["label"]).mean() > 0.8
