"""Where a study's stages keep their files. Test labels are stored apart, and only scoring opens them."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from qfraud.core.datasets import Split
from qfraud.core.files import replacing, write_json
from qfraud.evaluation.metrics import DECIMALS, run_metrics, summarise
from qfraud.evaluation.runs import Run


def save_arrays(path: Path, arrays: Mapping[str, Any], compress: bool = False) -> None:
    with replacing(path) as scratch:
        save = np.savez_compressed if compress else np.savez
        save(scratch, **{name: values for name, values in arrays.items() if values is not None})


def rounded(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: rounded(part) for name, part in value.items()}
    return round(float(value), DECIMALS) + 0.0 if isinstance(value, float | np.floating) else value


class Study:
    def __init__(self, name: str) -> None:
        self.name = name
        self.data, self.reports = Path("data", name), Path("reports", name)

    @cached_property
    def features(self) -> Any:
        return np.load(self.data / "features.npz")

    @cached_property
    def source(self) -> str:
        return str(self.features["source"])

    @cached_property
    def X(self) -> np.ndarray:
        return self.features["X"]

    def labels(self) -> np.ndarray:
        return np.load(self.data / "labels.npy")

    def save_split(self, name: str, split: Split, labels: np.ndarray) -> None:
        save_arrays(self.data / "splits" / name / "rows.npz", asdict(split))
        np.save(self.data / "splits" / name / "answers.npy", labels[split.test] == 1)

    def split(self, name: str = "main") -> Split:
        return Split(**np.load(self.data / "splits" / name / "rows.npz"))

    def answers(self, name: str = "main") -> np.ndarray:
        return np.load(self.data / "splits" / name / "answers.npy")

    def arrays(self, name: str = "main") -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The training rows, their labels, and the test rows."""
        split = self.split(name)
        return self.X[split.train], split.known[split.train], self.X[split.test]

    def write_metrics(self, name: str, metrics: Mapping[str, Any]) -> None:
        write_json(self.reports / "metrics" / f"{name}.json", {"source": self.source, **rounded(metrics)})

    def write_rows(self, name: str, rows: Iterable[Mapping[str, Any]]) -> None:
        table = [rounded(row) | {"source": self.source} for row in rows]
        with (
            replacing(self.reports / f"{name}.csv") as scratch,
            scratch.open("w", newline="", encoding="utf-8") as file,
        ):
            writer = csv.DictWriter(file, list(table[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(table)

    def score(self, runs: Sequence[Run], split: str = "main") -> list[dict[str, float]]:
        answers = self.answers(split)
        return [run_metrics(answers, run.test, run.flagged) for run in runs]

    def save_model(self, name: str, runs: Sequence[Run], split: str = "main", **extras: Any) -> None:
        """One model's scores, metrics and timings, over its seeds."""
        rows = self.split(split)
        arrays = {"score": [run.test for run in runs], "flagged": [run.flagged for run in runs]}
        if len(runs[0].train):
            arrays["seen_flagged"] = [np.concatenate([run.train, run.validation]) > run.threshold for run in runs]
            arrays["seen_rows"] = list(np.concatenate([rows.train, rows.validation]))
        if runs[0].embedding is not None:
            arrays["embedding"] = [np.asarray(run.embedding) for run in runs]
        save_arrays(self.data / "scores" / f"{name}.npz", arrays)
        facts = [{key: value for key, value in run.facts.items() if not isinstance(value, dict)} for run in runs]
        metrics = [scored | more for scored, more in zip(self.score(runs, split), facts)]
        self.write_metrics(name, summarise(metrics) | extras)
        timings = ({"train_seconds": run.train_seconds, "predict_seconds": run.predict_seconds} for run in runs)
        self.write_rows(f"timings/{name}", timings)

    def save_family(self, name: str, family: Mapping[str, Sequence[Run]], split: str = "main", **extras: Any) -> None:
        """Many models at once. All their metrics go to a table, and just F1 to the metrics file."""
        flagged = {member: [run.flagged for run in runs] for member, runs in family.items()}
        save_arrays(self.data / "scores" / f"{name}.npz", flagged, compress=True)
        rows = []
        for member, runs in family.items():
            summary = summarise(self.score(runs, split))
            spreads = {f"{metric}_std": summary["std"][metric] for metric in ("f1", "macro_f1")}
            rows.append({"model": member} | {key: value for key, value in summary.items() if key != "std"} | spreads)
        self.write_rows(name, rows)
        self.write_metrics(name, {"f1": {row["model"]: row["f1"] for row in rows}} | extras)

    def scores(self, name: str) -> Any:
        return np.load(self.data / "scores" / f"{name}.npz")

    def training_flags(self, name: str, rows: np.ndarray) -> np.ndarray:
        """A model's predictions for rows that it was fitted on, a row for each seed."""
        stored = self.scores(name)
        order = stored["seen_rows"].argsort()
        return stored["seen_flagged"][:, order[np.searchsorted(stored["seen_rows"][order], rows)]]
