"""Table rows that several pages share."""

from collections.abc import Mapping, Sequence
from typing import Any

from qfraud.evaluation.intervals import Estimate
from qfraud.reporting.markdown import number, seconds, title
from qfraud.reporting.results import Results

CLASSICAL = ("svm", "logistic", "lgbm", "rf", "xgboost")
QUANTUM = ("qsvm", "qsvm_z", "qsvm_amplitude", "vqc", "vqc_z", "vqc_amplitude", "qubo_svm")
ENSEMBLE_FAMILIES = ("stack", "stack_qubo", "bag_qsvm", "bag_vqc", "bag_qubo_svm")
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
USUAL = ("macro_precision", "macro_recall", "macro_f1", "precision", "recall", "f1", "pr_auc", "fp", "fn")


def model_row(name: str, metrics: Mapping[str, Any], columns: Sequence[str] = USUAL) -> dict[str, str]:
    """`metrics` has spreads under "std", as in a metrics file, or as "<metric>_std", as in a family's table."""

    def cell(metric: str) -> str:
        spread = metrics.get("std", {}).get(metric, metrics.get(f"{metric}_std", 0))
        return number(metrics[metric], spread, digits=0 if metric in ("fp", "fn") else 3)

    return {"Model": title(name)} | {HEADINGS[metric]: cell(metric) for metric in columns}


def timing_rows(results: Results, titles: Mapping[str, str]) -> list[dict[str, str]]:
    medians = {model: results.rows(f"timings/{model}").median(numeric_only=True) for model in titles}
    return [
        {
            "Model": titles[model],
            "Fit (s)": seconds(times["train_seconds"]),
            "Score (s)": seconds(times["predict_seconds"]),
        }
        for model, times in medians.items()
    ]


def with_interval(estimate: Estimate, digits: int = 3) -> str:
    value, low, high = (
        number(round(part, digits) + 0.0, digits=digits) for part in (estimate.value, *estimate.interval)
    )
    return value if low == high == value else f"{value} [{low}, {high}]"
