"""Ray's bagging: every member sees all fraud rows and its own share of the others."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.metrics import f1_score

from qfraud.core.errors import check_choice, check_count
from qfraud.core.parallel import run_tasks
from qfraud.models.common.base import AS_FITTED, BinaryClassifier, Members, as_member, check_flag
from qfraud.models.common.weights import TrainingRows, fit_member
from qfraud.operations.base import Scorer
from qfraud.operations.composition import Vote

VOTINGS = ("majority", "f1")


class BaggedClassifier(BinaryClassifier):
    """A vote of `n_estimators` copies of `estimator`, each fitted on a balanced bag.

    The bags take the other rows in turn, starting again when they run out.

    Parameters
    ----------
    voting : "majority", or "f1" to weigh each member by its F1 on all the training rows.
    shuffle : whether to shuffle the other rows first. Without it the bags follow their order.
    bag_size : the other rows in each bag; None is as many as there are fraud rows.
    random_state : seeds the shuffle, and the members unless `estimator` has a seed of its own.
    class_weight : "balanced", or a weight for each label. Like `sample_weight`, it goes to every member.
    """

    def __init__(
        self,
        estimator: Any,
        n_estimators: int = 5,
        voting: str = "majority",
        shuffle: bool = True,
        bag_size: int | None = None,
        random_state: Any = None,
        *,
        class_weight: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.voting = voting
        self.shuffle = shuffle
        self.bag_size = bag_size
        self.random_state = random_state
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "BaggedClassifier":
        check_count("n_estimators", self.n_estimators)
        check_count("bag_size", 1 if self.bag_size is None else self.bag_size)
        check_choice("voting", self.voting, VOTINGS)
        check_flag("shuffle", self.shuffle)
        rows = self._training_rows(X, y, sample_weight)
        generator = np.random.default_rng(self._seed())
        fraud, others = np.flatnonzero(rows.is_fraud), np.flatnonzero(~rows.is_fraud)
        others = generator.permutation(others) if self.shuffle else others
        shares = np.resize(others, (self.n_estimators, self.bag_size or min(len(fraud), len(others))))
        tasks = [
            (self.estimator, rows, np.concatenate([fraud, share]), int(generator.integers(2**31 - 1)))
            for share in shares
        ]
        members = run_tasks(_fit_member, tasks, "bags", threads=True)
        self.estimators_ = [member.model for member in members]
        self.f1_ = np.array([member.f1 for member in members])
        return self

    def votes(self, X: Any) -> np.ndarray:
        """Each member's vote, 1 for fraud or -1, in a column of its own."""
        X = self._scoring_data(X)
        return self._vote(AS_FITTED, self.voting).votes(X)

    def combine(self, votes: np.ndarray, voting: str) -> np.ndarray:
        return self._vote(AS_FITTED, voting).combine(votes)

    def _vote(self, members: Members, voting: str) -> Vote:
        weights = self.f1_ if voting == "f1" and self.f1_.any() else None
        return Vote([members.label(model) for model in self.estimators_], weights)

    def _scorer(self, members: Members) -> Scorer:
        return self._vote(members, self.voting)


@dataclass(frozen=True)
class _Member:
    model: Any
    f1: float


def _fit_member(estimator: Any, rows: TrainingRows, bag: np.ndarray, seed: int) -> _Member:
    member = fit_member(as_member(estimator, seed), rows[bag])
    return _Member(member, float(f1_score(rows.is_fraud, member.predict(rows.X) == 1, sample_weight=rows.weights)))


def fit_and_vote(bagged: BaggedClassifier, X: np.ndarray, y: np.ndarray, test: np.ndarray) -> dict[str, np.ndarray]:
    """The test scores under each way of voting, from one set of members."""
    votes = bagged.fit(X, y).votes(test)
    return {voting: bagged.combine(votes, voting) for voting in VOTINGS}
