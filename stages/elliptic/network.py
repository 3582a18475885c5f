"""One of D'Amico's networks on the local features. The hybrids take its embeddings."""

from collections.abc import Sequence

from stages.common.network import Chosen, Graph, train_networks
from stages.runner.params import param, seeds
from stages.runner.study import Study


def main(model: str, split: str) -> None:
    study = Study("elliptic")
    chosen = train_on_local_features(study, [model], param("elliptic.time_step"), seeds(), split)[model]
    study.save_model(model, chosen.runs, split, **chosen.facts)


def train_on_local_features(
    study: Study, models: Sequence[str], with_time_step: bool, repeats: range, split: str = "main"
) -> dict[str, Chosen]:
    # The time step is column 0.
    first, features = 0 if with_time_step else 1, study.features
    graph = Graph(study.X[:, first : int(features["local"])], features["edges"], features["step"], study.split(split))
    return train_networks(models, graph, "elliptic.schedule", repeats, beta=2, embed=True)
