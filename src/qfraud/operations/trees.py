"""Decision trees, and the mean of several."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from qfraud.core.arrays import blocks
from qfraud.operations.base import Scorer, require, require_floats, require_indices

# What a leaf has for a child.
LEAF = -1
# Up to this many nodes, trying every split on every row is quicker than following each row's path.
FEW_NODES = 127
BLOCK_ROWS = 16384
STEPS_BETWEEN_SWEEPS = 4


@dataclass
class Tree:
    """Node 0 is the root, and children follow their parent. A row goes left if its feature is at most the threshold."""

    feature: np.ndarray
    threshold: np.ndarray
    left: np.ndarray
    right: np.ndarray
    value: np.ndarray

    def values_for(self, columns: np.ndarray) -> np.ndarray:
        """`columns` is X transposed, so that each feature is contiguous."""
        leaves = self._try_every_split(columns) if len(self.left) <= FEW_NODES else self._follow_paths(columns)
        return self.value.take(leaves)

    def _try_every_split(self, columns: np.ndarray) -> np.ndarray:
        # From the leaves up: the leaf that each row would end in, had it reached this node.
        ends: list[Any] = list(np.arange(len(self.left), dtype=np.int8))
        nodes = zip(self.feature.tolist(), self.threshold.tolist(), self.left.tolist(), self.right.tolist())
        for node, (feature, threshold, left, right) in reversed(list(enumerate(nodes))):
            if left != LEAF:
                goes_right = (columns[feature] > threshold).view(np.int8)
                # This is np.where without its branches, and many times quicker.
                ends[node] = ends[left] + goes_right * (ends[right] - ends[left])
        return ends[0]

    def _follow_paths(self, columns: np.ndarray) -> np.ndarray:
        is_leaf, count = self.left == LEAF, columns.shape[1]
        # Node n's children are at 2n and 2n + 1, and a leaf leads to itself.
        children = np.where(is_leaf, np.arange(len(is_leaf)), [self.left, self.right]).T.ravel()
        column_start = self.feature * count
        leaves = np.empty(count, np.int64)
        rows, nodes = np.arange(count), np.zeros(count, np.int64)
        while len(rows):
            for _ in range(STEPS_BETWEEN_SWEEPS):
                goes_right = columns.take(column_start.take(nodes) + rows) > self.threshold.take(nodes)
                nodes = children.take(2 * nodes + goes_right)
            leaves[rows] = nodes
            under_way = np.flatnonzero(~is_leaf.take(nodes))
            rows, nodes = rows.take(under_way), nodes.take(under_way)
        return leaves

    def check(self, columns: int) -> None:
        size = len(self.left)
        require(size and self.feature.shape == self.left.shape == self.right.shape, "a tree's arrays differ in length")
        require_floats(self.threshold, size)
        require_floats(self.value, size)
        require_indices(self.feature, columns)
        splits = np.flatnonzero(self.left != LEAF)
        for children in (self.left[splits], self.right[splits]):
            require_indices(children, size)
            require((children > splits).all(), "a tree has a loop")


def tree_of(nodes: Mapping[str, np.ndarray], values: np.ndarray) -> Tree:
    """From scikit-learn's table of nodes."""
    return Tree(
        feature=np.maximum(nodes["feature"], 0, dtype=np.int64),
        threshold=nodes["threshold"].astype(float),
        left=nodes["left_child"].astype(np.int64),
        right=nodes["right_child"].astype(np.int64),
        value=values.astype(float),
    )


def fitted_tree(tree: Any, values: np.ndarray) -> Tree:
    """From the `tree_` of a scikit-learn estimator, with these values at its nodes."""
    children = {"left_child": tree.children_left, "right_child": tree.children_right}
    return tree_of({"feature": tree.feature, "threshold": tree.threshold, **children}, values)


def sum_trees(trees: Sequence[Tree], X: np.ndarray, start: np.floating) -> np.ndarray:
    """Adds in the trees' order and in the precision of `start`, as the libraries that grew them do."""
    total = np.full(len(X), start)
    for block in blocks(len(X), X.shape[1], least=BLOCK_ROWS):
        columns = np.ascontiguousarray(X[block].T, float)
        for tree in trees:
            total[block] += tree.values_for(columns).astype(total.dtype, copy=False)
    return total


@dataclass
class Forest(Scorer):
    """The mean of scikit-learn's trees, which see their input as float32."""

    trees: list[Tree]

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return sum_trees(self.trees, X.astype(np.float32), np.float64(0)) / len(self.trees)

    def check(self, columns: int) -> None:
        require(self.trees, "a forest has no trees")
        for tree in self.trees:
            tree.check(columns)


def fraud_share(estimators: Iterable[Any]) -> Forest:
    """The probability of class 1 by fitted scikit-learn trees."""
    return Forest([fitted_tree(estimator.tree_, estimator.tree_.value[:, 0, 1]) for estimator in estimators])
