"""From scores to metrics. Fraud is the positive class."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from qfraud.evaluation.thresholds import f_score, operating_points, ratio

DECIMALS = 4


def count_metrics(tp: Any, fp: Any, fn: Any, tn: Any) -> dict[str, np.ndarray]:
    """Metrics of confusion counts, which may be arrays."""
    precision, recall, f1 = ratio(tp, tp + fp), ratio(tp, tp + fn), f_score(tp, fp, fn, 1)
    return {
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "f2": f_score(tp, fp, fn, 2),
        "macro_precision": (precision + ratio(tn, tn + fn)) / 2,
        "macro_recall": (recall + ratio(tn, tn + fp)) / 2,
        "macro_f1": (f1 + f_score(tn, fn, fp, 1)) / 2,
        "tp": tp,
        "fp": fp,
        "fn": fn,
        "tn": tn,
    }


def flag_metrics(is_fraud: np.ndarray, flagged: np.ndarray) -> dict[str, np.ndarray]:
    """Metrics along the last axis of `flagged`."""
    tp, fp = (flagged & is_fraud).sum(axis=-1), (flagged & ~is_fraud).sum(axis=-1)
    return count_metrics(tp, fp, is_fraud.sum() - tp, (~is_fraud).sum() - fp)


def precision_recall(is_fraud: np.ndarray, score: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    _, tp, fp = operating_points(score, is_fraud, ~is_fraud)
    return ratio(tp, tp + fp), ratio(tp, tp[-1])


def run_metrics(is_fraud: np.ndarray, score: np.ndarray, flagged: np.ndarray) -> dict[str, float]:
    precision, recall = precision_recall(is_fraud, score)
    metrics = {name: float(value) for name, value in flag_metrics(is_fraud, flagged).items()}
    return metrics | {"pr_auc": float(np.diff(recall, prepend=0) @ precision)}


def recall_at(is_fraud: np.ndarray, score: np.ndarray, false_positive_rate: float) -> float:
    _, tp, fp = operating_points(score, is_fraud, ~is_fraud)
    return float(tp[fp <= false_positive_rate * fp[-1]].max(initial=0) / tp[-1])


def at_prevalence(metrics: Mapping[str, Any], prevalence: float) -> dict[str, np.ndarray]:
    """The metrics that the same error rates would give where fraud has this share."""
    recall, alarms = metrics["recall"], metrics["fp"] / (metrics["fp"] + metrics["tn"])
    others = 1 - prevalence
    return count_metrics(prevalence * recall, others * alarms, prevalence * (1 - recall), others * (1 - alarms))


def deviation(runs: Any) -> Any:
    """The standard deviation along the first axis. One run has none, and is given 0."""
    return np.std(runs, axis=0, ddof=1 if len(runs) > 1 else 0)


def summarise(runs: Sequence[Mapping[str, float]]) -> dict[str, Any]:
    """Rounded means over runs, with their standard deviations under "std"."""
    columns = {name: np.array([run[name] for run in runs], float) for name in runs[0]}
    means = {name: round(float(values.mean()), DECIMALS) for name, values in columns.items()}
    spreads = {name: round(float(deviation(values)), DECIMALS) for name, values in columns.items()}
    return means | {"std": spreads}


def sampled_curve(is_fraud: np.ndarray, scores: np.ndarray, points: int = 50) -> dict[str, np.ndarray]:
    """The precision at which each level of recall is first reached, averaged over the rows of `scores`."""
    levels = np.arange(1, points + 1) / points
    curves = [precision_recall(is_fraud, score) for score in scores]
    reached = [precision[np.searchsorted(recall, levels - 1e-12)] for precision, recall in curves]
    return {"recall": levels, "precision": np.mean(reached, axis=0)}
