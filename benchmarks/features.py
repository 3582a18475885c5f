"""Account features at Ray's size, from generated transactions, beside Polars."""

from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pandas as pd

from benchmarks.measuring import at_least, at_most, in_new_process, show
from qfraud import account_features
from qfraud.datasets.synthetic import generate_network, write_transactions

RAY_SIZE = {"accounts": 3_000_000, "transactions": 13_500_000, "fraud_share": 1 / 2550}


def with_qfraud(path, output):
    account_features(path, output, seven=True)


def with_behaviour(path, output):
    account_features(path, output)


def with_polars(path, output):
    from benchmarks import features_peer

    features_peer.with_polars(path, output)


def only_addresses(path, output):
    """The output's first column alone, with no feature and no check."""
    addresses = f"SELECT DISTINCT unnest([lower(from_address), lower(to_address)]) AS account FROM '{path}'"
    duckdb.execute(f"COPY ({addresses} ORDER BY account) TO '{output}'")


def write_timed(network, path):
    """The transactions, spread over three years, with call data on a quarter of them."""
    bare = Path(path).with_name("bare.parquet")
    write_transactions(network, bare)
    duckdb.read_parquet(str(bare)).select(
        "*, (1500000000 + hash(nonce) % 100000000)::BIGINT AS block_timestamp, "
        "CASE WHEN nonce % 4 = 0 THEN '0xd0e30db0' ELSE '0x' END AS input"
    ).write_parquet(str(path))


def main():
    table = []
    with TemporaryDirectory() as folder:
        ours, theirs = f"{folder}/ours.parquet", f"{folder}/theirs.parquet"
        write_timed(generate_network(**RAY_SIZE), f"{folder}/in.parquet")
        duckdb.read_parquet(f"{folder}/in.parquet").write_csv(f"{folder}/in.csv")
        for kind in ("csv", "parquet"):
            source = f"{folder}/in.{kind}"
            seconds, peak = in_new_process(with_qfraud, source, ours)
            peer_seconds, peer_peak = in_new_process(with_polars, source, theirs)
            expected = pd.read_parquet(theirs).set_index("account")
            pd.testing.assert_frame_equal(
                pd.read_parquet(ours).set_index("account")[expected.columns], expected, check_dtype=False, rtol=1e-9
            )
            ratio = peer_seconds / seconds
            least_seconds, _ = in_new_process(only_addresses, source, f"{folder}/addresses.parquet")
            table.append(
                {"Input": kind, "Seconds": seconds, "Peak GB": peak, "Polars": peer_seconds, "Its peak": peer_peak}
                | {"Ratio": ratio, "Target": at_least(ratio, 2.5), "DuckDB, addresses alone": least_seconds}
            )
        show("The seven features", table)
        longer, peak = in_new_process(with_behaviour, source, ours)
    costs = {"Seconds": longer, "Peak GB": peak, "Over the seven": longer / seconds}
    show("With behaviour, from Parquet", [costs | {"Target": at_most(longer / seconds, 3)}])
