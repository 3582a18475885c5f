"""Stacking with any number of levels."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from qfraud.core.errors import QfraudError, check_choice
from qfraud.models.base import BinaryClassifier, margin, seeded
from qfraud.models.folds import fit_each, out_of_fold


def _label(model: Any, X: np.ndarray) -> np.ndarray:
    return model.predict(X)


RESPONSES = {"score": margin, "label": _label}


class LayeredStack(BinaryClassifier):
    """Each level's outputs are appended to the columns that the next level sees.

    scikit-learn's StackingClassifier has two levels and puts the outputs first, which would move
    every feature to another qubit.

    Parameters
    ----------
    levels : lists of classifiers, from the first level up. The last list holds the meta model alone.
    cv : folds for the outputs that train the next level. None uses in-sample outputs, as Ray does.
    response : "score", or "label" for Ray's hard 0/1 predictions.
    passthrough : whether later levels still see the earlier columns.
    random_state : seeds the folds and every member.
    """

    def __init__(
        self,
        levels: Sequence[Sequence[Any]],
        cv: int | None = 5,
        response: str = "score",
        passthrough: bool = True,
        random_state: Any = None,
    ) -> None:
        self.levels = levels
        self.cv = cv
        self.response = response
        self.passthrough = passthrough
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> "LayeredStack":
        check_choice("response", self.response, RESPONSES)
        if not self.levels or not all(self.levels) or len(self.levels[-1]) != 1:
            raise QfraudError("levels must be non-empty lists of models, and the last must hold exactly one.")
        X, is_fraud = self._training_data(X, y)
        labels = is_fraud.astype(int)
        seed = self._seed()
        self.levels_ = []
        for level in self.levels[:-1]:
            fitted = fit_each(level, X, labels, seed)
            self.levels_.append(fitted)
            if self.cv is None:
                X = self._extend(X, self._outputs(fitted, X))
            else:
                X = self._extend(X, out_of_fold(level, X, labels, self.cv, seed, RESPONSES[self.response]))
        self.final_estimator_ = seeded(self.levels[-1][0], seed).fit(X, labels)
        return self

    def _outputs(self, level: list[Any], X: np.ndarray) -> np.ndarray:
        return np.column_stack([RESPONSES[self.response](model, X) for model in level])

    def _extend(self, X: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        return np.hstack([X, outputs]) if self.passthrough else outputs

    def decision_function(self, X: Any) -> np.ndarray:
        X = self._scoring_data(X)
        for level in self.levels_:
            X = self._extend(X, self._outputs(level, X))
        return margin(self.final_estimator_, X)
