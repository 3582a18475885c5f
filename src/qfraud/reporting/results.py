"""What a study's stages wrote, for tables and verdicts to read."""

import json
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from qfraud.evaluation.intervals import Bootstrap, Estimate
from qfraud.evaluation.metrics import sampled_curve


class Results:
    def __init__(self, data: Path, reports: Path) -> None:
        self.data, self.reports = data, reports
        self.source: str = self.metrics("features")["source"]
        self._bootstrap = cache(self._new_bootstrap)
        self._estimates = cache(self._new_estimates)

    @property
    def is_published(self) -> bool:
        return self.source == "published"

    def metrics(self, name: str) -> dict[str, Any]:
        return json.loads((self.reports / "metrics" / f"{name}.json").read_text(encoding="utf-8"))

    def rows(self, *names: str) -> pd.DataFrame:
        return pd.concat([pd.read_csv(self.reports / f"{name}.csv") for name in names], ignore_index=True)

    def answers(self, split: str = "main") -> np.ndarray:
        return np.load(self.data / "splits" / split / "answers.npy")

    def stored(self, file: str, key: str) -> np.ndarray:
        return np.load(self.data / "scores" / f"{file}.npz")[key]

    @cached_property
    def steps(self) -> np.ndarray | None:
        return np.load(self.data / "features.npz").get("step")

    @property
    def test_steps(self) -> np.ndarray | None:
        return None if self.steps is None else self.steps[np.load(self.data / "splits/main/rows.npz")["test"]]

    def curve(self, model: str) -> dict[str, np.ndarray]:
        return sampled_curve(self.answers(), self.stored(model, "score"))

    def estimate(self, model: str, metric: str, family: str | None = None, split: str = "main") -> Estimate:
        """A metric of a single model, or of a member of a family such as the stacks."""
        return self._estimates(family or model, model if family else "flagged", split)[metric]

    def _new_bootstrap(self, split: str) -> Bootstrap:
        # Nodes of one time step are far from independent, so whole steps are resampled.
        return Bootstrap(self.answers(split), self.test_steps)

    def _new_estimates(self, file: str, key: str, split: str) -> dict[str, Estimate]:
        return self._bootstrap(split).metrics(self.stored(file, key))
