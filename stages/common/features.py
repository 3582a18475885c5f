"""Storing a study's features and labels."""

from typing import Any

from qfraud.core.study_data import UNKNOWN, Dataset
from stages.runner.study import Study, save_array, save_arrays


def save_features(study: Study, source: str, data: Dataset, describe_columns: bool = True) -> None:
    arrays = {key: value for key, value in vars(data).items() if key != "labels"}
    save_arrays(study.data / "features.npz", arrays | {"source": source})
    save_array(study.data / "labels.npy", data.labels)
    metrics: dict[str, Any] = {"rows": len(data.X), "columns": len(data.names)}
    if data.edges is not None:
        metrics["edges"] = data.edges.shape[1]
    for label, group in {1: "fraud", 0: "others"}.items():
        rows = data.X[data.labels == label]
        metrics[group] = {"rows": len(rows)}
        if describe_columns and len(rows):
            metrics[group]["mean"] = dict(zip(data.names, rows.mean(axis=0)))
            metrics[group]["std"] = dict(zip(data.names, rows.std(axis=0)))
    study.finish("features", metrics | {"unlabelled": int((data.labels == UNKNOWN).sum())})
