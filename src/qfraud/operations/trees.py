"""Decision trees, and the mean of several."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from qfraud.core.arrays import blocks
from qfraud.operations.base import Scorer, require, require_floats, require_indices

# What a leaf has for a child.
LEAF = -1
# Up to this many nodes, trying every split on every row is quicker than following each row's path.
FEW_NODES = 127
# Up to this many rows, NumPy's time for each call matters most, so all trees are walked at once.
FEW_ROWS = 1000
BLOCK_ROWS = 32768
STEPS_BETWEEN_SWEEPS = 4
# Up to this many thresholds on a feature, comparing with each is quicker than a binary search.
FEW_EDGES = 64


@dataclass(frozen=True)
class _Leaf:
    node: np.int8

    def leaves(self, columns: np.ndarray) -> np.int8:
        return self.node


@dataclass(frozen=True)
class _Split:
    """A small tree as Python objects. Looking each node up in arrays would take as long as comparing the rows."""

    feature: int
    threshold: np.generic
    left: "_Split | _Leaf"
    right: "_Split | _Leaf"

    def leaves(self, columns: np.ndarray) -> np.ndarray:
        """The leaf that each row would end in, had it reached this split."""
        on_left, on_right = self.left.leaves(columns), self.right.leaves(columns)
        # This is np.where(goes_right, on_right, on_left) without its branches, and many times quicker.
        leaves = (columns[self.feature] > self.threshold).view(np.int8)
        leaves *= on_right - on_left
        leaves += on_left
        return leaves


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
        if len(self.left) <= FEW_NODES:
            return _at(self.value, self._root.leaves(columns))
        return self.values_from(np.zeros(1, np.int64), columns)[0]

    @cached_property
    def _root(self) -> _Split | _Leaf:
        return self._nested(0)

    def _nested(self, node: int) -> _Split | _Leaf:
        if self.left[node] == LEAF:
            return _Leaf(np.int8(node))
        left, right = self._nested(self.left[node]), self._nested(self.right[node])
        return _Split(int(self.feature[node]), self.threshold[node], left, right)

    def values_from(self, roots: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """For each of the `roots`, the value of the leaf that each row reaches from there."""
        count = columns.shape[1]
        # A walk is one row on its way down from one root.
        rows, nodes = np.tile(np.arange(count), len(roots)), roots.repeat(count)
        walks, leaves = np.arange(len(rows)), np.empty(len(rows), np.int64)
        starts = self.feature * count
        while len(walks):
            for _ in range(STEPS_BETWEEN_SWEEPS):
                goes_right = _at(columns, _at(starts, nodes) + rows) > _at(self.threshold, nodes)
                nodes = _at(self._children, 2 * nodes + goes_right.view(np.int8))
            leaves[walks] = nodes
            under_way = np.flatnonzero(self.left.take(nodes) != LEAF)
            walks, rows, nodes = walks.take(under_way), rows.take(under_way), nodes.take(under_way)
        return self.value.take(leaves).reshape(len(roots), count)

    @cached_property
    def _children(self) -> np.ndarray:
        """Node n's children are at 2n and 2n + 1, and a leaf leads to itself."""
        return np.where(self.left == LEAF, np.arange(len(self.left)), [self.left, self.right]).T.ravel()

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
        parents = np.bincount(np.append(self.left[splits], self.right[splits]), minlength=1)
        require(parents.max() <= 1, "a tree's branches join")


def _at(values: np.ndarray, places: np.ndarray | np.integer) -> np.ndarray:
    """A tree's places were checked when it was loaded, and checking them again takes a third longer."""
    return values.take(places, mode="clip")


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


class _Bins:
    """A value's bin is the number of its feature's thresholds below it. Such small numbers are quick to compare."""

    def __init__(self, nodes: Tree) -> None:
        by_feature = np.argsort(nodes.feature)
        by_feature = by_feature[nodes.left[by_feature] != LEAF]
        features, starts = np.unique(nodes.feature[by_feature], return_index=True)
        splits = dict(zip(features, np.split(by_feature, starts[1:])))
        self._edges = {feature: np.unique(nodes.threshold[own]) for feature, own in splits.items()}
        most_edges = max(map(len, self._edges.values()), default=0)
        # For each node, the last bin that goes left.
        self.thresholds = np.zeros(len(nodes.left), np.min_scalar_type(most_edges))
        for feature, own in splits.items():
            self.thresholds[own] = self._edges[feature].searchsorted(nodes.threshold[own])

    def of(self, columns: np.ndarray) -> np.ndarray:
        bins = np.zeros(columns.shape, self.thresholds.dtype)
        for feature, edges in self._edges.items():
            if len(edges) <= FEW_EDGES:
                np.sum(columns[feature] > edges[:, None], axis=0, dtype=bins.dtype, out=bins[feature])
            else:
                bins[feature] = edges.searchsorted(columns[feature])
        return bins


@dataclass
class TreeSum:
    """Adds in the trees' order and in the precision of `start`, as the libraries that grew them do."""

    trees: Sequence[Tree]
    start: np.floating

    def __call__(self, X: np.ndarray) -> np.ndarray:
        total = np.full(len(X), self.start)
        for block in blocks(len(X), X.shape[1], least=BLOCK_ROWS):
            for values in self._values_of_each_tree(np.ascontiguousarray(X[block].T, float)):
                total[block] += values.astype(total.dtype, copy=False)
        return total

    def _values_of_each_tree(self, columns: np.ndarray) -> Iterable[np.ndarray]:
        if not self.trees:
            return []
        if columns.shape[1] <= FEW_ROWS:
            return self._joined.values_from(self._roots, columns)
        binned = self._bins.of(columns)
        return (tree.values_for(binned) for tree in self._trees_on_bins)

    @cached_property
    def _bins(self) -> _Bins:
        return _Bins(self._joined)

    @cached_property
    def _trees_on_bins(self) -> list[Tree]:
        thresholds = np.split(self._bins.thresholds, self._roots[1:])
        return [replace(tree, threshold=own) for tree, own in zip(self.trees, thresholds)]

    @cached_property
    def _roots(self) -> np.ndarray:
        return np.cumsum([0, *(len(tree.left) for tree in self.trees[:-1])])

    @cached_property
    def _joined(self) -> Tree:
        """The nodes of all the trees in one table."""
        own_root = self._roots.repeat([len(tree.left) for tree in self.trees])
        left = np.concatenate([tree.left for tree in self.trees])
        return Tree(
            feature=np.concatenate([tree.feature for tree in self.trees]),
            threshold=np.concatenate([tree.threshold for tree in self.trees]),
            left=np.where(left == LEAF, LEAF, left + own_root),
            right=np.concatenate([tree.right for tree in self.trees]) + own_root,
            value=np.concatenate([tree.value for tree in self.trees]),
        )

    def check(self, columns: int) -> None:
        for tree in self.trees:
            tree.check(columns)


@dataclass
class Forest(Scorer):
    """The mean of scikit-learn's trees, which see their input as float32."""

    trees: list[Tree]

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return self._sum(X.astype(np.float32)) / len(self.trees)

    @cached_property
    def _sum(self) -> TreeSum:
        return TreeSum(self.trees, start=np.float64(0))

    def check(self, columns: int) -> None:
        require(self.trees, "a forest has no trees")
        self._sum.check(columns)


def fraud_share(estimators: Iterable[Any]) -> Forest:
    """The probability of class 1 by fitted scikit-learn trees."""
    return Forest([fitted_tree(estimator.tree_, estimator.tree_.value[:, 0, 1]) for estimator in estimators])
