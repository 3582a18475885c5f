from functools import reduce

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.pyg_loop import PlainNetwork, step_graphs
from qfraud import QfraudError
from qfraud.datasets.synthetic import generate_network
from qfraud.graph.neighbourhood import Propagation, normalised_adjacency
from qfraud.graph.networks import CPGCN, GCN, CPLayer, count_parameters
from qfraud.graph.training import Objective, Schedule


def members(edges, nodes):
    return Propagation(normalised_adjacency(np.array(edges, int).reshape(-1, 2).T, nodes).sign(), "cpu")


def layer_with_signs(seed, inputs=2):
    torch.manual_seed(seed)
    layer = CPLayer(inputs, 3, 2)
    torch.nn.init.normal_(layer.factor.weight)
    return layer


@pytest.fixture
def graph():
    network, random = generate_network(400, 1200, 0.2, steps=4), np.random.default_rng(0)
    X = (random.normal(size=(400, 6)) + network.is_fraud[:, None]).astype(np.float32)
    labels = np.where(random.random(400) < 0.4, network.is_fraud, -1).astype(np.int8)
    return X, np.array([network.sender, network.receiver]), labels, network.step


def test_published_parameter_counts():
    assert [count_parameters(network(94)) for network in (GCN, CPGCN)] == [11902, 4031]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=10), st.integers(0, 1000))
def test_cp_layer_equals_a_tensor_contraction_in_any_order(edges, seed):
    layer, x = layer_with_signs(seed), torch.randn(5, 2)
    factors = torch.cat([layer.factor.weight, layer.factor.bias[:, None]], dim=1).detach().double().numpy()
    homogeneous, contracted = np.column_stack([x, np.ones(5)]), []
    for node in range(5):
        near = {node} | {end for edge in edges if node in edge for end in edge}
        tensor = np.array([reduce(np.multiply.outer, [row] * len(near)) for row in factors])
        contracted.append(reduce(np.matmul, homogeneous[list(near)], tensor))
    expected = layer.mix(torch.tensor(np.array(contracted)).float().tanh())
    for listing in (edges, [edge[::-1] for edge in edges[::-1]] + edges):
        torch.testing.assert_close(layer(members(listing, 5), x), expected, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("scale", [0, 1, 1e4])
def test_cp_layer_is_finite_at_degree_473_and_on_isolated_nodes(scale):
    layer, x = layer_with_signs(0), (scale * torch.randn(476, 2)).requires_grad_()
    torch.nn.init.zeros_(layer.factor.bias)
    output = layer(members([(0, leaf) for leaf in range(1, 474)], 476), x)
    output.sum().backward()
    assert all(values.isfinite().all() for values in (output, x.grad, *(p.grad for p in layer.parameters())))


@pytest.mark.parametrize("kind", [GCN, CPGCN])
def test_loss_and_gradients_equal_a_pytorch_geometric_loop(kind, graph):
    X, edges, labels, step = graph
    torch.manual_seed(0)
    network, rows = kind(6), np.flatnonzero((labels >= 0) & (step <= 3))
    prepared = network.prepare(normalised_adjacency(edges, len(X)), 5 * X, rows, "cpu")
    ours = Objective(labels[rows], step[rows], Schedule())(network(prepared))
    theirs = PlainNetwork(network).loss(step_graphs(5 * X, edges, labels, step, (1, 2, 3)))
    torch.testing.assert_close(ours, theirs)
    gradients = [torch.autograd.grad(loss, list(network.parameters())) for loss in (ours, theirs)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)


def test_wrong_device():
    with pytest.raises(QfraudError, match="can't use the device 'abacus'"):
        Schedule(device="abacus")
