"""Where to start flagging, from the log-odds of rows that the model didn't see."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from qfraud.evaluation.thresholds import f_score, operating_points, threshold_for_precision, threshold_for_share
from qfraud.models.common.weights import balanced_shares

# About the standard error of an F1, times the root of the number of fraud rows.
F1_NOISE = 0.25


@dataclass
class Cutoffs:
    """`even_odds` are calibrated for even classes. The results are log-odds at `prevalence`."""

    even_odds: np.ndarray
    is_fraud: np.ndarray
    prevalence: float
    # How much each row counts.
    counts: np.ndarray

    def for_best_f1(self) -> float:
        """For calibrated probabilities, the best threshold is half the best F1 (Lipton et al. 2014).

        That varies far less between samples than the place of the best F1 does. In case the calibration is off,
        it is kept among the thresholds that did about as well as the best.
        """
        values, tp, fp = operating_points(self._log_odds, *self._masses(self._softened_labels))
        f1 = f_score(tp, fp, tp[-1] - tp, 1)
        good = np.flatnonzero(f1 >= f1.max() - F1_NOISE / np.sqrt(self.is_fraud.sum()))
        # A cutoff flags the rows above it, so it lies between one score and the next.
        next_lower = np.append(values[1:], values[-1] - 2)
        highest, lowest = good[0], good[-1]
        cutoff = float(logit(f1.max() / 2))
        if next_lower[lowest] <= cutoff < values[highest]:
            return cutoff
        nearest = highest if cutoff >= values[highest] else lowest
        return float(values[nearest] + next_lower[nearest]) / 2

    def for_precision(self, precision: float) -> float:
        reached = threshold_for_precision(self._log_odds, *self._masses(self._softened_labels), precision)
        # Where no training rows reach it, only rows that are as sure on their own are flagged.
        return max(float(self._log_odds.max()), float(logit(precision))) if reached is None else reached

    def for_share(self, share: float) -> float:
        return threshold_for_share(self._log_odds, *self._masses(self.is_fraud.astype(float)), share)

    @property
    def _log_odds(self) -> np.ndarray:
        return self.even_odds + logit(self.prevalence)

    @property
    def _softened_labels(self) -> np.ndarray:
        """A handful of errors would set the threshold by luck, so each row also counts by its probability."""
        return (self.is_fraud.astype(float) + expit(self.even_odds)) / 2

    def _masses(self, fraud: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How much each row counts as fraud, and as another row, at the prevalence."""
        share = balanced_shares(self.is_fraud, self.counts)
        return share * fraud * self.prevalence, share * (1 - fraud) * (1 - self.prevalence)
