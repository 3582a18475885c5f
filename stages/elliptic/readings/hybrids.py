"""The hybrids on the other networks, and on embeddings alone. QBoost anneals by simulation, so nothing is paid for."""

from itertools import product

import numpy as np

from stages.elliptic.qboost import qboost_runs
from stages.elliptic.readings.plan import HYBRIDS, OTHER_VERSIONS
from stages.elliptic.search.grids import best_point, grid_runs
from stages.elliptic.search.inputs import hybrid_inputs
from stages.runner.params import seeds
from stages.runner.study import Study


def main() -> None:
    study, family = Study("elliptic"), {}
    for version, hybrid in product(OTHER_VERSIONS, HYBRIDS):
        if version.other_time_step:
            embeddings = np.load(study.data / "other_embeddings.npz")[hybrid.network]
        else:
            embeddings = study.scores(hybrid.network)["embedding"]
        inputs = hybrid_inputs(study, seeds("elliptic.reading_seeds"), embeddings, version.with_features)
        if hybrid.trees == "qboost":
            runs = qboost_runs(inputs, None)
        else:
            # The whole grid would take minutes more, so a forest keeps the settings that validation chose for it.
            runs = grid_runs("rf", "elliptic.rf", inputs, only=study.metrics(hybrid.name)["chosen"])
        family[version.stored_name(hybrid)] = runs[best_point(study, runs)]
    study.save_family("readings_hybrids", family)
