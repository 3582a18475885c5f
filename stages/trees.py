"""An Elliptic tree model over its grid and seeds, on the features and perhaps a network's embeddings."""

from typing import Any

import numpy as np

from qfraud.annealing.solvers import sampler_named
from qfraud.core.datasets import Split
from qfraud.core.errors import check_count
from qfraud.core.parallel import run_tasks
from qfraud.data.structure import Neighbourhoods, multi_hop_features
from qfraud.evaluation.runs import Run, choose_on_validation
from qfraud.models.catalogue import make_model
from qfraud.models.fitting import fit_and_score
from qfraud.models.qboost_path import fit_qboost_path
from stages.runner.params import grid, param, seeds
from stages.runner.study import Study

Parts = tuple[np.ndarray, ...]


def main(name: str) -> None:
    """`name` is a model, "<network>_<model>", or "detector"."""
    study = Study("elliptic")
    split = study.split()
    network, _, model = name.rpartition("_")
    parts = _detector_inputs(study, split) if model == "detector" else _cut(study.X[_rows(split)], split)
    inputs = [parts for _ in seeds()]
    if network:
        embeddings = study.scores(network)["embedding"]
        inputs = [tuple(map(np.hstack, zip(parts, _cut(embedding, split)))) for embedding in embeddings]
    arguments = [
        (seed, X, split.known[split.train], test, validation) for seed, (X, validation, test) in enumerate(inputs)
    ]
    if model == "qboost":
        settings = _qboost_runs(arguments)
    else:
        grids = param("elliptic.detector.trees") if model == "detector" else {model: param(f"elliptic.{model}")}
        points = {f"{kind} {point}": make_model(kind, **point) for kind in grids for point in grid(grids[kind])}
        runs = iter(run_tasks(fit_and_score, [(points[title], *rest) for title in points for rest in arguments], name))
        settings = {title: [next(runs) for _ in arguments] for title in points}
    best = list(settings)[choose_on_validation(list(settings.values()), split.known[split.validation] == 1)]
    study.save_model(name, settings[best], chosen=best, inputs=inputs[0][0].shape[1])


def _rows(split: Split) -> np.ndarray:
    return np.concatenate([split.train, split.validation, split.test])


def _cut(values: np.ndarray, split: Split) -> Parts:
    return tuple(np.split(values, np.cumsum([len(split.train), len(split.validation)])))


def _detector_inputs(study: Study, split: Split) -> Parts:
    check_count("elliptic.detector.hops", param("elliptic.detector.hops"))
    edges = study.features["edges"]
    graph = Neighbourhoods(edges[:, ~np.isin(edges, split.hidden).any(axis=0)], len(study.X))
    # Column 0 is the time step, which a model that must work on later steps shouldn't see.
    local, rows = study.X[:, 1 : int(study.features["local"])], _rows(split)
    around = multi_hop_features(graph, local, param("elliptic.detector.hops"), rows)
    return _cut(np.hstack([study.X[rows, 1:], around]), split)


def _qboost_runs(arguments: list[tuple[Any, ...]]) -> dict[str, list[Run]]:
    sampler, settings = sampler_named(**param("elliptic.annealer")), dict(param("elliptic.qboost"))
    prices = sorted(point["price"] for point in grid({"price": settings.pop("regularization")}))
    runs: dict[str, list[Run]] = {}
    for point in grid(settings):
        tasks = [(make_model("qboost", sampler=sampler, **point), *rest, prices) for rest in arguments]
        paths = run_tasks(fit_qboost_path, tasks, "qboost", here=sampler is not None)
        runs |= {
            f"qboost {point | {'regularization': price}}": list(seeded) for price, seeded in zip(prices, zip(*paths))
        }
    return runs
