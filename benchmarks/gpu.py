"""The networks on a GPU: whether they agree with the CPU, and an epoch beside PyTorch Geometric on the same card."""

import numpy as np
import torch
from sklearn.metrics import average_precision_score

from benchmarks.epochs import race_network
from benchmarks.measuring import show, timed
from qfraud import GraphClassifier
from qfraud.core.study_data import UNKNOWN, Dataset
from qfraud.graph.networks import NETWORKS

# Elliptic's size.
STEPS, NODES_PER_STEP, EDGES_PER_STEP, FEATURES, LABELLED = 49, 4160, 4780, 94, 0.23


def generated_graph():
    """A node's label follows its own first feature and its senders' second."""
    random, step = np.random.default_rng(0), np.arange(STEPS).repeat(NODES_PER_STEP)
    X = random.normal(size=(len(step), FEATURES)).astype(np.float32)
    first_nodes = np.arange(STEPS).repeat(EDGES_PER_STEP) * NODES_PER_STEP
    edges = first_nodes + random.integers(NODES_PER_STEP, size=(2, len(first_nodes)))
    risk = X[:, 0] + np.bincount(edges[1], X[edges[0], 1], len(X))
    labels = np.where(random.random(len(X)) < LABELLED, np.where(risk > 1.8, 1, 0), UNKNOWN)
    return Dataset(X, [], labels, edges, step + 1)


def agreement(name, data, epochs):
    known, test = np.where(data.step <= 34, data.labels, UNKNOWN), (data.step > 34) & (data.labels != UNKNOWN)
    row, scores = {"Network": name, "Most epochs": epochs}, {}
    for device in ("cpu", "cuda"):
        model = GraphClassifier(name, epochs=epochs, device=device, random_state=0)
        row[f"Fit, {device} (s)"], _ = timed(lambda: model.fit(data.X, known, edges=data.edges))  # noqa: B023
        scores[device] = model.predict_proba(data.X, edges=data.edges)[test, 1]
        row[f"PR-AUC, {device}"] = average_precision_score(data.labels[test], scores[device])
    return row | {"Largest gap in probability": np.abs(scores["cpu"] - scores["cuda"]).max()}


def main():
    if not torch.cuda.is_available():
        raise SystemExit("This benchmark needs a GPU and a CUDA build of torch.")
    data = generated_graph()
    rows = np.flatnonzero((data.labels != UNKNOWN) & (data.step <= 29))
    for name, kind in NETWORKS.items():
        show(f"An epoch of {name} on {torch.cuda.get_device_name()}", race_network(kind, data, data.X, rows, "cuda"))
    show("The same seed on both", [agreement(name, data, epochs) for name in NETWORKS for epochs in (5, 500)])
