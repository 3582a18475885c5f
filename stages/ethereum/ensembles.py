"""Stacks and bags as Ray builds them."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import numpy as np
from sklearn.frozen import FrozenEstimator

from qfraud.core.study_data import Split
from qfraud.models.common.base import margin
from qfraud.models.ensembles.bagging import BaggedClassifier
from qfraud.models.ensembles.stacking import LayeredStack


class FittedBase(FrozenEstimator):
    """A model that stacks use as it is. They all show it the same rows, so it scores them once."""

    def __init__(self, estimator: Any) -> None:
        super().__init__(estimator)
        self._margins: dict[bytes, np.ndarray] = {}

    def margins(self, X: np.ndarray) -> np.ndarray:
        key = sha256(X.tobytes()).digest()
        if key not in self._margins:
            self._margins[key] = margin(self.estimator, X)
        return self._margins[key]

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.where(self.margins(X) > 0, 1, 0)

    def set_params(self, **settings: Any) -> "FittedBase":
        # FrozenEstimator's returns None, where a stack expects the model.
        super().set_params(**settings)
        return self


def ray_stack(bases: Sequence[Any], meta: Any) -> LayeredStack:
    return LayeredStack([bases, [meta]], cv=None, response="label")


def ray_bag(model: Any, split: Split, seed: int) -> BaggedClassifier:
    """To be fitted on `split.bag`. Each member gets as many other rows as a single model does."""
    size = int((split.known[split.train] == 0).sum())
    members = int((split.known[split.bag] == 0).sum()) // size
    return BaggedClassifier(model, members, shuffle=False, bag_size=size, random_state=seed)
