"""FraudDetector beside AutoGluon, CatBoost and LightGBM, on repeated splits of six public fraud tables.

AutoGluon pins other versions of our libraries, so the peers run in the Python that $PEERS_PYTHON names.
"""

import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score
from sklearn.model_selection import train_test_split

from benchmarks.measuring import show, timed
from qfraud import FraudDetector

# A small table tests so few rows that its score needs more splits, and they are quick.
SPLITS, SMALL_TABLE_SPLITS, SMALL_TABLE = 2, 5, 2000
TEST_SHARE = 0.3
OURS, ANCHOR = "qfraud", "AutoGluon"
PEERS = (ANCHOR, "CatBoost", "LightGBM")
MOST_BEHIND, LEAST_SPEED = 0.01, 5


def labelled(table, label, fraud, without=()):
    return table.drop(columns=[label, *without]).assign(is_fraud=(table[label] == fraud).astype(int))


def fraud_tables(folder):
    """Each with its label in `is_fraud`. Every model gets the same columns, without the ids and the known leaks."""
    addresses = pd.read_csv(folder / "address_data_k.csv").rename(columns=str.strip)
    has_transfers = addresses["Sent tnx"] + addresses["Received Tnx"] > 0
    addresses = addresses[has_transfers & addresses["Total ERC20 tnxs"].notna()].drop_duplicates("Address")
    token_names = ["ERC20 most sent token type", "ERC20_most_rec_token_type"]
    claims = pd.read_csv(
        folder / "insurance_claims.csv", na_values="?", parse_dates=["policy_bind_date", "incident_date"]
    )
    return {
        "address_data_k": labelled(addresses, "FLAG", 1, ["Unnamed: 0", "Index", "Address", *token_names]),
        "ponzi": labelled(pd.read_csv(folder / "ponzi.csv"), "target", 1, ["address"]),
        "fraud_oracle": labelled(
            pd.read_csv(folder / "fraud_oracle.csv", sep=";"), "FraudFound_P", 1, ["PolicyNumber"]
        ),
        "insurance_claims": labelled(claims, "fraud_reported", "Y", ["policy_number", "incident_location"]),
        "creditcard_small": labelled(pd.read_csv(folder / "creditcard_small.csv"), "Class", 1),
        "german": labelled(pd.read_csv(folder / "german.csv", header=None), 20, 2),
    }


def one_split(table, seed, peers):
    """Each model's PR-AUC, and its seconds to fit and score."""
    # LightGBM refuses some signs in a name.
    table = table.rename(columns={name: f"column_{place}" for place, name in enumerate(table) if name != "is_fraud"})
    train, test = train_test_split(table, test_size=TEST_SHARE, random_state=seed, stratify=table["is_fraud"])
    X, y, unseen = train.drop(columns="is_fraud"), train["is_fraud"], test.drop(columns="is_fraud")
    seconds, scores = timed(lambda: FraudDetector(random_state=seed).fit(X, y).predict_proba(unseen)[:, 1])
    results = {OURS: {"seconds": seconds, "scores": scores}}
    with TemporaryDirectory() as folder:
        train.to_parquet(Path(folder, "train.parquet"), index=False)
        unseen.to_parquet(Path(folder, "test.parquet"), index=False)
        print(folder, file=peers.stdin, flush=True)
        results |= json.loads(peers.stdout.readline())
    return [
        {"model": name, "pr_auc": average_precision_score(test["is_fraud"], own["scores"]), "seconds": own["seconds"]}
        for name, own in results.items()
    ]


def measure(tables):
    command = [os.environ["PEERS_PYTHON"], Path(__file__).with_name("detector_peers.py")]
    rows = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peers:
        # Neither side is timed while it loads its libraries.
        one_split(next(iter(tables.values())).sample(200, random_state=0), 0, peers)
        for name, table in tables.items():
            for seed in range(SMALL_TABLE_SPLITS if len(table) < SMALL_TABLE else SPLITS):
                rows += [row | {"table": name, "seed": seed} for row in one_split(table, seed, peers)]
                print(
                    name,
                    seed,
                    *(f"{r['model']} {r['pr_auc']:.3f} {r['seconds']:.1f} s;" for r in rows[-4:]),
                    flush=True,
                )
    return pd.DataFrame(rows)


def report(results):
    scores = results.pivot(index=["table", "seed"], columns="model", values="pr_auc")[[OURS, *PEERS]]
    seconds = results.pivot_table(index="table", columns="model", values="seconds")[[OURS, *PEERS]]
    lead = (scores[OURS] - scores[ANCHOR]).groupby("table")
    means = scores.groupby("table").mean().assign(Lead=lead.mean(), **{"Its standard error": lead.sem()})
    means.loc["mean"] = means.mean()
    means.loc["mean", "Its standard error"] = np.sqrt((lead.sem() ** 2).sum()) / lead.ngroups
    speed = seconds[ANCHOR] / seconds[OURS]
    show("PR-AUC", means.round(3).reset_index().to_dict("records"))
    show("Seconds to fit and score", seconds.assign(Ratio=speed).reset_index().to_dict("records"))
    targets = {
        f"Ahead of {ANCHOR} on the mean": lead.mean().mean() > 0,
        f"Never more than {MOST_BEHIND} behind": lead.mean().min() >= -MOST_BEHIND,
        f"At least {LEAST_SPEED}x as fast on each table": speed.min() >= LEAST_SPEED,
    }
    show("Targets", [{"Target": target, "Result": "met" if is_met else "MISSED"} for target, is_met in targets.items()])


def main():
    report(measure(fraud_tables(Path(os.environ["QFRAUD_DATA_MIRROR"], "fraud-tables"))))
