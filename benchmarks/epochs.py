"""A training epoch of one of our networks, beside PyTorch Geometric's."""

from functools import partial

import torch

from benchmarks.measuring import against, race
from benchmarks.pyg_loop import PlainNetwork, as_one_batch, step_graphs
from qfraud.core.arrays import keep_freed_memory
from qfraud.graph.neighbourhood import normalised_adjacency
from qfraud.graph.training import Objective, Schedule, adam


def epoch(loss, optimiser, device):
    optimiser.zero_grad()
    loss().backward()
    optimiser.step()
    if device != "cpu":
        # A GPU returns before its work is done.
        torch.accelerator.synchronize()


def race_network(kind, data, X, rows, device="cpu"):
    keep_freed_memory()
    torch.manual_seed(0)
    network = kind(X.shape[1]).to(device)
    prepared = network.prepare(normalised_adjacency(data.edges, len(X)), X, rows, device)
    objective = Objective(data.labels[rows], data.step[rows], Schedule(device=device))
    graphs = [graph.to(device) for graph in step_graphs(X, data.edges, data.labels, data.step, range(1, 30))]
    losses = {
        "ours": lambda: objective(network(prepared)),
        "PyTorch Geometric loop": partial(PlainNetwork(network).loss, graphs),
        "PyTorch Geometric, one batch": partial(PlainNetwork(network).batch_loss, as_one_batch(graphs)),
    }
    results = [(value := loss(), *torch.autograd.grad(value, list(network.parameters()))) for loss in losses.values()]
    for result in results[1:]:
        torch.testing.assert_close(result, results[0], atol=1e-4, rtol=1e-3)
    optimiser = adam(network, Schedule())
    times = race({name: partial(epoch, loss, optimiser, device) for name, loss in losses.items()}, 40)
    return against(times.pop("ours"), times, dict.fromkeys(times, 10))
