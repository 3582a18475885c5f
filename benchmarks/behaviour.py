"""What the features of behaviour add to the seven, on the labelled accounts of ethereum-histories.

The features were chosen on one half of the accounts, so the other half's score is the one to quote. The two classes
come from different years, which makes the accounts first seen in one year the fair test.
"""

import os
from pathlib import Path

import duckdb
import pandas as pd
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split

from benchmarks.measuring import show
from qfraud import FraudDetector, account_features
from qfraud.core.names import ACCOUNT_FEATURES

FAIR_YEAR, FIRST_DAYS = 2017, 30


def reporting_half(labels):
    accounts = pd.read_csv(labels).sort_values("address")
    _, reporting = train_test_split(accounts, test_size=0.5, stratify=accounts["label"], random_state=0)
    return set(reporting["address"])


def first_seen_in(year, transactions):
    parties = duckdb.read_parquet(str(transactions)).select('unnest(["from", "to"]) AS account, timestamp')
    first = parties.aggregate("account, year(epoch_ms(1000 * min(timestamp))) AS first_year").df()
    return set(first.loc[first["first_year"] == year, "account"])


def labelled_accounts(transactions, labels, **options):
    table = account_features(transactions, labels=labels, accounts=labels, **options)
    return table.dropna(subset="label").set_index("account").drop(columns="history")


def out_of_fold(model, table):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    X, y = table.drop(columns="label"), table["label"].astype(int)
    return pd.Series(cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1], table.index)


def pr_auc(table, scores):
    return average_precision_score(table["label"].astype(int), scores[table.index])


def measured(model, table, reporting):
    half, scores = table[table.index.isin(reporting)], out_of_fold(model, table)
    return {
        "Reporting half": pr_auc(half, scores),
        "All rows": pr_auc(table, scores),
        "Within the reporting half": pr_auc(half, out_of_fold(model, half)),
    }


def compare(title, model, table, reporting, target):
    seven = measured(model, table[[*ACCOUNT_FEATURES, "label"]], reporting)
    every = measured(model, table, reporting)
    verdict = f"{target}: {'met' if every['Reporting half'] >= target else 'MISSED'}"
    show(
        f"PR-AUC, {title} ({len(table):,} accounts, {table['label'].sum():,} fraud)",
        [{"Features": "the seven"} | seven, {"Features": "with behaviour"} | every | {"Target": verdict}],
    )


def main(model=None):
    folder = Path(os.environ.get("QFRAUD_DATA_MIRROR", ""), "ethereum-histories")
    transactions, labels = folder / "transactions.parquet", folder / "labels.csv"
    if not transactions.exists():
        raise SystemExit("This benchmark needs ethereum-histories/ in QFRAUD_DATA_MIRROR.")
    model, reporting = FraudDetector(random_state=0) if model is None else model, reporting_half(labels)
    early = labelled_accounts(transactions, labels, first_days=FIRST_DAYS)
    early = early[early.index.isin(first_seen_in(FAIR_YEAR, transactions))]
    compare(f"first {FIRST_DAYS} days of accounts first seen in {FAIR_YEAR}", model, early, reporting, target=0.75)
    compare("whole histories", model, labelled_accounts(transactions, labels), reporting, target=0.98)
