"""A training epoch on Elliptic's real graph with 94 generated features, and QBoost beside its own trees."""

from functools import partial

import numpy as np
import torch

from benchmarks.measuring import against, race, show
from benchmarks.pyg_loop import PlainNetwork, step_graphs
from qfraud import QBoostClassifier
from qfraud.datasets.elliptic import read_elliptic_graph
from qfraud.datasets.sources import ELLIPTIC, obtain_folder
from qfraud.graph.neighbourhood import normalised_adjacency
from qfraud.graph.networks import NETWORKS
from qfraud.graph.training import Objective, Schedule


def epoch(loss, optimiser):
    optimiser.zero_grad()
    loss().backward()
    optimiser.step()


def race_network(kind, data, X, rows):
    torch.manual_seed(0)
    network = kind(X.shape[1])
    prepared = network.prepare(normalised_adjacency(data.edges, len(X)), X, rows, "cpu")
    objective = Objective(data.labels[rows], data.step[rows], Schedule())
    graphs = step_graphs(X, data.edges, data.labels, data.step, range(1, 30))
    losses = {
        "ours": lambda: objective(network(prepared)),
        "PyTorch Geometric loop": partial(PlainNetwork(network).loss, graphs),
    }
    results = [(value := loss(), *torch.autograd.grad(value, list(network.parameters()))) for loss in losses.values()]
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-3)
    optimiser = torch.optim.Adam(network.parameters(), 0.001, weight_decay=5e-5)
    times = race({name: partial(epoch, loss, optimiser) for name, loss in losses.items()}, 40)
    return against(times.pop("ours"), times, {"PyTorch Geometric loop": 5})


def main():
    data = read_elliptic_graph(obtain_folder(ELLIPTIC[:2]))
    X = np.random.default_rng(0).normal(size=(len(data.X), 94)).astype(np.float32)
    rows = np.flatnonzero((data.labels >= 0) & (data.step <= 29))
    for name, kind in NETWORKS.items():
        show(f"An epoch of {name}", race_network(kind, data, X, rows))

    X, y = data.X[rows], data.labels[rows]
    model = QBoostClassifier(random_state=0).fit(X, y)
    grow = partial(model._grow, np.asfortranarray(X), 2.0 * y - 1, 0.5 / np.bincount(y)[y])
    times = race({"Whole fit (s)": partial(model.fit, X, y), "Trees alone (s)": grow}, 3)
    show("QBoost", [times | {"Ratio (target: at most 2)": times["Whole fit (s)"] / times["Trees alone (s)"]}])
