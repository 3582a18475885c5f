"""How much each training row counts. None, in place of weights, means that all count the same."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from qfraud.core.arrays import distinct_rows, first_copies
from qfraud.core.errors import QfraudError, check_number


@dataclass(frozen=True)
class TrainingRows:
    X: np.ndarray
    is_fraud: np.ndarray
    weights: np.ndarray | None
    # Each row's place among those that `fit` was given.
    places: np.ndarray

    def __len__(self) -> int:
        return len(self.is_fraud)

    def __getitem__(self, rows: np.ndarray) -> "TrainingRows":
        weights = None if self.weights is None else self.weights[rows]
        return TrainingRows(self.X[rows], self.is_fraud[rows], weights, self.places[rows])

    def merged(self) -> "TrainingRows":
        """Each distinct labelled row once, with the weight of all its copies, in an order that is its own."""
        position = distinct_rows(np.column_stack([self.X, self.is_fraud]))[1]
        return replace(self[first_copies(position)], weights=np.bincount(position, self.counts))

    @property
    def counts(self) -> np.ndarray:
        """The weights, with 1 for each row where there are none."""
        return np.ones(len(self)) if self.weights is None else self.weights

    @property
    def shares(self) -> np.ndarray:
        return self.counts / self.counts.sum()


def checked_sample_weight(sample_weight: Any, rows: int) -> np.ndarray:
    try:
        weights = np.asarray(sample_weight, float)
    except (TypeError, ValueError) as error:
        raise QfraudError("sample_weight must hold numbers.") from error
    if weights.ndim == 0:
        weights = np.full(rows, weights)
    if weights.shape != (rows,):
        raise QfraudError(f"sample_weight must have one number for each of the {rows} rows; got shape {weights.shape}.")
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise QfraudError("sample_weight must be finite and not negative.")
    if not weights.any():
        raise QfraudError("sample_weight is zero for every row.")
    return weights


def with_class_weight(y: np.ndarray, weights: np.ndarray | None, class_weight: Any) -> np.ndarray | None:
    if class_weight is None:
        return weights
    weights = np.ones(len(y)) if weights is None else weights
    classes, index = np.unique(y, return_inverse=True)
    if isinstance(class_weight, str) and class_weight == "balanced":
        totals = np.bincount(index, weights)
        return weights * (totals.mean() / totals)[index]
    if not isinstance(class_weight, Mapping):
        raise QfraudError(f'class_weight must be None, "balanced" or a dict of weights by label; got {class_weight!r}.')
    labels = classes.tolist()
    for label, weight in class_weight.items():
        if label not in labels:
            raise QfraudError(f"class_weight names {label!r}, and the labels are {labels[0]!r} and {labels[1]!r}.")
        check_number(f"class_weight[{label!r}]", weight)
    return weights * np.array([class_weight.get(label, 1.0) for label in labels])[index]


def balanced_shares(is_fraud: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each row's share, where either class has a half."""
    return 0.5 * counts / np.where(is_fraud, counts[is_fraud].sum(), counts[~is_fraud].sum())


def fit_member(model: Any, rows: TrainingRows) -> Any:
    """Fit an ensemble's member, which sees 1 for fraud and 0 for the rest."""
    arguments = {} if rows.weights is None else {_weight_argument(model): rows.weights}
    return model.fit(rows.X, rows.is_fraud.astype(int), **arguments)


def _weight_argument(model: Any) -> str:
    if isinstance(model, Pipeline):
        name, last = model.steps[-1]
        return f"{name}__{_weight_argument(last)}"
    if not has_fit_parameter(model, "sample_weight"):
        raise QfraudError(
            f"{type(model).__name__} takes no sample_weight, so it can't be a member where rows have weights."
        )
    return "sample_weight"
