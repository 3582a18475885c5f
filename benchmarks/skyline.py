"""The skyline stages on a generated graph of Ray's size and imbalance."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.features import RAY_SIZE
from benchmarks.measuring import show
from benchmarks.stage_costs import repro, scratch_pipeline

STAGES = ("fetch_ethereum_graph", "features_ethereum_graph", "split_ethereum_graph", "skyline_lgbm", "skyline_gcn")


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        scratch_pipeline(folder, {"ethereum_graph": {"source": "synthetic"}, "synthetic": RAY_SIZE | {"steps": 1}})
        show("The skyline at Ray's size", [repro(folder, stage) for stage in STAGES])
        metrics = {path.stem: json.loads(path.read_text()) for path in folder.glob("reports/*/metrics/skyline_*")}
    kept = ("f1", "pr_auc", "best_epoch", "estimators")
    show(
        "On that generated graph", [{"Model": name} | {key: m.get(key) for key in kept} for name, m in metrics.items()]
    )
