"""One fit's scores, and choosing among fits on validation rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.core.study_data import no_rows
from qfraud.evaluation.metrics import flag_metrics
from qfraud.evaluation.thresholds import best_threshold


@dataclass
class Run:
    """Scores for the test, validation and training rows. A row is flagged above `threshold`."""

    test: np.ndarray
    validation: np.ndarray = field(default_factory=no_rows)
    train: np.ndarray = field(default_factory=no_rows)
    train_seconds: float = 0.0
    predict_seconds: float = 0.0
    facts: dict[str, Any] = field(default_factory=dict)
    embedding: np.ndarray | None = None
    threshold: float = 0.0

    @property
    def flagged(self) -> np.ndarray:
        return self.test > self.threshold


def choose_on_validation(settings: Sequence[Sequence[Run]], is_fraud: np.ndarray, beta: float = 2) -> int:
    """Give each run its best threshold, and return the setting whose runs have the best mean F-score."""
    if not len(is_fraud):
        if len(settings) > 1:
            raise QfraudError(f"Choosing among {len(settings)} settings needs validation rows, and there are none.")
        return 0
    for run in (run for runs in settings for run in runs):
        run.threshold = best_threshold(run.validation, is_fraud, ~is_fraud, beta)
        metrics = flag_metrics(is_fraud, run.validation > run.threshold)
        run.facts[f"validation_f{beta}"] = float(metrics[f"f{beta}"])
    return int(np.argmax([np.mean([run.facts[f"validation_f{beta}"] for run in runs]) for runs in settings]))
