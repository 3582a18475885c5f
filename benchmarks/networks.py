"""A training epoch on Elliptic's real graph with 94 generated features, and QBoost beside its own trees."""

from functools import partial

import numpy as np

from benchmarks.epochs import race_network
from benchmarks.measuring import race, show
from qfraud import QBoostClassifier
from qfraud.datasets.elliptic import read_elliptic_graph
from qfraud.datasets.sources import ELLIPTIC, obtain_folder
from qfraud.graph.networks import NETWORKS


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
