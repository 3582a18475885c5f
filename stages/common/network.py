"""A graph network over its grid and seeds, chosen on validation."""

from collections.abc import Sequence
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
    models: Sequence[str],
    graph: Graph,
    schedule_key: str,
    seeds: range,
    beta: int,
    embed: bool = False,
    in_turn: bool = False,
) -> dict[str, Chosen]:
    """Each model at the sizes with the best mean F-beta on validation. `in_turn` fits one at a time, on all cores."""
    grids = {model: list(ParameterGrid(param(f"network.{model}"))) for model in models}
    settings = param(schedule_key) | {"scaling": "standard", "device": param("network.device")}
    tasks = [
        (GraphClassifier(model, sizes=sizes, random_state=seed, **settings), graph, embed)
        for model, points in grids.items()
        for sizes in points
        for seed in seeds
    ]
    runs = iter([fit_network(*task) for task in tasks] if in_turn else run_tasks(fit_network, tasks, ", ".join(models)))
    chosen = {}
    for model, points in grids.items():
        by_point = [[next(runs) for _ in seeds] for _ in points]
        best = choose_on_validation(by_point, graph.split.known[graph.split.validation] == 1, beta)
        paper_size = count_parameters(NETWORKS[model](PAPER_INPUTS, **points[best]))
        chosen[model] = Chosen(by_point[best], {"chosen": str(points[best]), "paper_size_parameters": paper_size})
    return chosen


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
