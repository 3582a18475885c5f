"""Stacking with any number of levels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from qfraud.core.errors import QfraudError, check_choice, check_count
from qfraud.models.common.base import AS_FITTED, BinaryClassifier, Members, as_member, check_flag, margin
from qfraud.models.common.folds import fit_each, out_of_fold
from qfraud.models.common.member_settings import MemberSettings
from qfraud.models.common.repeats import repeat_groups
from qfraud.models.common.weights import fit_member
from qfraud.operations.base import Scorer
from qfraud.operations.composition import Chain, Level


def _label(model: Any, X: np.ndarray) -> np.ndarray:
    return model.predict(X)


RESPONSES = {"score": margin, "label": _label}


class LayeredStack(BinaryClassifier, MemberSettings):
    """Each level's outputs are appended to the columns that the next level sees.

    scikit-learn's StackingClassifier has two levels and puts the outputs first, which would move
    every feature to another qubit.

    Parameters
    ----------
    levels : lists of classifiers, from the first level up. The last list holds the meta model alone.
        `levels__0__1__C` is the C of the first level's second member.
    cv : folds for the outputs that train the next level. None uses in-sample outputs, as Ray does.
    response : "score", or "label" for Ray's hard 0/1 predictions.
    passthrough : whether later levels still see the earlier columns.
    random_state : seeds the folds and every member that has no seed of its own.
    class_weight : "balanced", or a weight for each label. Like `sample_weight`, it goes to every member.
    """

    encodes_in_each_fold = True
    members_argument = "levels"

    def __init__(
        self,
        levels: Sequence[Sequence[Any]],
        cv: int | None = 5,
        response: str = "score",
        passthrough: bool = True,
        random_state: Any = None,
        *,
        class_weight: Any = None,
    ) -> None:
        self.levels = levels
        self.cv = cv
        self.response = response
        self.passthrough = passthrough
        self.random_state = random_state
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "LayeredStack":
        check_choice("response", self.response, RESPONSES)
        check_flag("passthrough", self.passthrough)
        if self.cv is not None:
            check_count("cv", self.cv, least=2)
        are_lists = isinstance(self.levels, Sequence) and all(isinstance(level, Sequence) for level in self.levels)
        if not are_lists or not self.levels or not all(self.levels) or len(self.levels[-1]) != 1:
            raise QfraudError("levels must be non-empty lists of models, and the last must hold exactly one.")
        rows = self._training_rows(X, y, sample_weight)
        groups, seed = repeat_groups(rows.X), self._seed()
        self.levels_ = []
        *lower, (final,) = self._encoding_levels(seed)
        for level in lower:
            fitted = fit_each(level, rows, seed)
            self.levels_.append(fitted)
            step = self._level(fitted, AS_FITTED)
            if self.cv is None:
                X = step(rows.X)
            else:
                X = step.extend(rows.X, out_of_fold(level, rows, groups, self.cv, seed, RESPONSES[self.response]))
            rows = replace(rows, X=X)
        self.final_estimator_ = fit_member(as_member(final, seed), rows)
        return self

    def _encoding_levels(self, seed: int) -> list[list[Any]]:
        """The levels, with an encoder before each member that sees the table's own columns."""
        return [
            [
                self._with_encoder(as_member(member, seed)) if depth == 0 or self.passthrough else member
                for member in level
            ]
            for depth, level in enumerate(self.levels)
        ]

    def _level(self, fitted: list[Any], members: Members) -> Level:
        output = members.label if self.response == "label" else members.margin
        return Level([output(model) for model in fitted], bool(self.passthrough))

    def _scorer(self, members: Members) -> Scorer:
        return Chain([self._level(fitted, members) for fitted in self.levels_], members.margin(self.final_estimator_))
