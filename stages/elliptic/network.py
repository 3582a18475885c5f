"""One of D'Amico's networks on the local features. The hybrids take its embeddings."""

from stages.common.network import Graph, train_networks
from stages.runner.params import seeds
from stages.runner.study import Study


def main(model: str, split: str) -> None:
    study = Study("elliptic")
    features = study.features
    graph = Graph(study.X[:, : int(features["local"])], features["edges"], features["step"], study.split(split))
    chosen = train_networks(model, graph, "elliptic.schedule", seeds(), beta=2, embed=True)
    study.save_model(model, chosen.runs, split, **chosen.facts)
