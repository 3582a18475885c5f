import gzip
import json

import numpy as np
import pandas as pd
import pytest

from qfraud import QfraudError
from qfraud.data.label_values import UnclearFraudClass, fraud_flags
from qfraud.data.labelled_table import read_labelled_table

CLEAN = "id,amount,age,label\n007,1234.5,3,1\n008,0.25,4,0\n009,2,5,0\n"
VALUES = [[1234.5, 3], [0.25, 4], [2, 5]]
AS_SAVED = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "tabs": CLEAN.replace(",", "\t"),
    "german": CLEAN.replace(",", ";").replace("1234.5", "1.234,5").replace("0.25", "0,25"),
    "thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "title": "Accounts, May\n\n" + CLEAN,
    "padded title": "Accounts,,,\n,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("008", "\n,,,\n  \n008") + "\n\n",
    "spaces and case": CLEAN.replace(",", " , ").replace("label", "LABEL"),
    "trailing separator": CLEAN.replace("\n", ",\n").replace("label,", "label"),
    "repeated header": CLEAN.replace("009", "id,amount,age,label\n009"),
    "no last newline": CLEAN.strip(),
}


def read(tmp_path, text, **options):
    (tmp_path / "it's [a] table.csv").write_bytes(text.encode())
    return read_labelled_table(tmp_path / "it's [a] table.csv", "label", **options)


@pytest.mark.parametrize("form", AS_SAVED)
def test_files_as_people_save_them(tmp_path, form):
    table = read(tmp_path, AS_SAVED[form])
    assert (table.X.tolist(), table.is_fraud.tolist(), table.id_column) == (VALUES, [True, False, False], "id")


def test_other_formats(tmp_path):
    frame = pd.DataFrame(VALUES, columns=["amount", 'a "quoted"/name']).assign(label=[True, False, False])
    frame.to_parquet(tmp_path / "t.parquet")
    frame.to_json(tmp_path / "t.jsonl", orient="records", lines=True)
    (tmp_path / "t.json").write_text(json.dumps({"result": {"rows": frame.to_dict("records")}}))
    frame.to_csv(tmp_path / "t.csv.gz")
    for path in tmp_path.iterdir():
        assert read_labelled_table(path, "label").X.tolist() == VALUES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("id,amount,age,label\n", "has no rows"),
        (CLEAN.replace("0.25", "lots"), "data row 2: column 'amount' has \"lots\""),
        (CLEAN.replace("0.25", ""), "data row 2: column 'amount' is empty"),
        (CLEAN + "Total,1236.75,12,1\n", "data row 4: it seems to be a row of totals"),
        ("amount,label\n$1.50,1\n$2.25,0\n", 'has "\\$1.50"'),
        (CLEAN.replace("0.25", "inf"), "not a finite number"),
        (CLEAN[:-5], "data row 3: it has too few or too many cells"),
        (CLEAN.replace("1234.5", "1,234.5"), "too few or too many cells"),
        (CLEAN.replace("1234.5", '"1,234"').replace("0.25", "7"), "without thousands separators"),
        (CLEAN.replace("label", "kind"), "no column 'label'"),
        (CLEAN.replace("age", "amount"), "more than one column named 'amount'"),
        (CLEAN.replace(",1\n", ",0\n"), "one class only"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, text, cause):
    with pytest.raises(QfraudError, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize("lost", [4, 8, 300])
def test_a_cut_gzip_file_is_refused(tmp_path, lost):
    rows = "".join(f"{number * 7919 % 1009},{number % 2}\n" for number in range(5000))
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(f"x,label\n{rows}".encode())[:-lost])
    with pytest.raises(QfraudError, match="cut"):
        read_labelled_table(tmp_path / "t.csv.gz", "label")


def test_ids_are_never_features(tmp_path):
    random = np.random.default_rng(0)
    ids = {name: random.integers(10**6, size=40) for name in ("customerId", "tx_hash", "Account Number")}
    features = {name: random.random(40) for name in ("paid", "account_age", "tx_per_account", "price_index")}
    features["new_account"] = random.integers(2, size=40)
    frame = pd.DataFrame(ids | features | {"serial": np.arange(40) + 100, "city": "Oslo", "label": np.arange(40) % 2})
    assert read(tmp_path, frame.to_csv()).names == list(features)
    assert read(tmp_path, frame.to_csv(), keep=["serial"], ignore=["paid"]).names == [*list(features)[1:], "serial"]


@pytest.mark.parametrize(
    "pair", [("1", "0"), ("1.0", "-1"), ("TRUE", "false"), ("Phishing", "non-phishing"), ("yes", "No")]
)
def test_usual_labels(pair):
    assert fraud_flags(np.array(pair), None, "").tolist() == [True, False]


@pytest.mark.parametrize("values", [("1", "2"), ("cat", "dog"), ("1", "0", "-1")])
def test_unclear_labels_need_an_answer(values):
    with pytest.raises(UnclearFraudClass, match="--positive"):
        fraud_flags(np.array(values), None, "")
    assert fraud_flags(np.array(values), values[1], "").nonzero()[0].tolist() == [1]
