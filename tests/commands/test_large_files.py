"""Files that DuckDB reads in several buffers at once. A long note in each row makes them large and still quick."""

import json

import numpy as np
import pandas as pd
import pytest

from qfraud import QfraudError, account_features, load_model
from qfraud.tables import json_rows
from qfraud.tables.labelled import read_labelled_table
from qfraud.workflows.scoring import score_table
from tests.transactions.test_whole_histories import download

ROWS, NOTE = 5000, "x" * 8000
WRITERS = {
    "rows.csv": lambda table, path: table.to_csv(path, index=False),
    "rows.jsonl": lambda table, path: table.to_json(path, orient="records", lines=True),
    "reply.json": lambda table, path: path.write_text(json.dumps({"result": table.to_dict("records")})),
}


@pytest.fixture(scope="module")
def table():
    amounts = np.random.default_rng(0).normal(size=ROWS).round(6)
    return pd.DataFrame({"amount": amounts, "label": np.where(amounts > 1, 1, 0), "note": NOTE})


@pytest.fixture(scope="module")
def model(table, tmp_path_factory, command):
    folder = tmp_path_factory.mktemp("model")
    table.drop(columns="note").head(200).to_csv(folder / "small.csv", index=False)
    command("train", "small.csv", "--label", "label", "--model", "logistic", "--folds", 0, "-o", "model", cwd=folder)
    return load_model(folder / "model")


@pytest.mark.parametrize("name", WRITERS)
def test_rows_are_read_and_scored_in_the_files_order(name, table, model, tmp_path):
    WRITERS[name](table, tmp_path / name)
    assert read_labelled_table(tmp_path / name, "label").X[:, 0].tolist() == table["amount"].tolist()
    score_table(model, tmp_path / name, tmp_path / "scores.csv")
    scores = pd.read_csv(tmp_path / "scores.csv", index_col="row", float_precision="round_trip")["score"]
    assert scores[table.sort_values("amount").index + 1].is_monotonic_increasing


def test_a_history_that_stops_at_a_limit_goes_on_from_its_last_row(tmp_path):
    def write(name, blocks):
        (tmp_path / name).write_text(download("ETH", blocks).replace("\n", f",{NOTE}\n"))

    write("first.csv", range(ROWS))
    write("second.csv", range(100, ROWS - 1))
    with pytest.raises(QfraudError, match="exactly 5,000 rows"):
        account_features(tmp_path)
    write("second.csv", [ROWS - 1, ROWS])
    assert account_features(tmp_path)["in_degree"].max() == ROWS + 1


def test_a_reply_past_the_limit_is_refused(table, tmp_path, monkeypatch):
    monkeypatch.setattr(json_rows, "DOCUMENT_BYTES", json_rows.DOCUMENT_BYTES[:1])
    WRITERS["reply.json"](table, tmp_path / "reply.json")
    with pytest.raises(QfraudError, match="a record on each line"):
        read_labelled_table(tmp_path / "reply.json", "label")
