import os
import signal
import subprocess
import sys
from ast import literal_eval
from collections import Counter
from contextlib import suppress

import duckdb
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from qfraud import QfraudError, VariationalClassifier, account_features
from qfraud.core.parallel import _client, run_tasks
from qfraud.datasets.synthetic import generate_network, write_labels, write_transactions
from qfraud.models.common.fitting import fit_and_score
from qfraud.tables.database import one
from qfraud.transactions import features
from qfraud.transactions.cluster import ClusterParts


@pytest.fixture
def cluster():
    """A scheduler and two worker processes on loopback. No nanny restarts a killed worker."""
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, processes=True) as scheduler:
        options = ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--host", "127.0.0.1"]
        start = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address, *options]
        workers = [subprocess.Popen(start, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            with Client(scheduler, set_as_default=False) as client:
                client.wait_for_workers(2, timeout=60)
                yield client, workers
            # qfraud keeps its own client, which would try to reconnect for the rest of the tests.
            _client(scheduler.scheduler_address).close()
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_commands_give_the_same_files_on_a_cluster(cluster, accounts, tmp_path, command, monkeypatch):
    client = cluster[0]
    # The local run is the reference, and needs no workers of its own.
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    accounts.sample(100, random_state=0).to_csv(tmp_path / "t.csv", index=False)
    train = ("train", "t.csv", "--label", "label", "--model", "lgbm+logistic", "--folds", 0)
    for name, options in {"local": (), "cluster": ("--scheduler", client.scheduler.address)}.items():
        command(*train, "-o", name, *options, cwd=tmp_path)
        command("score", name, "t.csv", "-o", f"{name}.csv", *options, cwd=tmp_path)
    pd.testing.assert_frame_equal(*(pd.read_csv(tmp_path / f"{name}.csv") for name in ("local", "cluster")))
    assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0


def test_a_sweep_survives_a_killed_worker(cluster, blobs, monkeypatch):
    (client, workers), (X, y) = cluster, blobs
    tasks = [(VariationalClassifier(), seed, X, y, X) for seed in range(16)]
    expected = run_tasks(fit_and_score, tasks, here=True)
    victim = workers[0].pid

    def fit_or_die(*task):
        if os.getpid() == victim:
            os.kill(victim, signal.SIGKILL)
        return fit_and_score(*task)

    monkeypatch.setenv("QFRAUD_SCHEDULER", client.scheduler.address)
    runs = run_tasks(fit_or_die, tasks)
    assert workers[0].wait(timeout=60) == -signal.SIGKILL
    np.testing.assert_array_equal([run.test for run in runs], [run.test for run in expected])


def test_a_failed_run_on_a_cluster_leaves_no_folder(cluster, tmp_path):
    client, _ = cluster
    (tmp_path / "in.csv").write_text("from,to,ether\na,b,many\n")
    with pytest.raises(QfraudError, match="many"):
        account_features(
            tmp_path / "in.csv", tmp_path / "new/parts", scheduler=client.scheduler.address, value="ether", unit="ether"
        )
    assert [path.name for path in tmp_path.iterdir() if path.name == "new" or path.name.startswith(".qfraud")] == []


@pytest.fixture
def most_held(monkeypatch):
    """The most rows that each table has had in any part, after any step."""
    most, deal = Counter(), ClusterParts.deal

    def deal_and_count(parts, step, shares):
        results = deal(parts, step, shares)
        for file in parts._files():
            with duckdb.connect(file, read_only=True) as part:
                for (table,) in part.execute("SELECT table_name FROM duckdb_tables()").fetchall():
                    most[table] = max(most[table], one(part, f"SELECT count(*) FROM {table}"))
        return results

    monkeypatch.setattr(ClusterParts, "deal", deal_and_count)
    return most


@pytest.mark.parametrize("name", ["all.csv", "all.parquet"])
def test_no_worker_ever_holds_the_whole_of_one_large_file(name, cluster, tmp_path, most_held):
    write_transactions(generate_network(2000, 8000, 0.2), tmp_path / name)
    account_features(tmp_path / name, tmp_path / "parts", scheduler=cluster[0].scheduler.address)
    table = pd.read_parquet(tmp_path / "parts").sort_values("account", ignore_index=True)
    pd.testing.assert_frame_equal(table, account_features(tmp_path / name), check_exact=True)
    # Of four parts, one has the busiest accounts. In the end a transfer is in the parts of both its accounts.
    assert 2000 <= most_held["listed"] < 3000 and max(most_held.values()) < 5000, most_held


def test_features_survive_a_killed_worker_and_feed_train_and_score(cluster, tmp_path, command, monkeypatch):
    (client, workers), network = cluster, generate_network(400, 3000, 0.2)
    monkeypatch.chdir(tmp_path)
    write_labels(network, "labels.csv")
    for name in ("in/first.parquet", "in/again.csv"):
        write_transactions(network, name)
    account_features("in", "local.parquet", labels="labels.csv")
    sum_up = features.sum_up

    def sum_up_or_die(database, **options):
        (held,) = database.execute(
            "SELECT part_number(), count(*), (SELECT count(*) FROM names) FROM ledger"
        ).fetchall()
        (tmp_path / f"held-{held[0]}").write_text(str(held[1:]))
        sum_up(database, **options)
        with suppress(FileExistsError):
            (tmp_path / "one has died").mkdir()
            os.kill(os.getpid(), signal.SIGKILL)

    monkeypatch.setattr(features, "sum_up", sum_up_or_die)
    summary = account_features("in", "parts", labels="labels.csv", scheduler=client.scheduler.address)
    assert {worker.poll() for worker in workers} == {None, -signal.SIGKILL} and summary.repeats == 3000
    table = pd.read_parquet("parts").sort_values("account", ignore_index=True)
    pd.testing.assert_frame_equal(table, pd.read_parquet("local.parquet"), check_exact=True)
    transfers, accounts = np.array([literal_eval(file.read_text()) for file in tmp_path.glob("held-*")]).T
    # A transfer is in the parts of its two accounts, and in no other.
    assert accounts.sum() == 400 and accounts.max() < 150 and transfers.sum() <= 2 * 3000 and transfers.max() < 2500

    command("train", "parts", "--label", "label", "--model", "logistic", "-o", "model", cwd=tmp_path)
    command("score", "model", "parts", "-o", "scores.csv", cwd=tmp_path)
    assert sorted(pd.read_csv("scores.csv")["account"]) == list(table["account"])
