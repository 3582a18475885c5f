"""Bringing huge and tiny values into a range that every model can take, in the same order.

Trees cast to float32, which ends at 3e38, and scikit-learn's don't split values within 1e-7 of each other.
"""

import numpy as np

# Far enough below float32's limit that ratios and sums of such values fit too.
LARGEST = 1e30
# Where a column needs it, values grow by their logarithm from here on, and so stay far below LARGEST.
KNEE = 1e15
SMALLEST_SPAN = 1e-6


def extreme_units(X: np.ndarray) -> dict[int, float]:
    """The columns that are out of range, each with the unit to measure it in."""
    units = {}
    for column, values in enumerate(X.T):
        sizes = np.abs(values[np.abs(values) > 0])
        if not len(sizes):
            continue
        middle = float(np.quantile(sizes, 0.5, method="lower")) if sizes.min() < SMALLEST_SPAN else 1.0
        if sizes.max() < SMALLEST_SPAN or middle < 1 / LARGEST:
            units[column] = middle
        elif sizes.max() > LARGEST:
            # Ordinary values beside a few huge ones stay as they are.
            units[column] = float(sizes.min()) if sizes.min() > KNEE else 1.0
    return units


def in_range(X: np.ndarray, units: dict[int, float]) -> np.ndarray:
    """X with its extreme columns in their units. Other columns were in range in training, and are capped."""
    if not units and largest_size(X) <= LARGEST:
        return X
    result = X.clip(-LARGEST, LARGEST)
    for column, unit in units.items():
        result[:, column] = compressed(X[:, column], KNEE, unit)
    return result


def compressed(X: np.ndarray, knee: float, unit: float = 1.0) -> np.ndarray:
    """X / unit up to `knee`, and growing by its logarithm beyond."""
    if unit == 1 and largest_size(X) <= knee:
        return X
    # The branch that overflows is never the one that is chosen.
    with np.errstate(over="ignore", divide="ignore"):
        plain = X / unit
        excess = np.log(np.abs(X)) - np.log(unit) - np.log(knee)
    return np.where(excess > 0, np.copysign(knee * (1 + excess), X), plain)


def largest_size(X: np.ndarray) -> float:
    return max(float(np.nanmax(X, initial=0)), -float(np.nanmin(X, initial=0)))
