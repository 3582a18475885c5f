"""A tree model over its grid and seeds, on the features and perhaps a network's embeddings."""

from stages.elliptic.search.grids import grid_runs, save_best
from stages.elliptic.search.inputs import feature_inputs
from stages.runner.params import seeds
from stages.runner.study import Study


def main(model: str, network: str | None = None) -> None:
    study = Study("elliptic")
    inputs = feature_inputs(study, seeds(), network)
    result = model if network is None else f"{network}_{model}"
    save_best(study, result, grid_runs(model, f"elliptic.{model}", inputs), inputs)
