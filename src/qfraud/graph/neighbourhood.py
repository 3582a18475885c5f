"""The part of a graph that two convolutions need in order to score some nodes."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from qfraud.core.errors import needs_extra

with needs_extra("graph"):
    import torch
    from torch_geometric.nn.conv.gcn_conv import gcn_norm
    from torch_geometric.utils import to_undirected


def normalised_adjacency(edges: np.ndarray, nodes: int) -> sparse.csr_array:
    """Undirected, with each edge and each self loop once, weighted as in a GCN."""
    index, weights = gcn_norm(to_undirected(torch.as_tensor(edges, dtype=torch.long), num_nodes=nodes), num_nodes=nodes)
    return sparse.csr_array((weights.numpy(), tuple(index.numpy())), (nodes, nodes))


@dataclass(frozen=True)
class Hop:
    """`weights` has a row for each target, and a column for each of the `sources`: the nodes that reach one."""

    weights: sparse.csr_array
    sources: np.ndarray


def one_hop(adjacency: sparse.csr_array, targets: np.ndarray) -> Hop:
    rows = adjacency[targets]
    sources = np.flatnonzero(np.bincount(rows.indices, minlength=1))
    return Hop(rows[:, sources], sources)


class Propagation:
    """A constant sparse matrix. Its transpose is kept, which torch would rebuild at every backward pass."""

    def __init__(self, matrix: sparse.csr_array, device: str) -> None:
        self.forward, self.backward = (_to_torch(sparse.csr_array(m), device) for m in (matrix, matrix.T))

    def __call__(self, values: "torch.Tensor") -> "torch.Tensor":
        return _SparseProduct.apply(self, values)


def _to_torch(matrix: sparse.csr_array, device: str) -> "torch.Tensor":
    matrix.sort_indices()
    parts = (matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), matrix.data)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
        return torch.sparse_csr_tensor(*parts, size=matrix.shape, device=device, check_invariants=False)


class _SparseProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, matrix: Propagation, values: "torch.Tensor") -> "torch.Tensor":
        context.matrix = matrix
        return matrix.forward @ values

    @staticmethod
    def backward(context: Any, gradient: "torch.Tensor") -> tuple[None, "torch.Tensor"]:
        return None, context.matrix.backward @ gradient.contiguous()
