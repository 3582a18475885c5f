"""Every stage on generated data of its usual size and of ten times that, on one core and under a memory cap.

Seeds, draws, epochs and grids are cut down on both sides, as they only repeat the work. It needs Linux.
"""

import multiprocessing
import os
import resource
import runpy
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
from dvc.repo import Repo
from ruamel.yaml import YAML

from benchmarks.measuring import Cost, peak_gigabytes, show
from benchmarks.stage_costs import scratch_pipeline
from scripts.demo import merged

MOST_BYTES = 12 * 10**9
# They are loaded once, so that the processor's seconds are those of the work.
LIBRARIES = "pandas duckdb sklearn.ensemble qiskit.circuit.library sympy lightgbm xgboost torch_geometric.nn"
# About what each study's real data has. The generator needs 1.5 transactions for each account.
USUAL_DATA = {
    "fetch": {"accounts": 20_000, "transactions": 90_000},
    "fetch_ethereum_graph": {"accounts": 87_000, "transactions": 130_000},
    "fetch_elliptic": {"accounts": 200_000, "transactions": 300_000},
    "fetch_fraud_tables": {"accounts": 10_000, "transactions": 45_000},
}
FEW_REPEATS = {
    "seeds": 1,
    "readings": {"draws": 2, "ansatz_draws": 1},
    "ansatz": {"sweep": {"circuits": [1, 9, 15], "layers": [1]}, "control": {"evaluations_per_weight": 2, "seeds": 1}},
    "scaling": {"sizes": [320, 1000], "repeats": 1},
    "ethereum": {"source": "synthetic", "split": {"fresh_draws": 2}},
    "ethereum_graph": {"source": "synthetic", "schedule": {"epochs": 5}, "skyline": {"schedule": {"epochs": 5}}},
    "elliptic": {
        "source": "synthetic",
        "reading_seeds": 1,
        "schedule": {"epochs": 5},
        "rf": {"n_estimators": [2], "min_samples_leaf": [5]},
        "xgboost": {"n_estimators": [5], "max_depth": [6], "learning_rate": [0.3]},
        "qboost": {"n_estimators": [3], "regularization": [0]},
        "detector": {"trees": {"extra_trees": {"n_estimators": [2]}, "lgbm": {"n_estimators": [5]}}},
    },
    "fraud_tables": {"source": "synthetic", "trials": 1, "draws": 2},
    "hardware": {"ibm": {"backends": ["fake_belem"]}},
}


def sizes(scale):
    train, test = {"fraud": 160 * scale, "others": 160 * scale}, {"fraud": 1000 * scale, "others": 10_000 * scale}
    return {
        "ethereum": {"split": {"train": train, "test": test}},
        "ethereum_graph": {"split": {"train": train}},
        "hardware": {"rows": 300 * scale},
        "fraud_tables": {"train_rows": [320 * scale]},
    }


def run_stage(folder, command):
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    sys.argv = ["runner", *command.split()[3:]]
    with chdir(folder):
        runpy.run_module("stages.runner", run_name="__main__")
    return Cost(time.process_time(), peak_gigabytes())


def set_data(folder, data):
    yaml, path = YAML(typ="safe"), folder / "params.yaml"
    yaml.dump(merged(yaml.load(path), {"synthetic": data}), path)


def stage_costs(folder, scale):
    """Each stage's name and cost, in the pipeline's order."""
    scratch_pipeline(folder, merged(FEW_REPEATS, sizes(scale)))
    with Repo(str(folder)) as repo:
        commands = {stage.name: stage.cmd for stage in nx.dfs_postorder_nodes(repo.index.graph)}
    os.environ |= {"LOKY_MAX_CPU_COUNT": "1", "OMP_NUM_THREADS": "1"}
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload([*LIBRARIES.split(), "dvc.repo"])
    with ProcessPoolExecutor(1, forks, max_tasks_per_child=1) as processes:
        for name, command in commands.items():
            if name in USUAL_DATA:
                set_data(folder, {key: count * scale for key, count in USUAL_DATA[name].items()})
            yield name, processes.submit(run_stage, folder, command).result()


def main():
    with TemporaryDirectory() as usual_folder, TemporaryDirectory() as large_folder:
        usual, large = dict(stage_costs(Path(usual_folder), 1)), dict(stage_costs(Path(large_folder), 10))
    rows = [
        {"Stage": name, "Seconds": usual[name].seconds, "Ten times": cost.seconds}
        | {"Growth": cost.seconds / usual[name].seconds, "Peak GB": cost.gigabytes}
        for name, cost in large.items()
    ]
    show("Each stage at ten times its size", rows)
