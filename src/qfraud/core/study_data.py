"""A study's data and its splits."""

from dataclasses import dataclass, field

import numpy as np

UNKNOWN = -1


@dataclass
class Dataset:
    """Rows are accounts or transactions. `labels` are 1 for fraud, 0 for the others, or UNKNOWN.

    In a graph, `edges` has a row of sources and a row of targets, and the networks see the first
    `local` columns of `X`.
    """

    X: np.ndarray
    names: list[str]
    labels: np.ndarray
    edges: np.ndarray | None = None
    step: np.ndarray | None = None
    local: int | None = None


def no_rows() -> np.ndarray:
    return np.zeros(0, int)


@dataclass
class Split:
    """`known` has the labels of the training, validation and bag rows, and UNKNOWN for all others."""

    known: np.ndarray
    train: np.ndarray
    test: np.ndarray
    validation: np.ndarray = field(default_factory=no_rows)
    bag: np.ndarray = field(default_factory=no_rows)
    hidden: np.ndarray = field(default_factory=no_rows)

    def visible_edges(self, edges: np.ndarray) -> np.ndarray:
        """The edges that training may see: those that touch no hidden node."""
        return edges[:, ~np.isin(edges, self.hidden).any(axis=0)]
