"""Trees on each node's features and on summaries of its neighbourhood. Parameters and reports call it `detector`."""

import numpy as np

from qfraud.datasets.structure import Neighbourhoods, multi_hop_features
from qfraud.evaluation.runs import Run
from stages.elliptic.search.grids import grid_runs, save_best
from stages.elliptic.search.inputs import inputs_from, labelled_rows
from stages.runner.params import param, seeds
from stages.runner.study import Study

RESULT = "detector"


def main() -> None:
    study = Study("elliptic")
    split = study.split()
    graph = Neighbourhoods(split.visible_edges(study.features["edges"]), len(study.X))
    # Column 0 is the time step, which a model that must work on later steps shouldn't see.
    local, rows = study.X[:, 1 : int(study.features["local"])], labelled_rows(split)
    around = multi_hop_features(graph, local, param("elliptic.detector.hops"), rows)
    values = np.hstack([study.X[rows, 1:], around])
    inputs = [inputs_from(values, split, seed) for seed in seeds()]
    runs: dict[str, list[Run]] = {}
    for model in param("elliptic.detector.trees"):
        runs |= grid_runs(model, f"elliptic.detector.trees.{model}", inputs)
    save_best(study, RESULT, runs, inputs)
