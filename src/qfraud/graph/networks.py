"""D'Amico's two networks: x -> conv1 -> conv2 beside x -> linear1, then linear2 and two logits."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
from scipy import sparse

from qfraud.core.errors import QfraudError, check_count, needs_extra
from qfraud.graph.neighbourhood import Propagation, one_hop

with needs_extra("graph"):
    import torch
    from torch import Tensor, nn

# Factors count as at least this large, so that their logarithms and gradients stay finite.
TINY = 1e-12
# tanh is 1 from the upper limit on, and products below the lower one would be slow subnormal numbers.
LOG_PRODUCT_RANGE = (-30.0, 5.0)
# Matrix products are a quarter quicker where a row fills whole vector registers, so features are padded with zeros.
ROW_MULTIPLE = 16


def _check_widths(**widths: Sequence[int]) -> None:
    for name, pair in widths.items():
        if np.shape(pair) != (2,):
            raise QfraudError(f"{name} must be two sizes; got {pair!r}.")
        for width in pair:
            check_count(name, width)


def _with_ones(X: np.ndarray, device: str) -> Tensor:
    """A last column of ones makes the bias one more weight, which saves a pass over the rows each way."""
    rows, columns = X.shape
    padded = np.zeros((rows, ROW_MULTIPLE * ceil((columns + 1) / ROW_MULTIPLE)), X.dtype)
    padded[:, :columns], padded[:, -1] = X, 1
    # Unlike as_tensor, this copies to memory that starts on a cache line.
    return torch.tensor(padded, device=device)


def _on_features(layer: nn.Linear, features: Tensor) -> Tensor:
    """The layer's output for rows `_with_ones`."""
    padding = layer.weight.new_zeros(layer.out_features, features.shape[1] - layer.in_features - 1)
    return features @ torch.column_stack([layer.weight, padding, layer.bias]).T


@dataclass(frozen=True)
class Prepared:
    """What a network reads in order to score some nodes. Features end in a column of ones."""

    own_features: Tensor
    # The input of the first convolution. Without a `first_hop`, it has been carried over that hop already.
    far_features: Tensor
    first_hop: Propagation | None
    second_hop: Propagation


class TwoPathNetwork(nn.Module):
    """Subclasses supply the graph path. `prepare` does once whatever doesn't depend on the weights."""

    size_names: Sequence[str] = ("conv", "linear")

    def __init__(self, inputs: int, conv: Sequence[int], linear: Sequence[int]) -> None:
        super().__init__()
        _check_widths(conv=conv, linear=linear)
        self.linear1 = nn.Linear(inputs, linear[0])
        self.linear2 = nn.Linear(conv[1] + linear[0], linear[1])
        self.output = nn.Linear(linear[1], 2)

    def prepare(self, adjacency: sparse.csr_array, X: np.ndarray, targets: np.ndarray, device: str) -> Prepared:
        second = one_hop(adjacency, targets)
        first = one_hop(adjacency, second.sources)
        own = _with_ones(X[targets], device)
        return self._prepare(own, X[first.sources], first.weights, second.weights, device)

    def _prepare(self, own: Tensor, far: np.ndarray, first: Any, second: Any, device: str) -> Prepared:
        raise NotImplementedError

    def _graph_path(self, prepared: Prepared) -> Tensor:
        raise NotImplementedError

    def embed(self, prepared: Prepared) -> Tensor:
        """`linear2` takes the two paths side by side, which is the sum of what its two parts make of them."""
        graph = self._graph_path(prepared).relu_()
        for_graph, for_own = self.linear2.weight.tensor_split([graph.shape[1]], dim=1)
        own = _on_features(self.linear1, prepared.own_features).relu_() @ for_own.T
        # Beside the narrow graph path, a column of ones is a quicker way to add the bias.
        graph = torch.column_stack([graph, prepared.own_features[:, -1]])
        return own.addmm_(graph, torch.column_stack([for_graph, self.linear2.bias]).T).relu_()

    def log_odds(self, embedding: Tensor) -> Tensor:
        """The second logit less the first."""
        return embedding @ self.output.weight.diff(dim=0)[0] + self.output.bias.diff()

    def forward(self, prepared: Prepared) -> Tensor:
        return self.log_odds(self.embed(prepared))


