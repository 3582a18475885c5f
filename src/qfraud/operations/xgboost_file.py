"""Scoring from XGBoost's own UBJSON file.

XGBoost is not asked to read it: importing it imports scikit-learn, and a damaged file can crash it.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from qfraud.operations.base import Scorer, require
from qfraud.operations.trees import Tree, TreeSum
from qfraud.operations.ubjson import read_ubjson


@dataclass
class XgboostFile(Scorer):
    """The probability, worked out in float32 as XGBoost does."""

    content: bytes

    def __call__(self, X: np.ndarray) -> np.ndarray:
        odds = self._sum(X.astype(np.float32))
        # NumPy's float32 exponential rounds less well than the C library's. Past 88.7 it would overflow.
        return 1 / (1 + np.exp(np.minimum(-odds, 88.7), dtype=float).astype(np.float32))

    @cached_property
    def _sum(self) -> TreeSum:
        document = read_ubjson(self.content)
        # A snapshot, unlike a model file, holds the training settings beside the model.
        learner = document.get("Model", document)["learner"]
        booster = learner["gradient_booster"]
        is_plain = booster["name"] == "gbtree" and "weight_drop" not in booster["model"]
        require(is_plain, 'only booster="gbtree" is supported')
        require(learner["objective"]["name"] == "binary:logistic", 'only objective="binary:logistic" is supported')
        base_score = np.float32(learner["learner_model_param"]["base_score"].strip("[]"))
        require(0 < base_score < 1, "XGBoost's base_score is no probability")
        base_odds = np.float32(-np.log(float(1 / base_score - 1)))
        return TreeSum([_tree(tree) for tree in booster["model"]["trees"]], start=base_odds)

    def check(self, columns: int) -> None:
        self._sum.check(columns)


def _tree(tree: dict[str, Any]) -> Tree:
    require(not np.any(tree["split_type"]), "categorical features are not supported")
    # A split's threshold and a leaf's value share one array.
    numbers = tree["split_conditions"].astype(float)
    require(np.isfinite(numbers).all(), "an XGBoost tree has a value that is not finite")
    left = tree["left_children"].astype(np.int64)
    return Tree(
        # A node that was pruned away keeps a feature that is out of range.
        feature=np.where(left < 0, 0, tree["split_indices"]).astype(np.int64),
        # XGBoost goes left strictly below the threshold.
        threshold=np.nextafter(numbers, -np.inf),
        left=left,
        right=tree["right_children"].astype(np.int64),
        value=numbers,
    )
