"""Any classifier, as the estimator that the stages expect."""

from inspect import signature
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from qfraud.core.errors import QfraudError
from qfraud.models.common.base import margin
from stages.common.own_models.loading import blaming, build_own_model, class_named


class OwnModel(BaseEstimator):
    """Builds the user's class at each fit, so that it needs no `get_params` and need not be pickled."""

    def __init__(self, key: str, settings: dict[str, Any], random_state: int | None = None) -> None:
        self.key = key
        self.settings = settings
        self.random_state = random_state

    def takes_seed(self) -> bool:
        """A `random_state` in params.yaml stands."""
        if self.settings.get("random_state") is not None:
            return False
        if "random_state" in signature(class_named(self.key, self.settings["class"])).parameters:
            return True
        # XGBoost's signature hides its arguments.
        model = build_own_model(self.key, self.settings)
        return hasattr(model, "get_params") and "random_state" in model.get_params()

    def fit(self, X: np.ndarray, y: np.ndarray) -> "OwnModel":
        seed = {"random_state": self.random_state} if self.takes_seed() else {}
        self.model_ = build_own_model(self.key, self.settings | seed)
        with blaming(self.key):
            # Copies, as the next seed gets the same rows.
            self.model_.fit(X.copy(), y.astype(int))
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        with blaming(self.key):
            if hasattr(self.model_, "decision_function") or hasattr(self.model_, "predict_proba"):
                scores = np.asarray(margin(self.model_, X.copy()), float)
            else:
                scores = np.asarray(self.model_.predict(X.copy()), float) - 0.5
        if scores.shape != (len(X),) or not np.isfinite(scores).all():
            raise QfraudError(f"{self.key} must give one finite score for each row.")
        return scores
