"""How good a review queue is, with intervals from resampling the rows by group."""

from math import ceil

import numpy as np

from qfraud.evaluation.intervals import Estimate
from qfraud.evaluation.metrics import at_prevalence, count_metrics
from qfraud.evaluation.thresholds import ratio

REPLICATES = 400
TOP_ROWS, TOP_SHARE = 100, 0.01


def queue_metrics(
    is_fraud: np.ndarray, score: np.ndarray, flagged: np.ndarray, groups: np.ndarray, prevalence: float | None = None
) -> dict[str, Estimate]:
    """With a prevalence, precision and F1 are what the same error rates give there. The others are for these rows."""
    # Rows with equal scores share a place, so that their order in the table doesn't count.
    place = np.unique(-score, return_inverse=True)[1]
    unit = np.unique(groups, return_inverse=True)[1]
    generator, units = np.random.default_rng(0), int(unit.max()) + 1
    draws = []
    for replicate in range(REPLICATES + 1):
        counts = np.bincount(generator.integers(units, size=units), minlength=units) if replicate else np.ones(units)
        fraud, others = np.where(is_fraud, counts[unit], 0), np.where(is_fraud, 0, counts[unit])
        ranked = _ranking_metrics(np.bincount(place, fraud), np.bincount(place, counts[unit]))
        tp, fp = fraud[flagged].sum(), others[flagged].sum()
        draws.append(ranked | _flag_metrics(tp, fp, fraud.sum() - tp, others.sum() - fp, prevalence))
    return {name: Estimate(np.array([draw[name] for draw in draws], float)) for name in draws[0]}


def chance_metrics(is_fraud: np.ndarray, flagged: np.ndarray, prevalence: float | None = None) -> dict[str, float]:
    """For a random order, and as many flags given at random."""
    fraud, others, share = is_fraud.sum(), (~is_fraud).sum(), flagged.mean()
    ranked = _ranking_metrics(np.array([fraud]), np.array([len(is_fraud)]))
    return ranked | _flag_metrics(share * fraud, share * others, (1 - share) * fraud, (1 - share) * others, prevalence)


def _ranking_metrics(fraud: np.ndarray, rows: np.ndarray) -> dict[str, float]:
    """From the counts at each place, the highest first."""
    found, reviewed = fraud.cumsum(), rows.cumsum()

    def precision_in_top(count: float) -> float:
        count = min(count, reviewed[-1])
        return float(np.interp(count, np.r_[0, reviewed], np.r_[0, found]) / count)

    return {
        "pr_auc": float(ratio((fraud * ratio(found, reviewed)).sum(), found[-1])),
        "precision_top_1_percent": precision_in_top(ceil(TOP_SHARE * reviewed[-1])),
        "precision_top_100": precision_in_top(TOP_ROWS),
    }


def _flag_metrics(tp: float, fp: float, fn: float, tn: float, prevalence: float | None) -> dict[str, float]:
    metrics = count_metrics(tp, fp, fn, tn)
    shifted = metrics if prevalence is None or not fp + tn else at_prevalence(metrics, prevalence)
    chosen = {name: shifted[name] for name in ("precision", "recall", "f1")} | {"fp": fp, "fn": fn}
    return {name: float(value) for name, value in chosen.items()}
