"""Operations that are made of others."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from qfraud.core.arrays import map_rows
from qfraud.core.magnitudes import in_range
from qfraud.operations.base import Score, Scorer, Transform, check_scorers, require, require_floats

BLEND_ROWS = 32768


def side_by_side(members: list[Score], X: np.ndarray) -> np.ndarray:
    """Members that all begin with the same costly step share it."""
    chains = [member for member in members if isinstance(member, Chain) and member.transforms]
    firsts = [chain.transforms[0] for chain in chains]
    if len(chains) == len(members) and all(first.can_stand_for(firsts[0]) for first in firsts):
        X, members = firsts[0](X), [Chain(chain.transforms[1:], chain.scorer) for chain in chains]
    return np.column_stack([member(X) for member in members])


@dataclass
class Chain(Scorer):
    """The transforms in turn, and then the scorer."""

    transforms: list[Transform]
    scorer: Score

    def __call__(self, X: np.ndarray) -> np.ndarray:
        for transform in self.transforms:
            X = transform(X)
        return self.scorer(X)

    def check(self, columns: int) -> None:
        for transform in self.transforms:
            columns = transform.check(columns)
        check_scorers(columns, self.scorer)


@dataclass
class LogOdds(Scorer):
    """From a probability to a scale on which 0 is the boundary."""

    probability: Score

    def __call__(self, X: np.ndarray) -> np.ndarray:
        # Forests give exactly 0 and 1, whose log-odds are infinite.
        return logit(0.002 + 0.996 * self.probability(X).astype(float))

    def check(self, columns: int) -> None:
        check_scorers(columns, self.probability)


@dataclass
class Margin(Scorer):
    """How far a score is above the cutoff from which rows are flagged."""

    score: Score
    cutoff: float

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return self.score(X) - self.cutoff

    def check(self, columns: int) -> None:
        check_scorers(columns, self.score)


@dataclass
class Label(Scorer):
    """1 where the margin is above 0, and 0 elsewhere."""

    margin: Score

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return np.where(self.margin(X) > 0, 1, 0)

    def check(self, columns: int) -> None:
        check_scorers(columns, self.margin)


@dataclass
class Level(Transform):
    """A level of a stack. Its members' outputs follow the columns, or without `passthrough` replace them."""

    members: list[Score]
    passthrough: bool

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return self.extend(X, side_by_side(self.members, X))

    def extend(self, X: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        # A linear model's score for a huge value is huge too.
        outputs = in_range(outputs, units={})
        return np.hstack([X, outputs]) if self.passthrough else outputs

    def check(self, columns: int) -> int:
        check_scorers(columns, *self.members)
        return columns + len(self.members) if self.passthrough else len(self.members)


@dataclass
class Vote(Scorer):
    """The mean vote of members that give labels. Without `weights` they count the same."""

    members: list[Score]
    weights: np.ndarray | None

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return self.combine(self.votes(X))

    def votes(self, X: np.ndarray) -> np.ndarray:
        return 2.0 * side_by_side(self.members, X) - 1

    def combine(self, votes: np.ndarray) -> np.ndarray:
        return np.average(votes, axis=1, weights=self.weights)

    def check(self, columns: int) -> None:
        check_scorers(columns, *self.members)
        if self.weights is not None:
            require_floats(self.weights, len(self.members))
            require(self.weights.min() >= 0 and self.weights.any(), "no member of a vote counts")


@dataclass
class WeightedSum(Scorer):
    """A calibrated blend of the members' margins."""

    members: list[Score]
    weights: np.ndarray
    bias: float

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return map_rows(self._sum, X, width=BLEND_ROWS, least=BLEND_ROWS)

    def _sum(self, X: np.ndarray) -> np.ndarray:
        return side_by_side(self.members, X) @ self.weights + self.bias

    def check(self, columns: int) -> None:
        check_scorers(columns, *self.members)
        require_floats(self.weights, len(self.members))
