"""QBoost: an annealer chooses which weak learners vote."""

from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.validation import check_is_fitted

from qfraud.annealing.qubo import qboost_qubo
from qfraud.annealing.solve import minimise
from qfraud.core.errors import QfraudError, check_count, check_number
from qfraud.models.common.base import BinaryClassifier, Members
from qfraud.models.common.spec import ModelSpec
from qfraud.models.common.weights import balanced_shares
from qfraud.operations.base import Scorer
from qfraud.operations.trees import Forest, fitted_tree


class NoTreeKept(QfraudError):
    """The price of a tree is above what any tree gains."""


class QBoostClassifier(BinaryClassifier):
    """Grows N trees h_i with AdaBoost's reweighting, then keeps those with w_i = 1 at the minimum of

        mean((sum_i w_i h_i(x) / N - y)^2) + regularization / N * sum_i w_i,

    where the two classes weigh the same. The score is the mean vote of the trees that are kept.

    Parameters
    ----------
    n_estimators, max_depth, max_features : the trees, as in scikit-learn.
    sampler : any dimod sampler; None is simulated annealing.
    regularization : the price of keeping a tree, in units of 1 / N. From about 2 on, none is kept.
    num_reads : samples to draw, for samplers that take that option.
    class_weight : a weight for the rows of each label, in place of classes that weigh the same.
    """

    def __init__(
        self,
        n_estimators: int = 50,
        sampler: Any = None,
        random_state: Any = None,
        *,
        max_depth: int = 3,
        max_features: float | str | None = None,
        regularization: float = 0.0,
        num_reads: int = 20,
        class_weight: Any = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.sampler = sampler
        self.random_state = random_state
        self.max_depth = max_depth
        self.max_features = max_features
        self.regularization = regularization
        self.num_reads = num_reads
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "QBoostClassifier":
        check_count("n_estimators", self.n_estimators)
        rows = self._training_rows(X, y, sample_weight)
        self.seed_ = self._seed()
        signs = np.where(rows.is_fraud, 1.0, -1.0)
        shares = balanced_shares(rows.is_fraud, rows.counts) if self.class_weight is None else rows.shares
        votes = self._grow(np.asfortranarray(rows.X, np.float32), signs, shares)
        self.qubo_ = qboost_qubo(votes, signs, shares, penalty=0)
        return self.select(self.regularization)

    def _grow(self, X: np.ndarray, signs: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Fit `estimators_`, and return their votes on X, a column for each."""
        self.estimators_ = []
        votes = np.empty((len(X), self.n_estimators))
        for index, seed in enumerate(np.random.default_rng(self.seed_).integers(2**31, size=self.n_estimators)):
            tree = DecisionTreeClassifier(
                max_depth=self.max_depth, max_features=self.max_features, random_state=int(seed)
            )
            with config_context(assume_finite=True):
                self.estimators_.append(tree.fit(X, signs, sample_weight=weights))
            votes[:, index] = _node_votes(tree)[tree.tree_.apply(X)]
            wrong = votes[:, index] != signs
            error = np.clip(weights[wrong].sum(), 1e-10, 0.5)
            weights = np.where(wrong, weights * (1 - error) / error, weights)
            weights /= weights.sum()
        return votes

    def select(self, regularization: float) -> "QBoostClassifier":
        """Choose again among the fitted trees at another price, without growing them again."""
        check_is_fitted(self, "qubo_")
        if regularization != 0:
            check_number("regularization", regularization)
        size = len(self.qubo_)
        qubo = self.qubo_ + np.eye(size) * regularization / size
        best = minimise(qubo, (size, 100 * size**2), self.sampler, self.num_reads, self.seed_)
        if regularization and not best.values.any():
            raise NoTreeKept(f"regularization={regularization} keeps no tree. Lower it.")
        self.energy_ = best.energy
        # Where no tree beats guessing, the first stands in, so that there is a vote.
        self.kept_ = np.flatnonzero(best.values) if best.values.any() else np.array([0])
        kept = [self.estimators_[index] for index in self.kept_]
        self._voters = Forest([fitted_tree(tree.tree_, _node_votes(tree)) for tree in kept])
        return self

    def _scorer(self, members: Members) -> Scorer:
        return self._voters


def _node_votes(tree: DecisionTreeClassifier) -> np.ndarray:
    return tree.classes_[tree.tree_.value[:, 0].argmax(axis=1)]


SPEC = ModelSpec("qboost", "QBoost", QBoostClassifier, grid={"max_depth": [2, 3]}, most_rows=4000)
