"""Scoring from LightGBM's own text file.

LightGBM is not asked to read it: importing it imports scikit-learn, and a damaged file can crash it.
"""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qfraud.operations.base import Scorer, require
from qfraud.operations.trees import LEAF, Tree, TreeSum

# The bits of a split's decision_type that mean "categorical" and "zero is missing".
UNSUPPORTED_SPLITS = 0b0101


@dataclass
class LightGbmFile(Scorer):
    """The raw score, which is the log-odds."""

    content: bytes

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return self._sum(X)

    @cached_property
    def _sum(self) -> TreeSum:
        text, end, _ = self.content.partition(b"\nend of trees")
        require(end, "LightGBM's file is cut short")
        header, *trees = text.decode().split("\nTree=")
        entries = _entries(header)
        require(entries["num_tree_per_iteration"] == "1", "LightGBM has more than two classes")
        require(len(entries["tree_sizes"].split()) == len(trees), "LightGBM's file lacks a tree")
        return TreeSum([_tree(_entries(tree)) for tree in trees], start=np.float64(0))

    def check(self, columns: int) -> None:
        self._sum.check(columns)


def _entries(text: str) -> dict[str, str]:
    return dict(re.findall(r"^(\w+)=(.*)$", text, re.MULTILINE))


def _tree(entries: dict[str, str]) -> Tree:
    def numbers(name: str, dtype: type) -> np.ndarray:
        return np.array(entries[name].split(), dtype)

    require(entries["is_linear"] == "0", "linear_tree is not supported")
    unsupported = numbers("decision_type", np.int64) & UNSUPPORTED_SPLITS
    require(not unsupported.any(), "categorical features and zero_as_missing are not supported")
    thresholds, values = numbers("threshold", float), numbers("leaf_value", float)
    splits, leaves = len(thresholds), len(values)
    require(leaves == splits + 1 and np.isfinite(values).all(), "a LightGBM tree lacks a leaf")

    def children(name: str) -> np.ndarray:
        # LightGBM writes leaf k as -k - 1. Here the leaves follow the splits.
        child = numbers(name, np.int64)
        return np.append(np.where(child < 0, splits - child - 1, child), np.full(leaves, LEAF))

    return Tree(
        feature=np.pad(numbers("split_feature", np.int64), (0, leaves)),
        threshold=np.pad(thresholds, (0, leaves)),
        left=children("left_child"),
        right=children("right_child"),
        value=np.pad(values, (splits, 0)),
    )
