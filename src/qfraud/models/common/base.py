"""What our binary classifiers share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone, is_regressor
from sklearn.pipeline import make_pipeline
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from qfraud.core.columns import Kind
from qfraud.core.errors import QfraudError, check_choice
from qfraud.core.magnitudes import extreme_units
from qfraud.models.common.encoder import Encoder, middle_values, style_for, typical_values
from qfraud.models.common.fraud_label import fraud_position
from qfraud.models.common.inputs import TableInput
from qfraud.models.common.weights import TrainingRows, checked_sample_weight, with_class_weight
from qfraud.operations.base import Score, Scorer
from qfraud.operations.composition import Chain, LogOdds
from qfraud.operations.decisions import Decisions
from qfraud.operations.encoding import FillEmpty, InTurn
from qfraud.operations.scaling import InRange, Unchanged


@dataclass(frozen=True)
class Members:
    """How an ensemble's fitted members take part in its operation: as they are, or as operations to be saved."""

    margin: Callable[[Any], Score]
    label: Callable[[Any], Score]


AS_FITTED = Members(margin=lambda model: partial(margin, model), label=lambda model: model.predict)


class BinaryClassifier(TableInput, Decisions, ClassifierMixin, BaseEstimator):
    """Subclasses define `fit` and `_scorer`, and think only of fraud and the rest."""

    takes_a_qubit_per_column = False
    # Whether it cross-validates members, and so leaves the encoding to `_with_encoder`.
    encodes_in_each_fold = False

    @property
    def scores_mean_readout(self) -> bool:
        """Whether the score is 2p - 1 for a probability p."""
        return False

    def _scorer(self, members: Members) -> Scorer:
        """The fitted model as an operation on rows that are in range. It both scores and is saved."""
        raise NotImplementedError

    def operation(self, members: Members) -> Scorer:
        return Chain([self._preparation], self._scorer(members))

    def _fraud_margin(self, X: Any) -> np.ndarray:
        X = self._scoring_data(X)
        return self._scorer(AS_FITTED)(X)

    def _training_rows(self, X: Any, y: Any, sample_weight: Any = None, keep_units: bool = False) -> TrainingRows:
        """The rows as numbers, less those of weight 0. Extreme columns are rescaled unless `keep_units`."""
        X, y = self._read_training(X, y)
        check_classification_targets(y)
        weights, places = None, np.arange(len(y))
        if sample_weight is not None:
            weights = checked_sample_weight(sample_weight, len(y))
            places = np.flatnonzero(weights)
            X, y, weights = X[places], y[places], weights[places]
        is_fraud = self._find_fraud(y)
        self.typical_row_ = typical_values(X[~is_fraud], self._kinds())
        weights = with_class_weight(y, weights, getattr(self, "class_weight", None))
        return TrainingRows(self._fit_preparation(X, is_fraud, keep_units), is_fraud, weights, places)

    def _find_fraud(self, y: np.ndarray) -> np.ndarray:
        self.classes_, index, counts = np.unique(y, return_inverse=True, return_counts=True)
        if len(self.classes_) == 1:
            raise QfraudError(f"Training needs two classes; got one class, {y[0]}, in all {len(y)} rows.")
        if len(self.classes_) > 2:
            raise QfraudError(f"Only binary classification is supported; got {len(self.classes_)} classes.")
        position = fraud_position(self.classes_, counts)
        self._fraud_position = self._position_in_doubt() if position is None else position
        return index == self._fraud_position

    def _fit_preparation(self, X: np.ndarray, is_fraud: np.ndarray, keep_units: bool) -> np.ndarray:
        units = {} if keep_units else extreme_units(X)
        in_range = Unchanged() if keep_units else InRange(list(units), list(units.values()))
        self._needs_encoding = bool(set(self._kinds()) != {Kind.NUMBER} or np.isnan(X).any())
        if not self._needs_encoding:
            self._preparation = InTurn([FillEmpty(middle_values(X)), in_range])
        elif self.encodes_in_each_fold:
            self._preparation = InTurn([in_range])
        else:
            encoder = Encoder(self._kinds(), style_for(self))
            X = encoder.fit_transform(in_range(X), is_fraud)
            self._preparation = InTurn([in_range, encoder.operation()])
            return X
        return self._preparation(X)

    def _with_encoder(self, member: Any) -> Any:
        """A member that learns the encoding from its own training rows, where the table needs one."""
        if not self._needs_encoding:
            return member
        return make_pipeline(Encoder(self._kinds(), style_for(member)), member)

    def _position_in_doubt(self) -> int:
        """Where neither the labels nor their counts say which is fraud, scikit-learn's positive class is."""
        return 1

    def _scoring_data(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self._preparation(self._read_scoring(X))

    def _seed(self) -> int:
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.allow_nan = True
        return tags


def check_flag(name: str, value: Any) -> None:
    """Any text is true to Python, "false" too."""
    check_choice(name, value, (True, False))


def fraud_score(model: Any, X: Any) -> np.ndarray:
    """The ranking by any classifier that was fitted with 1 for fraud: higher is more suspect."""
    return model.decision_function(X) if hasattr(model, "decision_function") else model.predict_proba(X)[:, 1]


def margin(model: Any, X: Any) -> np.ndarray:
    """The same ranking on a scale where 0 is the model's own boundary, fit for a linear blend."""
    score = partial(fraud_score, model)
    return score(X) if hasattr(model, "decision_function") else LogOdds(score)(X)


def seeded(model: Any, seed: int) -> Any:
    """An unfitted copy with every `random_state` set."""
    model = clone(model)
    return model.set_params(**{name: seed for name in model.get_params() if name.endswith("random_state")})


def as_member(model: Any, seed: Any) -> Any:
    """An unfitted copy for an ensemble. It gets `seed` only where the user set no `random_state`."""
    is_estimator = hasattr(model, "get_params") and not isinstance(model, type)
    if not is_estimator or (isinstance(model, BaseEstimator) and is_regressor(model)):
        raise QfraudError(f"A member must be a classifier, such as SVC(); got {model!r}.")
    model = clone(model)
    # Our own ensembles seed their members themselves.
    settings = model.get_params(deep=not isinstance(model, BinaryClassifier))
    unset = [name for name, value in settings.items() if name.endswith("random_state") and value is None]
    return model.set_params(**dict.fromkeys(unset, seed))
