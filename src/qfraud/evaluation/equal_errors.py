"""Comparing rankings at the same number of one kind of error. The labels set the threshold, so it is not for use."""

import numpy as np

from qfraud.evaluation.thresholds import operating_points


def false_alarms_at(is_fraud: np.ndarray, score: np.ndarray, misses: float) -> int:
    """The fewest false alarms of any threshold that misses no more than `misses` fraud rows."""
    missed, false_alarms = error_curve(is_fraud, score)
    return int(false_alarms[missed <= misses].min())


def misses_at(is_fraud: np.ndarray, score: np.ndarray, false_alarms: float) -> int:
    """The fewest misses of any threshold that raises no more than `false_alarms`."""
    missed, raised = error_curve(is_fraud, score)
    return int(missed[raised <= false_alarms].min())


def error_curve(is_fraud: np.ndarray, score: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The misses and the false alarms at each threshold, from flagging nothing to flagging all."""
    _, tp, fp = operating_points(score, is_fraud, ~is_fraud)
    return is_fraud.sum() - np.append(0, tp), np.append(0, fp)
