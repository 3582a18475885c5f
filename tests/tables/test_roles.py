import numpy as np
import pandas as pd
import pytest

from qfraud import QfraudError
from qfraud.tables.label_values import Classes, read_labels
from qfraud.tables.labelled import read_labelled_table

ROWS = 60


def read(tmp_path, columns, **options):
    pd.DataFrame(columns).assign(label=np.arange(ROWS) % 2).to_csv(tmp_path / "t.csv")
    return read_labelled_table(tmp_path / "t.csv", "label", **options)


def test_ids_are_never_features_and_features_never_ids(tmp_path):
    random = np.random.default_rng(0)
    id_names = ("customerId", "tx_hash", "Account Number", "account", "from_address", "PolicyNumber", "ACCOUNT_ID")
    ids = {name: random.integers(10**6, size=ROWS) for name in id_names}
    ids |= {"counter": np.arange(ROWS) + 100, "postcode": [f"{code:04}" for code in random.integers(2000, size=ROWS)]}
    counts = ("paid", "account_age", "tx_per_account", "price_index", "balance_account", "unique_address", "is_valid")
    features = {name: random.integers(10**6, size=ROWS) for name in counts}
    features |= {"new_account": random.integers(2, size=ROWS), "days_open": random.permutation(ROWS)}
    features |= {"hour": [f"{hour % 24:02}" for hour in range(ROWS)], "wallet": random.random(ROWS)}
    assert read(tmp_path, ids | features).names == list(features)
    corrected = read(tmp_path, features | ids, keep=["counter"], ignore=["paid"])
    assert corrected.names == [*list(features)[1:], "counter"]


def kinds(table):
    return {feature.name: feature.holds for feature in table.rows.features}


def test_a_text_column_may_hold_zeros(tmp_path):
    table = read(tmp_path, {"amount": np.arange(ROWS) / 7, "token": ["0"] * 50 + list("abcde") * 2})
    assert kinds(table) == {"amount": "number", "token": "category"}


def test_a_date_saved_as_a_count_of_days_is_a_date(tmp_path):
    days = 45_000 + np.arange(ROWS) % 9
    table = read(tmp_path, {"open_date": days, "amount": days, "days_to_date": days - 45_000})
    assert kinds(table) == {"open_date": "date", "amount": "number", "days_to_date": "number"}
    assert table.rows.features[0].shown(table.X[0, 0]) == "2023-03-15"


def test_a_column_is_typed_from_all_its_rows(tmp_path):
    rows = "".join(f"{row % 2},{row % 9},\n" for row in range(30_000))
    (tmp_path / "t.csv").write_text(f"label,amount,late\n{rows}1,1,5\n")
    assert np.nansum(read_labelled_table(tmp_path / "t.csv", "label").X[:, 1]) == 5


def test_free_text_and_ids_are_left_out_and_listed(tmp_path):
    rows = np.arange(ROWS)
    columns = {
        "card": np.array(["visa", "amex", "maestro"])[rows % 3],
        "cars": np.array(["1", "2", "3 to 4", "more than 4"])[rows % 4],
        "ticket": [f"T-{row}" for row in rows],
        "payee": [f"0x{row // 2:040x}" for row in rows],
        "note": [f"called about the claim on day {row // 2}" for row in rows],
        "country": "Norway",
        "nothing": "?",
    }
    table = read(tmp_path, columns)
    assert kinds(table) == {"card": "category", "cars": "category"}
    assert table.notes == [
        "Left out id columns: ticket, payee.",
        "Left out row number columns: (no name).",
        "Left out free text columns: note.",
        "Left out constant columns: country.",
        "Left out empty columns: nothing.",
    ]
    assert kinds(read(tmp_path, columns, keep=["payee"]))["payee"] == "category"


@pytest.mark.parametrize(
    "counter",
    [
        np.arange(ROWS)[::-1],
        np.arange(ROWS) % 25,
        np.random.default_rng(0).permutation(ROWS) + 5000,
        np.sort(np.random.default_rng(0).permutation(2 * ROWS)[:ROWS]),
        np.arange(ROWS, dtype=float),
    ],
    ids=["downwards", "joined tables", "shuffled", "rows taken out", "floats"],
)
def test_a_row_number_is_no_feature_under_any_name(tmp_path, counter):
    assert read(tmp_path, {"pos": counter, "x": np.sin(np.arange(ROWS))}).names == ["x"]


def test_the_id_is_a_column_that_never_repeats(tmp_path):
    columns = {"Index": np.arange(ROWS), "country": "NO", "user_id": np.arange(ROWS) // 2, "x": np.arange(ROWS) / 7}
    assert read(tmp_path, columns | {"name": [f"n{row}" for row in range(ROWS)]}).id_column == "name"
    assert read(tmp_path, columns).id_column is None


@pytest.mark.parametrize(
    ("cells", "classes", "expected"),
    [
        (["1", "0", "unknown", None], {}, [1, 0, -1, -1]),
        (["1.0", "-1"], {}, [1, 0]),
        (["TRUE", "false"], {}, [1, 0]),
        (["Phishing", "non-phishing", "scam", "Unknown"], {}, [1, 0, 1, -1]),
        (["1", "2"], {"positive": 2}, [0, 1]),
        (["1", "2", "3"], {"positive": 1, "negative": 2}, [1, 0, -1]),
        (["1", "0", "-1"], {"negative": 0}, [1, 0, -1]),
        (["mixer", "exchange", "miner", "drainer"], {"positive": ["mixer", "drainer"]}, [1, 0, 0, 1]),
    ],
)
def test_labels(cells, classes, expected):
    assert read_labels(cells, Classes.of(**classes), "").values.tolist() == expected


@pytest.mark.parametrize(
    ("cells", "positive", "option"),
    [
        (["1", "2"], None, "--positive"),
        (["cat", "dog"], None, "--positive"),
        (["1", "0", "-1"], None, "--negative"),
        (["1", "2", "3"], "1", "--negative"),
        (["fraud", "legit", "maybe"], "fraud", "--negative"),
        (["phishing", "scam", "exchange"], "phishing", "--negative"),
    ],
)
def test_unclear_labels_need_an_answer(cells, positive, option):
    with pytest.raises(QfraudError, match=option):
        read_labels(cells, Classes.of(positive), "")
