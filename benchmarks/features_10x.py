"""Account features at ten times Ray's size, within the default memory limit. Needs about 30 GB of disk."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks.features import RAY_SIZE, with_qfraud
from benchmarks.measuring import in_new_process, show
from qfraud.datasets.synthetic import generate_network, write_transactions


def main():
    network, accounts, transactions = (generate_network(**RAY_SIZE), RAY_SIZE["accounts"], RAY_SIZE["transactions"])
    with TemporaryDirectory() as folder:
        for part in range(10):
            shifted = replace(
                network, sender=network.sender + part * accounts, receiver=network.receiver + part * accounts
            )
            write_transactions(shifted, Path(folder, "in", f"{part}.parquet"), first_id=part * transactions)
        seconds, peak = in_new_process(with_qfraud, f"{folder}/in", f"{folder}/out.parquet")
        totals = duckdb.read_parquet(f"{folder}/out.parquet").aggregate("count(*), sum(in_degree)").fetchone()
    assert totals == (10 * accounts, 10 * transactions)
    show(
        "Features at ten times the size",
        [{"Accounts": totals[0], "Transactions": totals[1], "Seconds": seconds, "Peak GB": peak}],
    )
