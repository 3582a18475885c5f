"""`compare`, `train` and `score` as users call them, with start-up, beside an earlier release.

That release needs skops. Its `compare` alone takes many minutes.
"""

import re
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks import earlier
from benchmarks.measuring import at_least, at_most, race, run_command, show
from qfraud import account_features
from qfraud.datasets.synthetic import generate_network, write_labels, write_transactions
from qfraud.models.catalogue import MODEL_NAMES
from qfraud.models.common.spec import spec_of

# Those that the earlier release has too.
MODELS = ["detector", *(name for name in MODEL_NAMES if name != "projected_qsvm")]
CHOSEN = " ".join(f"--model {name}" for name in MODELS)
SCORED_ROWS = 10_000_000
# The earlier release scores this many, and its time beyond start-up is scaled.
EARLIER_SCORED_ROWS = 500_000


def write_table(folder, accounts):
    network = generate_network(accounts, int(4.5 * accounts), 0.04, seed=15)
    write_transactions(network, folder / "transactions.parquet")
    write_labels(network, folder / "labels.csv")
    table = account_features(folder / "transactions.parquet", labels=folder / "labels.csv", seven=True)
    table.drop(columns="history").to_csv(folder / f"{accounts}.csv", index=False)


def write_to_score(folder, rows):
    """Copies of 100,000 accounts, each with ids and amounts of its own, so that no row repeats."""
    stretched = ", ".join(
        f"{name} * (1 + range / 1e3) AS {name}" for name in ("in_strength", "out_strength", "strength")
    )
    duckdb.execute(f"""
        COPY (
            SELECT * EXCLUDE (range, label) REPLACE ('0x' || sha1(account || range) AS account, {stretched})
            FROM '{folder / "100000.csv"}', range({-(-rows // 100_000)}) LIMIT {rows})
        TO '{folder / f"score-{rows}.csv"}'""")


def ours(folder, line):
    return run_command([sys.executable, "-m", "qfraud", *line.split()], cwd=folder)


def theirs(folder, line):
    return run_command([sys.executable, "-m", "qfraud", *line.split()], cwd=folder, env=earlier.environment())


def row(job, own, peer_seconds, target):
    ratio = peer_seconds / own.seconds
    seconds = {"Seconds": own.seconds, "Peak GB": own.gigabytes, earlier.RELEASE: peer_seconds}
    return {"Job": job, **seconds, "Ratio": ratio, "Target": at_least(ratio, target)}


def pr_aucs(report):
    """By title, from the first table of either release's report."""
    lines = [line for line in report.read_text().splitlines() if line.startswith("|")]
    header, _, *rows = ([cell.strip() for cell in line.split("|")] for line in lines[: 2 + len(MODELS)])
    return {cells[1].lower(): float(re.match(r"[\d.]+", cells[header.index("PR-AUC")])[0]) for cells in rows}


def compare(folder, sizes=(4000, 10_000)):
    rows = []
    titles = {"detector": "frauddetector"} | {name: spec_of(name).title.lower() for name in MODELS[1:]}
    for size in sizes:
        line = f"compare {size}.csv --label label {CHOSEN} -o"
        own, peer = ours(folder, f"{line} ours"), theirs(folder, f"{line} theirs")
        rows.append(row(f"compare, {size:,} rows", own, peer.seconds, 4))
        now, then = (pr_aucs(folder / side / "report.md") for side in ("ours", "theirs"))
        scores = [{"Model": n, "Now": now[t], earlier.RELEASE: then.get(t, then.get(n))} for n, t in titles.items()]
        show(f"PR-AUC on {size:,} rows", scores)
    show("compare", rows)


def compare_ten_times(folder):
    usual, large = (ours(folder, f"compare {size}.csv --label label {CHOSEN} -o ours") for size in (10_000, 100_000))
    growth = large.seconds / usual.seconds
    costs = {"Seconds": large.seconds, "Peak GB": large.gigabytes}
    show("compare, 100,000 rows", [costs | {"Over 10,000 rows": growth, "Target": at_most(growth, 5)}])


def train(folder, sizes=(10_000, 100_000)):
    rows = []
    for size in sizes:
        line = f"train {size}.csv --label label -o"
        own, peer = ours(folder, f"{line} ours-{size}"), theirs(folder, f"{line} theirs-{size}")
        rows.append(row(f"train, {size:,} rows", own, peer.seconds, 3))
    show("train", rows)


def score(folder):
    """With the models that `train` made of 10,000 rows, and for start-up also one of 4,000, which has a QSVM."""
    for rows in (200, EARLIER_SCORED_ROWS, SCORED_ROWS):
        write_to_score(folder, rows)
    ours(folder, "train 4000.csv --label label --folds 0 -o ours-4000")
    models = ("ours-4000", "ours-10000")
    jobs = {model: partial(ours, folder, f"score {model} score-200.csv -o out.csv") for model in models}
    times = race(jobs | {"imports": partial(run_command, [sys.executable, "-c", "import lightgbm, duckdb"])}, 7)
    shares = {model: times[model] / times["imports"] for model in models}
    show(
        f"score, 200 rows, where the imports take {times['imports']:.2g} s",
        [{"Model": m, "Seconds": times[m], "Over imports": s, "Target": at_most(s, 1.3)} for m, s in shares.items()],
    )
    start, some = (
        theirs(folder, f"score theirs-10000 score-{rows}.csv -o out.csv") for rows in (200, EARLIER_SCORED_ROWS)
    )
    rows = []
    for size in (EARLIER_SCORED_ROWS, SCORED_ROWS):
        scaled = start.seconds + (some.seconds - start.seconds) * size / EARLIER_SCORED_ROWS
        rows.append(
            row(f"score, {size:,} rows", ours(folder, f"score ours-10000 score-{size}.csv -o out.csv"), scaled, 5)
        )
    show("score", rows)


def main():
    with TemporaryDirectory() as name:
        for accounts in (4000, 10_000, 100_000):
            write_table(Path(name), accounts)
        for job in (train, score, compare, compare_ten_times):
            job(Path(name))
