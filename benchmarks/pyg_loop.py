"""The networks as a plain PyTorch Geometric loop over time steps: the speed peer, and the tests' oracle."""

import numpy as np
import torch
from torch import nn
from torch_geometric.data import Batch, Data
from torch_geometric.nn import GCNConv, MessagePassing
from torch_geometric.utils import add_remaining_self_loops, to_undirected

CLASS_WEIGHTS = [0.3, 0.7]


class CPConv(MessagePassing):
    def __init__(self, ours):
        super().__init__(aggr="add")
        self.factor, self.mix = ours.factor, ours.mix

    def forward(self, x, edge_index):
        z = self.factor(x)
        parts = torch.cat([z.abs().clamp_min(1e-12).log(), (z < 0).to(z.dtype)], dim=1)
        logs, negatives = self.propagate(edge_index, x=parts).chunk(2, dim=1)
        return self.mix(torch.tanh(logs.clamp(-30, 5).exp() * (1 - 2 * (negatives.detach() % 2))))


def gcn_conv(ours):
    conv = GCNConv(ours.in_features, ours.out_features)
    conv.lin.weight, conv.bias = ours.weight, ours.bias
    return conv


class PlainNetwork(nn.Module):
    """Shares its weights with one of our networks."""

    def __init__(self, ours):
        super().__init__()
        convert = gcn_conv if isinstance(ours.conv1, nn.Linear) else CPConv
        self.conv1, self.conv2 = convert(ours.conv1), convert(ours.conv2)
        self.linear1, self.linear2, self.output = ours.linear1, ours.linear2, ours.output

    def forward(self, x, edge_index):
        graph = self.conv2(self.conv1(x, edge_index).relu(), edge_index)
        return self.output(self.linear2(torch.cat([graph, self.linear1(x)], dim=1).relu()).relu())

    def loss(self, graphs):
        weights = self.output.weight.new_tensor(CLASS_WEIGHTS)
        return sum(
            nn.functional.cross_entropy(self(graph.x, graph.edge_index), graph.y, weights, ignore_index=-1)
            for graph in graphs
        )

    def batch_loss(self, batch):
        """The same loss in one pass, which suits a GPU better."""
        logits = self(batch.x, batch.edge_index)
        return nn.functional.cross_entropy(logits, batch.y, ignore_index=-1, reduction="none") @ batch.share


def as_one_batch(graphs):
    """`share` is each node's part in the weighted mean of its step."""
    batch = Batch.from_data_list(graphs)
    weights = [torch.where(graph.y < 0, 0, graph.x.new_tensor(CLASS_WEIGHTS)[graph.y]) for graph in graphs]
    batch.share = torch.cat([own / own.sum() for own in weights])
    return batch


def step_graphs(X, edges, labels, step, steps):
    edge_index = add_remaining_self_loops(to_undirected(torch.tensor(edges)), num_nodes=len(X))[0]
    whole = Data(x=torch.tensor(X), edge_index=edge_index, y=torch.tensor(labels, dtype=torch.long))
    return [whole.subgraph(torch.tensor(np.flatnonzero(step == one))) for one in steps]
