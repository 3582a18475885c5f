"""From out-of-fold scores to calibrated log-odds, at even class odds. A row's X is its members' scores."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from qfraud.models.common.weights import TrainingRows, balanced_shares

# The ridge penalty, in rows. It spreads weight over members that do about equally well.
RIDGE = 8.0
SMALLEST_SHARE = 0.08


@dataclass(frozen=True)
class Blend:
    """Log-odds are `scores @ weights + bias`."""

    weights: np.ndarray
    bias: float
    loss: float


def _fit_logistic(rows: TrainingRows, ridge: float) -> Blend:
    """Class-balanced logistic regression whose weights can't be negative."""
    scores, is_fraud = rows.X, rows.is_fraud
    centre, spread = scores.mean(axis=0), scores.std(axis=0) + 1e-12
    design = np.column_stack([(scores - centre) / spread, np.ones(len(scores))])
    counts = np.where(is_fraud, is_fraud.sum(), (~is_fraud).sum())
    share = balanced_shares(is_fraud, rows.counts)
    # Platt's soft targets keep the slope finite where the classes separate.
    doubt = 1 / (counts + 2)
    target = np.where(is_fraud, 1 - doubt, doubt)
    penalty = np.append(np.full(scores.shape[1], ridge / (2 * counts.min())), 0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = design @ weights
        value = share @ (np.logaddexp(0, odds) - target * odds) + penalty @ weights**2 / 2
        return value, (share * (expit(odds) - target)) @ design + penalty * weights

    bounds = [(1e-6, None)] * scores.shape[1] + [(None, None)]
    best = minimize(loss, np.full(design.shape[1], 0.1), jac=True, bounds=bounds, method="L-BFGS-B")
    weights = best.x[:-1] / spread
    return Blend(weights, bias=float(best.x[-1] - weights @ centre), loss=float(best.fun))


def calibrate(rows: TrainingRows, weights: np.ndarray) -> Blend:
    slope = _fit_logistic(replace(rows, X=rows.X @ weights[:, None]), ridge=0)
    return replace(slope, weights=weights * slope.weights[0])


def best_single(rows: TrainingRows) -> Blend:
    return min((calibrate(rows, one) for one in np.eye(rows.X.shape[1])), key=lambda blend: blend.loss)


def best_blend(rows: TrainingRows) -> Blend:
    weights = _fit_logistic(rows, RIDGE).weights
    influence = weights * rows.X.std(axis=0)
    kept = influence >= min(SMALLEST_SHARE * influence.sum(), influence.max())
    return calibrate(rows, np.where(kept, weights, 0.0))
