"""Account features at Ray's size, from generated transactions, beside a plain pandas groupby."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import pandas as pd

from benchmarks.measuring import against, in_new_process, show
from qfraud import account_features
from qfraud.datasets.synthetic import generate_network, write_transactions

RAY_SIZE = {"accounts": 3_000_000, "transactions": 13_500_000, "fraud_share": 1 / 2550}
MOST_SLOWDOWN = 3


def with_qfraud(path, output):
    account_features(path, output, seven=True)


def with_behaviour(path, output):
    account_features(path, output)


def with_pandas(path, output):
    columns = ["hash", "from_address", "to_address", "value"]
    if path.endswith(".csv"):
        rows = pd.read_csv(path, usecols=columns, dtype={"value": float})
    else:
        rows = pd.read_parquet(path, columns=columns, dtype_backend="pyarrow")
    rows = rows.drop_duplicates("hash")
    sender, receiver, ether = (
        rows.from_address.str.lower(),
        rows.to_address.str.lower(),
        rows.value.astype(float) / 1e18,
    )
    into = ether.groupby(receiver).agg(in_degree="size", in_strength="sum")
    out = ether.groupby(sender).agg(out_degree="size", out_strength="sum")
    own, other = (pd.concat(ends, ignore_index=True) for ends in ([sender, receiver], [receiver, sender]))
    table = pd.concat([into, out, other.groupby(own).nunique().rename("neighbors")], axis=1).fillna(0)
    table = table.assign(degree=table.in_degree + table.out_degree, strength=table.in_strength + table.out_strength)
    table.sort_index().to_parquet(output)


def behaviour_beside_seven(network):
    """On the same transactions, spread over three years, with call data on a quarter of them."""
    with TemporaryDirectory() as folder:
        bare, source, output = (str(Path(folder, f"{name}.parquet")) for name in ("bare", "in", "out"))
        write_transactions(network, bare)
        duckdb.read_parquet(bare).select(
            "*, (1500000000 + hash(nonce) % 100000000)::BIGINT AS block_timestamp, "
            "CASE WHEN nonce % 4 = 0 THEN '0xd0e30db0' ELSE '0x' END AS input"
        ).write_parquet(source)
        seven_seconds, seven_peak = in_new_process(with_qfraud, source, output)
        seconds, peak = in_new_process(with_behaviour, source, output)
    ratio = seconds / seven_seconds
    verdict = f"at most {MOST_SLOWDOWN}x: {'met' if ratio <= MOST_SLOWDOWN else 'MISSED'}"
    return [
        {"Features": "the seven", "Seconds": seven_seconds, "Peak GB": seven_peak},
        {"Features": "with behaviour", "Seconds": seconds, "Peak GB": peak, "Ratio": ratio, "Target": verdict},
    ]


def main():
    network = generate_network(**RAY_SIZE)
    for kind in ("csv", "parquet"):
        with TemporaryDirectory() as folder:
            source, ours, theirs = (
                str(Path(folder, name)) for name in (f"in.{kind}", "ours.parquet", "theirs.parquet")
            )
            write_transactions(network, source)
            runs = [
                (in_new_process(with_qfraud, source, ours), in_new_process(with_pandas, source, theirs))
                for _ in range(2)
            ]
            expected = pd.read_parquet(theirs)
            np.testing.assert_allclose(pd.read_parquet(ours)[expected.columns], expected.to_numpy(float), rtol=1e-9)
        seconds = [median(run[side][0] for run in runs) for side in (0, 1)]
        rows = against(seconds[0], {"pandas groupby": seconds[1]}, {"pandas groupby": 5})
        show(
            f"Features from {kind}",
            [row | {"Peak GB": max(run[side][1] for run in runs)} for side, row in enumerate(rows)],
        )
    show("Features of behaviour, from parquet", behaviour_beside_seven(network))
