"""Where a study's stages keep their files. Test labels are stored apart, and only scoring opens them."""

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from qfraud.core.files import replacing, write_json, write_text
from qfraud.core.study_data import Split
from qfraud.evaluation.metrics import DECIMALS, run_metrics, summarise
from qfraud.evaluation.runs import Run
from stages.runner.outputs import output

if TYPE_CHECKING:
    import pandas as pd

# All that `dvc metrics show` holds for a model, beside its source and its validation score.
HEADLINES = ("f1", "f2", "pr_auc")
# The metrics whose standard deviation over seeds a family's table holds.
FAMILY_SPREADS = ("f1", "macro_f1", "macro_precision", "macro_recall", "fp", "fn")


def save_array(path: Path, values: np.ndarray) -> None:
    # NumPy's own write to a file reports a full disk without its error number.
    content = BytesIO()
    np.save(content, values)
    with replacing(output(path)) as scratch:
        scratch.write_bytes(content.getbuffer())


def save_arrays(path: Path, arrays: Mapping[str, Any], compress: bool = False) -> None:
    with replacing(output(path)) as scratch:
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
        self._written: list[Path] = []

    @cached_property
    def features(self) -> Any:
        return np.load(self.data / "features.npz")

    @cached_property
    def source(self) -> str:
        return str(self.features["source"])

    @cached_property
    def X(self) -> np.ndarray:
        return self.features["X"]

    @property
    def is_published(self) -> bool:
        return self.source == "published"

    def metrics(self, name: str) -> dict[str, Any]:
        return json.loads((self.reports / "metrics" / f"{name}.json").read_text(encoding="utf-8"))

    def rows(self, *names: str, **options: Any) -> "pd.DataFrame":
        """The tables that `write_rows` wrote under these names, as one. `options` go to `read_csv`."""
        import pandas as pd

        tables = [pd.read_csv(self.reports / f"{name}.csv", **options) for name in names]
        return pd.concat(tables, ignore_index=True)

    def labels(self) -> np.ndarray:
        return np.load(self.data / "labels.npy")

    def save_split(self, name: str, split: Split, labels: np.ndarray) -> None:
        save_arrays(self.data / "splits" / name / "rows.npz", asdict(split))
        save_array(self.data / "splits" / name / "answers.npy", labels[split.test] == 1)

    def split(self, name: str = "main") -> Split:
        return Split(**np.load(self.data / "splits" / name / "rows.npz"))

    def answers(self, name: str = "main") -> np.ndarray:
        return np.load(self.data / "splits" / name / "answers.npy")

    def training(self, name: str = "main") -> tuple[np.ndarray, np.ndarray]:
        """The training rows and their labels."""
        split = self.split(name)
        return self.X[split.train], split.known[split.train]

    def arrays(self, name: str = "main") -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The training rows, their labels, and the test rows."""
        return *self.training(name), self.X[self.split(name).test]

    def _report(self, name: str) -> Path:
        self._written.append(self.reports / name)
        return output(self.reports / name)

    def write_metrics(self, name: str, metrics: Mapping[str, Any]) -> None:
        write_json(self._report(f"metrics/{name}.json"), {"source": self.source, **rounded(metrics)})

    def finish(self, name: str, metrics: Mapping[str, Any]) -> None:
        """Write a computing stage's metrics, and a receipt with the checksums of all its reports.

        Git has no receipts, so a fresh clone runs the stage, and the tables need watch only their folder.
        """
        self.write_metrics(name, metrics)
        lines = [f"{sha256(path.read_bytes()).hexdigest()}  {path.as_posix()}\n" for path in self._written]
        write_text(output(self.data / "receipts" / f"{name}.txt"), "".join(lines))

    def write_headlines(self, path: Path, metrics: Mapping[str, Any], validation: float | None = None) -> None:
        """`validation` is for a model whose threshold wasn't chosen on validation rows."""
        if validation is None:
            validation = metrics.get("validation_f1", metrics.get("validation_f2"))
        headlines = {"source": self.source, "validation": validation} | {key: metrics[key] for key in HEADLINES}
        write_json(output(path), rounded(headlines))

    def write_rows(self, name: str, rows: Iterable[Mapping[str, Any]]) -> None:
        table = [rounded(row) | {"source": self.source} for row in rows]
        with (
            replacing(self._report(f"{name}.csv")) as scratch,
            scratch.open("w", newline="", encoding="utf-8") as file,
        ):
            writer = csv.DictWriter(file, list(table[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(table)

    def score(self, runs: Sequence[Run], split: str = "main") -> list[dict[str, float]]:
        answers = self.answers(split)
        return [run_metrics(answers, run.test, run.flagged) for run in runs]

    def summary(self, runs: Sequence[Run], split: str = "main") -> dict[str, Any]:
        """The metrics and the numeric facts of one model, over its seeds."""
        facts = [{key: value for key, value in run.facts.items() if not isinstance(value, dict)} for run in runs]
        return summarise([scored | more for scored, more in zip(self.score(runs, split), facts)])

    def save_model(
        self, name: str, runs: Sequence[Run], split: str = "main", cross_validated: Any = None, **extras: Any
    ) -> None:
        """One model's scores, timings, headlines and metrics, over its seeds."""
        rows = self.split(split)
        arrays = {"score": [run.test for run in runs], "flagged": [run.flagged for run in runs]}
        if len(runs[0].train):
            arrays["seen_flagged"] = [np.concatenate([run.train, run.validation]) > run.threshold for run in runs]
            arrays["seen_rows"] = list(np.concatenate([rows.train, rows.validation]))
        if runs[0].embedding is not None:
            arrays["embedding"] = [np.asarray(run.embedding) for run in runs]
        save_arrays(self.data / "scores" / f"{name}.npz", arrays)
        timings = ({"train_seconds": run.train_seconds, "predict_seconds": run.predict_seconds} for run in runs)
        self.write_rows(f"timings/{name}", timings)
        metrics = self.summary(runs, split)
        self.write_headlines(self.reports / "headlines" / f"{name}.json", metrics, cross_validated)
        self.finish(name, metrics | extras)

    def save_family(self, name: str, family: Mapping[str, Sequence[Run]], split: str = "main", **extras: Any) -> None:
        """Many models at once. All their metrics go to a table, and just F1 to the metrics file."""
        flagged = {member: [run.flagged for run in runs] for member, runs in family.items()}
        save_arrays(self.data / "scores" / f"{name}.npz", flagged, compress=True)
        rows = []
        for member, runs in family.items():
            summary = summarise(self.score(runs, split))
            spreads = {f"{metric}_std": summary["std"][metric] for metric in FAMILY_SPREADS}
            rows.append({"model": member} | {key: value for key, value in summary.items() if key != "std"} | spreads)
        self.write_rows(name, rows)
        self.finish(name, {"f1": {row["model"]: row["f1"] for row in rows}} | extras)

    def scores(self, name: str) -> Any:
        return np.load(self.data / "scores" / f"{name}.npz")

    def own_models(self) -> dict[str, dict[str, Any]]:
        """The metrics of each model in `<study>.own_models`, by name."""
        if not (self.reports / "metrics" / "own_models.json").exists():
            return {}
        return self.metrics("own_models")["models"]

    def own_scores(self, name: str) -> dict[str, np.ndarray]:
        stored = np.load(self.data / "own_models.npz")
        return {kind: stored[f"{name}.{kind}"] for kind in ("score", "flagged")}
