"""A model's metrics as the cells of a table."""

from collections.abc import Mapping, Sequence
from typing import Any

from qfraud.evaluation.intervals import Estimate
from qfraud.reporting.markdown import number

HEADINGS = {
    "macro_precision": "Macro precision",
    "macro_recall": "Macro recall",
    "macro_f1": "Macro F1",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "f2": "F2",
    "pr_auc": "PR-AUC",
    "fp": "False alarms",
    "fn": "Missed",
}
# As many as fit a page.
USUAL = ("macro_f1", "f1", "pr_auc", "fp", "fn")


def spread_in(metrics: Mapping[str, Any], metric: str) -> float:
    """`metrics` has spreads under "std", as in a metrics file, or as "<metric>_std", as in a family's table."""
    return metrics.get("std", {}).get(metric, metrics.get(f"{metric}_std", 0))


def model_row(title: str, metrics: Mapping[str, Any], columns: Sequence[str] = USUAL) -> dict[str, str]:
    def cell(metric: str) -> str:
        return number(metrics[metric], spread_in(metrics, metric), digits=0 if metric in ("fp", "fn") else 3)

    return {"Model": title} | {HEADINGS[metric]: cell(metric) for metric in columns}


def with_interval(estimate: Estimate, digits: int = 3) -> str:
    # Adding 0.0 turns -0.0 into 0.0.
    value, low, high = (
        number(round(part, digits) + 0.0, digits=digits) for part in (estimate.value, *estimate.interval)
    )
    return value if low == high == value else f"{value} [{low}, {high}]"