class GCN(TwoPathNetwork):
    def __init__(self, inputs: int, conv: Sequence[int] = (50, 10), linear: Sequence[int] = (50, 30)) -> None:
        super().__init__(inputs, conv, linear)
        self.conv1, self.conv2 = nn.Linear(inputs, conv[0]), nn.Linear(conv[0], conv[1])
        for layer in (self.conv1, self.conv2):
            nn.init.xavier_uniform_(layer.weight)
            nn.init.zeros_(layer.bias)

    def _prepare(self, own: Tensor, far: np.ndarray, first: Any, second: Any, device: str) -> Prepared:
        carried = _with_ones(first @ far, device)
        return Prepared(own, carried, first_hop=None, second_hop=Propagation(second, device))

    def _graph_path(self, prepared: Prepared) -> Tensor:
        hidden = _on_features(self.conv1, prepared.far_features).relu_()
        return prepared.second_hop(hidden @ self.conv2.weight.T) + self.conv2.bias


class _NeighbourProduct(torch.autograd.Function):
    """The product of each node's neighbours' rows, as a sum of logarithms and a count of signs."""

    @staticmethod
    def forward(context: Any, members: Propagation, factors: Tensor) -> Tensor:
        sizes = factors.abs().clamp_min_(TINY)
        factors = sizes.copysign(factors)
        logs = members.forward @ sizes.log_()
        # Half the number of negative factors. Its fraction is 0.5 where the product is negative.
        halves = members.forward @ factors.sign().mul_(-0.25).add_(0.25)
        product = logs.clamp_(*LOG_PRODUCT_RANGE).exp_().mul_(halves.frac_().mul_(-4).add_(1))
        context.members = members
        context.save_for_backward(factors, product)
        return product

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, Tensor]:
        factors, product = context.saved_tensors
        return None, (context.members.backward @ (gradient * product)).div_(factors)


class CPLayer(nn.Module):
    """M tanh(product of W h_u + b over a node and its neighbours u) + c (Hua, Rabusseau and Tang 2022)."""

    def __init__(self, inputs: int, rank: int, outputs: int) -> None:
        super().__init__()
        self.factor, self.mix = nn.Linear(inputs, rank), nn.Linear(rank, outputs)
        # Factors start near 1, so that long products neither vanish nor overflow.
        nn.init.normal_(self.factor.weight, std=0.1 / inputs**0.5)
        nn.init.ones_(self.factor.bias)

    def forward(self, members: Propagation, values: Tensor) -> Tensor:
        return self.from_factors(members, self.factor(values))

    def from_factors(self, members: Propagation, factors: Tensor) -> Tensor:
        return self.mix(_NeighbourProduct.apply(members, factors).tanh())


class CPGCN(TwoPathNetwork):
    size_names = ("conv", "linear", "rank")

    def __init__(
        self,
        inputs: int,
        conv: Sequence[int] = (12, 5),
        linear: Sequence[int] = (25, 15),
        rank: Sequence[int] = (10, 4),
    ) -> None:
        super().__init__(inputs, conv, linear)
        _check_widths(rank=rank)
        self.conv1, self.conv2 = CPLayer(inputs, rank[0], conv[0]), CPLayer(conv[0], rank[1], conv[1])

    def _prepare(self, own: Tensor, far: np.ndarray, first: Any, second: Any, device: str) -> Prepared:
        # A product takes each neighbour once, whatever the edge's weight.
        first_hop, second_hop = Propagation(first.sign(), device), Propagation(second.sign(), device)
        return Prepared(own, _with_ones(far, device), first_hop, second_hop)

    def _graph_path(self, prepared: Prepared) -> Tensor:
        assert prepared.first_hop is not None
        factors = _on_features(self.conv1.factor, prepared.far_features)
        hidden = self.conv1.from_factors(prepared.first_hop, factors).relu_()
        return self.conv2(prepared.second_hop, hidden)


NETWORKS: dict[str, Any] = {"gcn": GCN, "cp_gcn": CPGCN}


def count_parameters(network: nn.Module) -> int:
    return sum(weights.numel() for weights in network.parameters())
