"""The printed scores are what new rows would get."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.neighbors import KNeighborsClassifier

from qfraud import FraudDetector, QfraudError
from qfraud.evaluation.ranking import queue_metrics
from qfraud.tables.labelled import read_labelled_table
from qfraud.workflows.leaks import find_leaks
from qfraud.workflows.partitions import later_rows
from qfraud.workflows.validation import cross_validate, fit_and_validate

ROWS = 600
NEAREST = FraudDetector(candidates={"nearest": KNeighborsClassifier(1)}, cv=2)


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    """Starting them would take longer than the work."""
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")


@pytest.fixture
def read(tmp_path):
    def read_columns(columns, **options):
        pd.DataFrame(columns).to_csv(tmp_path / "t.csv", index=False)
        return read_labelled_table(tmp_path / "t.csv", "label", **options)

    return read_columns


def pr_auc(table):
    return cross_validate({"nearest": NEAREST}, table, 3, 0)["nearest"].metrics()["pr_auc"].value


def test_remembering_rows_or_their_copies_earns_nothing(read):
    rows = pd.DataFrame({"x": np.random.default_rng(0).normal(size=200), "label": np.arange(200) % 2})
    assert pr_auc(read(pd.concat([rows] * 2))) < 0.62


def test_remembering_a_group_earns_nothing(read):
    random, customer = np.random.default_rng(0), np.arange(ROWS) // 4
    x = random.normal(size=ROWS)[customer] + random.normal(size=ROWS) * 1e-6
    columns = {"who": [f"c{number}" for number in customer], "x": x, "label": customer % 2}
    assert pr_auc(read(columns, ignore=["who"])) > 0.9
    grouped = read(columns, group="who")
    assert grouped.names == ["x"] and pr_auc(grouped) < 0.65


def test_choosing_among_many_useless_members_earns_nothing(read):
    """The members' held-out scores serve both to blend them and to test the blend."""
    random, gains = np.random.default_rng(0), []
    members = {f"nearest {count}": KNeighborsClassifier(count) for count in (1, 2, 3, 5, 8, 13)}
    for _ in range(8):
        table = read({"x": random.normal(size=200), "z": random.normal(size=200), "label": np.arange(200) % 2})
        tested = cross_validate({"blend": FraudDetector(candidates=members)}, table, 5, 0)["blend"]
        gains.append(roc_auc_score(tested.is_fraud, tested.log_odds) - 0.5)
    assert np.mean(gains) < 0.01


def test_rows_beyond_the_sample_are_tested_by_members_that_never_saw_their_group(read):
    random, customer = np.random.default_rng(0), np.arange(ROWS) // 4
    x = random.normal(size=ROWS)[customer] + random.normal(size=ROWS) * 1e-6
    table = read({"who": [f"c{number}" for number in customer], "x": x, "label": customer % 2}, group="who")
    model = clone(NEAREST).set_params(max_rows=200)
    tested = cross_validate({"nearest": model}, table, 3, 0)["nearest"]
    assert len(tested.log_odds) == ROWS and np.isfinite(tested.log_odds).all()
    assert tested.metrics()["pr_auc"].value < 0.62


@pytest.mark.parametrize("folds", [None, 3])
def test_validating_leaves_the_model_as_it_would_be(read, folds):
    random = np.random.default_rng(0)
    x = random.normal(size=ROWS)
    table = read({"x": x, "label": x + random.normal(size=ROWS) > 1})
    plain = FraudDetector(random_state=0, candidates={"line": LogisticRegression()}, max_rows=300)
    validated = clone(plain)
    assert fit_and_validate(plain, table, 0, 0) is None
    assert fit_and_validate(validated, table, folds, 0).method == f"{folds or 5} folds"
    np.testing.assert_array_equal(validated.decision_function(table.rows), plain.decision_function(table.rows))


def periods(table):
    return later_rows(table, table.times, 4)


