"""Account features on two Dask workers of this machine: what a row costs in seconds and in bytes on the shared disk."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from distributed import Client, LocalCluster

from benchmarks.features import RAY_SIZE, write_timed
from benchmarks.measuring import run_command, show
from qfraud.datasets.synthetic import generate_network

# A quarter of Ray's size.
SHARE, WORKERS = 4, 2


def bytes_in(folder):
    return int(subprocess.run(["du", "-sb", folder], capture_output=True, text=True).stdout.split()[0])


def core_seconds(cluster):
    with Client(cluster) as client:
        return sum(client.run(time.process_time).values())


def main():
    rows = RAY_SIZE["transactions"] // SHARE
    network = generate_network(RAY_SIZE["accounts"] // SHARE, rows, RAY_SIZE["fraud_share"])
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with TemporaryDirectory() as name, LocalCluster(n_workers=WORKERS, **options) as cluster:
        folder, table = Path(name), []
        source = folder / "in.parquet"
        write_timed(network, source)
        (folder / "out").mkdir()
        for features, option in {"the seven": ["--seven"], "with behaviour": []}.items():
            line, sizes = [sys.executable, "-m", "qfraud", "features", source.name, *option, "-o"], []
            local = run_command([*line, "local.parquet"], cwd=folder)
            before = core_seconds(cluster)
            on_cluster = run_command(
                [*line, f"out/{features}", "--scheduler", cluster.scheduler_address],
                cwd=folder,
                meanwhile=lambda sizes=sizes: sizes.append(bytes_in(folder / "out")),
            )
            worked = core_seconds(cluster) - before
            parts = pd.read_parquet(folder / "out" / features).sort_values("account", ignore_index=True)
            pd.testing.assert_frame_equal(parts, pd.read_parquet(folder / "local.parquet"), check_exact=True)
            table.append(
                {"Features": features, "One machine (s)": local.seconds, "Cluster (s)": on_cluster.seconds}
                | {"Core seconds for a million rows": worked / rows * 1e6}
                | {
                    "Input bytes a row": source.stat().st_size / rows,
                    "Disk bytes a row": (max(sizes) - sizes[0]) / rows,
                }
            )
    show(f"{rows:,} transactions on {WORKERS} workers", table)
