import pickle
import sys

import numpy as np
import pytest
import torch
from sklearn.base import clone
from sklearn.metrics import average_precision_score

from qfraud import QfraudError
from qfraud.datasets.elliptic import read_elliptic
from qfraud.datasets.splits import share_split, temporal_split, with_validation
from qfraud.graph.classifier import GraphClassifier
from qfraud.models.common.base import fraud_score
from qfraud.models.common.spec import spec_of
from stages.common.network import Graph, fit_network

NODES = 600


@pytest.fixture(scope="module")
def graph():
    """Fraud shows only in the feature of a node's one neighbour, which spans many orders of magnitude."""
    random = np.random.default_rng(0)
    X = np.exp(8 * random.normal(size=(NODES, 2)))
    edges = np.arange(NODES).reshape(2, -1)
    truth = np.where(np.roll(X[:, 0], NODES // 2) > np.exp(4), 1, 0)
    return X, edges, truth, np.where(random.random(NODES) < 0.6, truth, -1)


@pytest.mark.parametrize("network", ["gcn", "cp_gcn"])
def test_the_defaults_learn_from_neighbours(network, graph):
    X, edges, truth, y = graph
    model = GraphClassifier(network, random_state=0).fit(X, y, edges=edges)
    probability = model.predict_proba(X, edges=edges)
    assert average_precision_score(truth[y < 0], probability[y < 0, 1]) > 0.9
    assert model.predict(X, edges=edges).tolist() == probability.argmax(axis=1).tolist()
    alone = model.predict_proba(X, edges=[])[:, 1]
    assert average_precision_score(truth[y < 0], alone[y < 0]) < 0.6


def test_a_seed_repeats_the_fit_and_leaves_torchs_own_alone(graph):
    X, edges, _, y = graph
    state = torch.get_rng_state()
    model = GraphClassifier(epochs=5, random_state=3).fit(X, y, edges=edges)
    assert torch.equal(state, torch.get_rng_state())
    embedding = model.transform(X, edges=edges)
    assert embedding.shape == (NODES, 30)
    for again in (clone(model).fit(X, y, edges=edges), pickle.loads(pickle.dumps(model))):
        np.testing.assert_array_equal(again.transform(X, edges=edges), embedding)
    np.testing.assert_allclose(model.transform(X, edges=edges[::-1], rows=[7, 2]), embedding[[7, 2]], atol=1e-6)


def test_the_best_validation_epoch_is_kept(graph):
    X, edges, _, y = graph
    noisy = np.where(y < 0, y, np.random.default_rng(0).integers(2, size=NODES))
    long = GraphClassifier(epochs=80, patience=None, random_state=0).fit(X, noisy, edges=edges)
    assert long.best_epoch_ < 80
    short = GraphClassifier(epochs=long.best_epoch_, random_state=0).fit(X, noisy, edges=edges)
    np.testing.assert_array_equal(long.transform(X, edges=edges), short.transform(X, edges=edges))


def test_validation_rows_teach_nothing(graph):
    X, edges, _, y = graph
    validation = np.flatnonzero(y >= 0)[:100]
    watched = GraphClassifier(epochs=6, random_state=0).fit(X, y, edges=edges, validation=validation)
    without = np.where(np.isin(np.arange(NODES), validation), -1, y)
    blind = GraphClassifier(epochs=6, validation_share=0, random_state=0).fit(X, without, edges=edges)
    assert watched.best_epoch_ == blind.best_epoch_ == 6
    np.testing.assert_array_equal(watched.transform(X, edges=edges), blind.transform(X, edges=edges))


def test_hidden_nodes_play_no_part_in_training(graph):
    X, _, truth, _ = graph
    steps, edges = np.arange(NODES) % 3, np.array([np.arange(NODES - 3), np.arange(3, NODES)])
    split, altered = temporal_split(truth, steps, (1, 1, 1), 0.3, 0), X.copy()
    altered[split.hidden] += 9
    first, second = (
        fit_network(GraphClassifier(epochs=10, random_state=0), Graph(rows, edges, steps, split), embed=False)
        for rows in (X, altered)
    )
    np.testing.assert_array_equal(first.test, second.test)
    assert not np.allclose(first.train, second.train), "they are back for inference"


@pytest.mark.parametrize(
    ("settings", "changes", "cause"),
    [
        ({"network": "gat"}, {}, "network must be one of"),
        ({"sizes": {"rank": [2, 2]}}, {}, "sizes must be one of conv, linear"),
        ({"patience": 3, "validation_share": 0}, {}, "no validation rows"),
        ({}, {"edges": [[0, 1], [1, 2], [2, 3]]}, "edges needs two rows"),
        ({}, {"edges": [[0], [NODES]]}, "row numbers of X"),
        ({}, {"y": np.full(NODES, 2)}, "y must be 1 for fraud"),
        ({}, {"y": np.zeros(NODES)}, "both classes"),
        ({"sizes": ["conv"]}, {}, "sizes must be a dict"),
        ({"random_state": -1}, {}, "random_state must be"),
        ({}, {"validation": 3}, "list of row numbers"),
        ({}, {"X": [[2**1100]] * NODES}, "beyond 1.8e308"),
        ({}, {"y": [0, 1]}, "one value for each"),
        ({}, {"X": np.full((NODES, 2), np.nan)}, "NaN"),
    ],
)
def test_bad_input_names_the_cause(graph, settings, changes, cause):
    X, edges, _, y = graph
    with pytest.raises(QfraudError, match=cause):
        GraphClassifier(**settings).fit(**{"X": X, "y": y, "edges": edges} | changes)


def test_networks_trees_and_hybrids_learn_on_real_features(real):
    data = read_elliptic(real("elliptic-step30"), 94)
    split = with_validation(data.labels, share_split(data.labels, 0.3, 0), 0.2, 0)
    local, answers = data.X[:, :94], data.labels[split.test]
    # XGBoost and torch can't share a process on macOS.
    trees = ["rf", "qboost"] if sys.platform == "darwin" else ["rf", "qboost", "xgboost"]
    scores, inputs = [], [data.X]
    for network in ("gcn", "cp_gcn"):
        model = GraphClassifier(network, random_state=0).fit(local, split.known, edges=data.edges)
        scores.append(model.decision_function(local, edges=data.edges, rows=split.test))
        inputs.append(np.hstack([data.X, model.transform(local, edges=data.edges)]))
    for name, X in zip(trees, inputs[::-1]):
        model = spec_of(name).build(n_estimators=50, random_state=0).fit(X[split.train], data.labels[split.train])
        scores.append(fraud_score(model, X[split.test]))
    assert min(average_precision_score(answers, score) for score in scores) > 0.7, "guessing gives 0.16"