def test_only_later_rows_are_tested(read):
    random = np.random.default_rng(0)
    day, customer = random.integers(60, size=ROWS), random.integers(400, size=ROWS)
    when = (pd.Timestamp("2024-01-01") + pd.to_timedelta(day, "D")).strftime("%d/%m/%Y")
    columns = {"when": when, "who": customer, "x": random.random(ROWS), "label": np.arange(ROWS) % 2}
    table = read(columns, time="when", group="who")
    folds = periods(table)
    assert table.names == ["x"] and len(folds) == 4
    for fold in folds:
        assert day[fold.train].max() < day[fold.test].min() and not set(customer[fold.train]) & set(customer[fold.test])
    for fold in periods(read(columns, time="when")):
        assert day[fold.train].max() < day[fold.test].min()
    with pytest.raises(QfraudError, match="later ones of both"):
        periods(read(columns | {"label": day < 20}, time="when"))
    with pytest.raises(QfraudError, match="must hold dates or numbers"):
        read(columns | {"when": ["early", "late"] * (ROWS // 2)}, time="when")


@given(st.integers(0, 1000))
def test_ranking_metrics_equal_plain_counting(seed):
    random = np.random.default_rng(seed)
    is_fraud, score = np.arange(250) % 5 == 0, random.normal(size=250)
    score += is_fraud * random.random()
    metrics, order = queue_metrics(is_fraud, score, score > 0, np.arange(250)), np.argsort(-score)
    assert metrics["precision_top_100"].value == pytest.approx(is_fraud[order[:100]].mean())
    assert metrics["precision_top_1_percent"].value == pytest.approx(is_fraud[order[:3]].mean())
    tied = queue_metrics(is_fraud, score.round(), score > 0, np.arange(250))
    assert tied["pr_auc"].value == pytest.approx(average_precision_score(is_fraud, score.round()))


def test_the_interval_is_as_wide_as_new_samples_scatter():
    random, is_fraud = np.random.default_rng(0), np.arange(ROWS) % 4 == 0
    samples = random.normal(size=(200, ROWS)) + is_fraud
    scatter = np.ptp(np.quantile([average_precision_score(is_fraud, score) for score in samples], [0.025, 0.975]))
    # Copies add no knowledge, and so must not narrow it.
    copied = queue_metrics(is_fraud.repeat(5), samples[0].repeat(5), samples[0].repeat(5) > 0, np.arange(5 * ROWS) // 5)
    assert np.ptp(copied["pr_auc"].interval) == pytest.approx(scatter, rel=0.35)


@pytest.mark.parametrize(
    "setting", [{"precision": 0.5}, {"precision": 0.85}, {"flag_share": 0.01}, {"flag_share": 0.2}]
)
def test_thresholds_keep_their_word_on_new_rows(setting):
    random = np.random.default_rng(0)
    y, new_y = random.random(6000) < 0.3, random.random(200_000) < 0.05
    X, new = (random.normal(size=(len(labels), 1)) + 2.5 * labels[:, None] for labels in (y, new_y))
    flagged = FraudDetector(0.05, 0, candidates={"linear": LogisticRegression()}, **setting).fit(X, y).predict(new)
    measured = {"precision": new_y[flagged].mean(), "flag_share": flagged.mean()}
    assert {name: measured[name] for name in setting} == pytest.approx(setting, rel=0.1)


def test_a_precision_out_of_reach_flags_nothing():
    X, y = np.random.default_rng(0).normal(size=(ROWS, 1)), np.arange(ROWS) % 10 == 0
    assert not FraudDetector(precision=0.9, candidates={"linear": LogisticRegression()}).fit(X, y).predict(X).any()


def test_leaks_are_named_and_good_features_are_not(read):
    random = np.random.default_rng(0)
    label = np.arange(ROWS) >= 0.75 * ROWS
    is_marked = label & (random.random(ROWS) < 0.4)
    columns = {
        "good": random.normal(size=ROWS) + 1.8 * label,
        "shop": random.integers(150, size=ROWS).astype(str).astype(object) + " shop",
        "refund": random.random(ROWS) + 0.9 * label,
        "middle": np.where(
            label, random.uniform(-1, 1, ROWS), random.uniform(1, 2, ROWS) * random.choice([-1, 1], ROWS)
        ),
        "closed": np.where(is_marked, np.nan, random.random(ROWS)),
        "desk": np.where(is_marked, "legal", random.choice(["north", "south"], ROWS)),
        "case": np.arange(ROWS),
    }
    leaks = " ".join(find_leaks(read(columns | {"label": label}), 0))
    assert "'refund', 'middle' may give the label away by its values" in leaks
    assert "'closed' may give the label away by being empty" in leaks
    assert "'desk' may give the label away by the value \"legal\"" in leaks
    assert "'case' may give the label away by row order" in leaks
    assert "good" not in leaks and "shop" not in leaks
    assert find_leaks(read(columns | {"label": random.permutation(label)}), 0) == []


@pytest.mark.parametrize(
    ("name", "label", "named"),
    [
        ("address_data_k", "FLAG", ["by being empty: 829", "'ERC20 most sent token type'", "by row order"]),
        ("fraud_oracle", "FraudFound_P", ["'PolicyNumber' may give the label away by row order"]),
        ("insurance_claims", "fraud_reported", []),
        ("creditcard_small", "Class", []),
        ("ponzi", "target", []),
    ],
)
def test_the_leaks_of_real_tables(real, name, label, named):
    leaks = " ".join(find_leaks(read_labelled_table(real(f"fraud-tables/{name}.csv"), label), 0))
    assert all(words in leaks for words in named) and bool(leaks) == bool(named)
