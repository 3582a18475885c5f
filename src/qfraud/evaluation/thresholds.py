"""Choosing a decision threshold."""

import numpy as np


def f_score(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, beta: float) -> np.ndarray:
    return ratio((1 + beta**2) * tp, (1 + beta**2) * tp + beta**2 * fn + fp)


def ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """part / whole, and 0 where there is nothing to count."""
    return part / np.where(whole > 0, whole, 1)


def operating_points(
    scores: np.ndarray, fraud_mass: np.ndarray, other_mass: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each distinct score from the top down, with the true and false positives from it up."""
    values, position = np.unique(-scores, return_inverse=True)
    return -values, np.bincount(position, fraud_mass).cumsum(), np.bincount(position, other_mass).cumsum()


def best_threshold(scores: np.ndarray, fraud_mass: np.ndarray, other_mass: np.ndarray, beta: float) -> float:
    """The value, midway between two scores, above which flagging gives the best F-score."""
    values, tp, fp = operating_points(scores.astype(float), fraud_mass, other_mass)
    return _just_below(values, int(f_score(tp, fp, tp[-1] - tp, beta).argmax()))


def threshold_for_precision(
    scores: np.ndarray, fraud_mass: np.ndarray, other_mass: np.ndarray, precision: float
) -> float | None:
    """The lowest value above which flagging has that precision, if any has."""
    values, tp, fp = operating_points(scores.astype(float), fraud_mass, other_mass)
    reached = np.flatnonzero(ratio(tp, tp + fp) >= precision)
    return _just_below(values, int(reached[-1])) if len(reached) else None


def threshold_for_share(scores: np.ndarray, fraud_mass: np.ndarray, other_mass: np.ndarray, share: float) -> float:
    """The value above which the flagged part of the rows is nearest to that share."""
    values, tp, fp = operating_points(scores.astype(float), fraud_mass, other_mass)
    return _just_below(values, int(np.abs((tp + fp) / (tp + fp)[-1] - share).argmin()))


def _just_below(values: np.ndarray, place: int) -> float:
    return float((values[place] + values[place + 1]) / 2 if place + 1 < len(values) else values[place] - 1)
