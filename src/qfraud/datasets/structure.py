"""Node features from a directed graph's edges."""

from itertools import product

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

Columns = dict[str, np.ndarray]
PAGERANK_ROUNDS = 30
DEEPEST_CHAIN = 64
LONGEST_WALK = 6
DIFFUSION_ROUNDS = (4, 16)
HUB_DEGREE = 10


class Neighbourhoods:
    """Sums, means and extremes over each node's predecessors ("in"), successors ("out") or both ("any")."""

    def __init__(self, edges: np.ndarray, nodes: int) -> None:
        forward = sparse.csr_array((np.ones(edges.shape[1], bool), tuple(edges)), (nodes, nodes))
        links = {"out": forward, "in": forward.T, "any": forward + forward.T}
        self.links = {way: sparse.csr_array(matrix, dtype=np.float32) for way, matrix in links.items()}
        self.degree = {way: np.diff(matrix.indptr).astype(np.float32) for way, matrix in self.links.items()}

    def mean(self, way: str, values: np.ndarray) -> np.ndarray:
        return ((self.links[way] @ values).T / self.degree[way].clip(1)).T

    def extreme(self, way: str, values: np.ndarray, pick: np.ufunc = np.maximum) -> np.ndarray:
        matrix, result = self.links[way], np.zeros_like(values)
        linked = self.degree[way] > 0
        result[linked] = pick.reduceat(values[matrix.indices], matrix.indptr[:-1][linked])
        return result

    def pagerank(self, way: str) -> np.ndarray:
        """Unnormalised, so that it doesn't depend on the rest of the graph."""
        back = {"in": "out", "out": "in", "any": "any"}[way]
        rank = np.ones(len(self.degree[way]), np.float32)
        for _ in range(PAGERANK_ROUNDS):
            rank = 0.15 + 0.85 * (self.links[way] @ (rank / self.degree[back].clip(1)))
        return rank

    def depth(self, way: str) -> np.ndarray:
        """The length of the longest path, up to DEEPEST_CHAIN."""
        depth = np.zeros(len(self.degree[way]), np.float32)
        for _ in range(DEEPEST_CHAIN):
            depth = self.extreme(way, depth + 1)
        return depth

    def components(self) -> np.ndarray:
        """Numbered from 0 in the order of their first nodes."""
        labels = connected_components(self.links["any"], directed=False)[1]
        _, first, position = np.unique(labels, return_index=True, return_inverse=True)
        return first.argsort().argsort()[position]


def local_features(graph: Neighbourhoods) -> Columns:
    """What describes a node's own place in the graph."""
    columns = {f"{way}_degree": np.log1p(degree) for way, degree in graph.degree.items()}
    columns |= {f"has_{way}": np.sign(graph.degree[way]) for way in ("in", "out")}
    return columns | _far_reaching_features(graph)


def _far_reaching_features(graph: Neighbourhoods) -> Columns:
    columns = {f"{way}_pagerank": np.log(graph.pagerank(way)) for way in graph.links}
    return columns | {f"{way}_depth": np.log1p(graph.depth(way)) for way in ("in", "out")}


def neighbour_features(graph: Neighbourhoods, columns: Columns) -> Columns:
    """One hop back and forward, like Elliptic's own aggregated features."""
    result = {}
    for (name, values), way in product(columns.items(), ("in", "out")):
        result[f"{way}_mean_{name}"] = graph.mean(way, values)
        result[f"{way}_max_{name}"] = graph.extreme(way, values)
    return result


def path_means(graph: Neighbourhoods, values: np.ndarray, hops: int, rows: np.ndarray) -> np.ndarray:
    """For `rows`, the means of the columns along every sequence of up to `hops` steps in or out."""
    blocks = []
    for way in ("in", "out"):
        means = graph.mean(way, values)
        blocks.append(means[rows])
        if hops > 1:
            blocks.append(path_means(graph, means, hops - 1, rows))
    return np.hstack(blocks)


def _walk_counts(graph: Neighbourhoods) -> np.ndarray:
    counts = []
    for links in graph.links.values():
        walks = links @ np.ones(links.shape[0])
        for _ in range(LONGEST_WALK - 1):
            walks = links @ walks
            counts.append(np.log1p(walks))
    return np.column_stack(counts)


def _surroundings(graph: Neighbourhoods) -> np.ndarray:
    """How much of a node's wider area is chain links, forks, merges, ends and hubs."""
    into, out = graph.degree["in"], graph.degree["out"]
    kinds = [(into == a) & (out == b) for a, b in product(range(3), repeat=2) if a or b]
    shares = np.column_stack([*kinds, into > 2, out > 2, graph.degree["any"] >= HUB_DEGREE]).astype(np.float32)
    kept = []
    for done in range(1, max(DIFFUSION_ROUNDS) + 1):
        shares = (shares + graph.mean("any", shares)) / 2
        if done in DIFFUSION_ROUNDS:
            kept.append(shares)
    return np.hstack(kept)


def multi_hop_features(graph: Neighbourhoods, own: np.ndarray, hops: int, rows: np.ndarray) -> np.ndarray:
    """For each of `rows`, the graph's shape for `hops` directed steps around it."""
    degrees = np.log1p(np.column_stack([graph.degree["in"], graph.degree["out"]]))
    shape = np.column_stack(list(local_features(graph).values()))
    far_reaching = np.column_stack(list(_far_reaching_features(graph).values()))
    blocks = [shape[rows], path_means(graph, degrees, hops, rows), path_means(graph, far_reaching, 1, rows)]
    spread = highest = degrees
    for _ in range(hops + 1):
        spread, highest = graph.mean("any", spread), graph.extreme("any", highest)
        blocks += [spread[rows], highest[rows]]
    blocks += [graph.extreme(way, degrees, pick)[rows] for way in ("in", "out") for pick in (np.minimum, np.maximum)]
    blocks += [columns[rows] for columns in (_walk_counts(graph), _surroundings(graph))]
    return np.hstack([*blocks, path_means(graph, own, 1, rows)]).astype(np.float32)
