"""A network on the account graph: on Ray's small training set, or on all labelled accounts as the skyline."""

import numpy as np

from stages.common.network import Graph, train_networks
from stages.runner.params import seeds
from stages.runner.study import Study


def main(model: str, split: str) -> None:
    study = Study("ethereum_graph")
    # Account features span nine orders of magnitude.
    graph = Graph(np.log1p(study.X).astype(np.float32), study.features["edges"], None, study.split(split))
    if split == "skyline":
        # At Ray's size a fit takes gigabytes.
        repeats = seeds("ethereum_graph.skyline.seeds")
        chosen = train_networks([model], graph, "ethereum_graph.skyline.schedule", repeats, beta=1, in_turn=True)[model]
        study.save_model(f"skyline_{model}", chosen.runs, split, **chosen.facts)
    else:
        chosen = train_networks([model], graph, "ethereum_graph.schedule", seeds(), beta=1)[model]
        study.save_model(model, chosen.runs, split, **chosen.facts)
