"""A graph network over its grid and seeds, chosen on validation."""

from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np
from sklearn.model_selection import ParameterGrid

from qfraud.core.parallel import run_tasks
from qfraud.core.study_data import UNKNOWN, Split
from qfraud.evaluation.runs import Run, choose_on_validation
from qfraud.graph.classifier import GraphClassifier
from qfraud.graph.networks import NETWORKS, count_parameters
from stages.runner.params import param

# D'Amico's parameter counts are for this many features.
PAPER_INPUTS = 94


@dataclass(frozen=True)
class Graph:
    X: np.ndarray
    edges: np.ndarray
    steps: np.ndarray | None
    split: Split


@dataclass(frozen=True)
class Chosen:
    runs: list[Run]
    facts: dict[str, Any]


def train_networks(
    model: str, graph: Graph, schedule_key: str, seeds: range, beta: int, embed: bool = False, in_turn: bool = False
) -> Chosen:
    """The sizes with the best mean F-beta on validation. `in_turn` fits one network at a time, on all cores."""
    points = list(ParameterGrid(param(f"network.{model}")))
    settings = param(schedule_key) | {"scaling": "standard", "device": param("network.device")}
    tasks = [
        (GraphClassifier(model, sizes=sizes, random_state=seed, **settings), graph, embed)
        for sizes in points
        for seed in seeds
    ]
    runs = [fit_network(*task) for task in tasks] if in_turn else run_tasks(fit_network, tasks, model)
    by_point = [runs[start : start + len(seeds)] for start in range(0, len(runs), len(seeds))]
    best = choose_on_validation(by_point, graph.split.known[graph.split.validation] == 1, beta)
    paper_size = count_parameters(NETWORKS[model](PAPER_INPUTS, **points[best]))
    return Chosen(by_point[best], {"chosen": str(points[best]), "paper_size_parameters": paper_size})


def fit_network(model: GraphClassifier, graph: Graph, embed: bool) -> Run:
    """Hidden nodes lose their edges in training, and have them back for scoring."""
    split, started = graph.split, perf_counter()
    labels = np.full(len(graph.X), UNKNOWN)
    for rows in (split.train, split.validation):
        labels[rows] = split.known[rows]
    model.fit(graph.X, labels, edges=split.visible_edges(graph.edges), steps=graph.steps, validation=split.validation)
    whole = model.on_graph(graph.X, edges=graph.edges)
    fitted = perf_counter()
    run = Run(whole.decision_function(split.test))
    run.train_seconds, run.predict_seconds = fitted - started, perf_counter() - fitted
    run.train, run.validation = whole.decision_function(split.train), whole.decision_function(split.validation)
    run.facts = {"parameters": model.n_parameters_, "best_epoch": model.best_epoch_}
    if embed:
        run.embedding = np.concatenate([whole.transform(rows) for rows in (split.train, split.validation, split.test)])
    return run
