"""What our binary classifiers share."""

from typing import Any

import numpy as np
from scipy.special import logit
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from qfraud.core.errors import QfraudError


class BinaryClassifier(ClassifierMixin, BaseEstimator):
    """Fraud is `classes_[1]`, the larger label. Subclasses define `fit` and `decision_function`."""

    def _training_data(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        """The validated rows, and which of them are fraud."""
        X, y = validate_data(self, X, y, dtype=np.float64, ensure_all_finite=False)
        check_classification_targets(y)
        self.classes_, index = np.unique(y, return_inverse=True)
        if len(self.classes_) == 1:
            raise QfraudError(f"Training needs two classes; got one class, {y[0]}, in all {len(y)} rows.")
        if len(self.classes_) > 2:
            raise QfraudError(f"Only binary classification is supported; got {len(self.classes_)} classes.")
        return self._finite(X), index == 1

    def _scoring_data(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self._finite(validate_data(self, X, dtype=np.float64, ensure_all_finite=False, reset=False))

    def _finite(self, X: np.ndarray) -> np.ndarray:
        if not np.isfinite(X).all():
            row, column = np.argwhere(~np.isfinite(X))[0]
            name = getattr(self, "feature_names_in_", range(X.shape[1]))[column]
            raise QfraudError(f"X has NaN or infinity at row {row}, column {name}.")
        return X

    def _seed(self) -> int:
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    def predict(self, X: Any) -> np.ndarray:
        flagged = self.decision_function(X) > 0
        return self.classes_[flagged.astype(int)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def two_columns(probability: np.ndarray) -> np.ndarray:
    return np.column_stack([1 - probability, probability])


def fraud_score(model: Any, X: Any) -> np.ndarray:
    """Any fitted classifier's ranking of the rows: higher is more suspect."""
    return model.decision_function(X) if hasattr(model, "decision_function") else model.predict_proba(X)[:, 1]


def margin(model: Any, X: Any) -> np.ndarray:
    """The same ranking on a scale where 0 is the model's own boundary, fit for a linear blend."""
    score = fraud_score(model, X)
    # Forests give exactly 0 and 1, whose log-odds are infinite.
    return score if hasattr(model, "decision_function") else logit(0.002 + 0.996 * score.astype(float))


def seeded(model: Any, seed: int) -> Any:
    """An unfitted copy with every `random_state` set."""
    model = clone(model)
    return model.set_params(**{name: seed for name in model.get_params() if name.endswith("random_state")})
