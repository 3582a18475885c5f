"""From a study's raw files to its features and labels."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from qfraud.core.datasets import UNKNOWN, Dataset
from qfraud.core.errors import QfraudError, check_count
from qfraud.data.elliptic import read_elliptic, read_elliptic_graph
from qfraud.data.ethereum import read_account_graph, read_ray_arrays
from qfraud.data.labelled_table import read_labelled_table
from qfraud.transactions.inputs import input_files
from stages.runner.params import param
from stages.runner.study import Study, save_arrays


def main(name: str) -> None:
    study, source = Study(name), param(f"{name}.source")
    data = READERS[name](study.data / "raw", source)
    arrays = {key: value for key, value in vars(data).items() if key != "labels"}
    save_arrays(study.data / "features.npz", arrays | {"source": source})
    np.save(study.data / "labels.npy", data.labels)
    metrics: dict[str, Any] = {"rows": len(data.X), "columns": len(data.names)}
    if data.edges is not None:
        metrics["edges"] = data.edges.shape[1]
    for label, group in {1: "fraud", 0: "others"}.items():
        rows = data.X[data.labels == label]
        metrics[group] = {"rows": len(rows)}
        if name != "elliptic" and len(rows):
            metrics[group]["mean"] = dict(zip(data.names, rows.mean(axis=0)))
            metrics[group]["std"] = dict(zip(data.names, rows.std(axis=0)))
    study.write_metrics("features", metrics | {"unlabelled": int((data.labels == UNKNOWN).sum())})


def _ethereum(raw: Path, source: str) -> Dataset:
    if source == "published":
        return read_ray_arrays(raw)
    if source == "synthetic":
        return replace(_graph_of(raw, {}), edges=None, local=None)
    files = list(raw.iterdir())
    if len(files) != 1:
        raise QfraudError(f"ethereum.path must be one labelled table; it holds {len(files)} files.")
    table = read_labelled_table(files[0], **_as_text(param("ethereum.table")))
    print(*table.notes, sep="\n")
    return Dataset(table.X, table.names, table.is_fraud.astype(np.int8))


def _ethereum_graph(raw: Path, source: str) -> Dataset:
    options = _as_text(param("ethereum_graph.transactions"))
    if source == "sample":
        return _graph_of(raw, options | {"unit": "ether"}, labels="nodes_train_test_split.*")
    return _graph_of(raw, options)


def _graph_of(raw: Path, options: dict[str, Any], labels: str = "labels.*") -> Dataset:
    label_files = list(raw.glob(labels))
    files = input_files([raw], leave_out=label_files)
    if len(label_files) != 1 and [path.suffix for path in files] != [".pkl"]:
        raise QfraudError("The folder needs transaction files and one file named labels.csv or labels.txt.")
    data, summary = read_account_graph(files, next(iter(label_files), None), **options)
    print(summary)
    return data


def _elliptic(raw: Path, source: str) -> Dataset:
    if source == "graph-only":
        return read_elliptic_graph(raw)
    check_count("elliptic.local_features", param("elliptic.local_features"))
    return read_elliptic(raw, param("elliptic.local_features"))


def _as_text(options: dict[str, Any]) -> dict[str, Any]:
    """YAML reads a label such as 1 as a number, and a file holds it as text."""
    return options | ({} if options["positive"] is None else {"positive": str(options["positive"])})


READERS = {"ethereum": _ethereum, "ethereum_graph": _ethereum_graph, "elliptic": _elliptic}
