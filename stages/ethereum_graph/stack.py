"""Ray's three-level stack, and the same stack without its GCN."""

import numpy as np

from qfraud.core.parallel import run_tasks
from qfraud.models.common.fitting import fit_and_score
from qfraud.models.ensembles.stacking import LayeredStack
from stages.common.models.paper_models import paper_model, seeds_for
from stages.ethereum_graph.lineup import WITH_GCN, WITHOUT_GCN
from stages.runner.study import Study


def main() -> None:
    study = Study("ethereum_graph")
    levels = [[paper_model(base) for base in WITHOUT_GCN.bases], [paper_model(WITHOUT_GCN.meta)]]
    stack = LayeredStack(levels, cv=None, response="label")
    X, y, test = study.arrays()
    # The GCN needs the graph, so its own stage fits it, and its flags for each seed come as one more column.
    gcn_flags = zip(_training_flags(study), study.scores("gcn")["flagged"])
    tasks = {
        WITH_GCN.name: [
            (stack, seed, np.column_stack([X, train_flags]), y, np.column_stack([test, test_flags]))
            for seed, (train_flags, test_flags) in enumerate(gcn_flags)
        ],
        WITHOUT_GCN.name: [(stack, seed, X, y, test) for seed in seeds_for(WITHOUT_GCN.members)],
    }
    study.save_family("stack", {title: run_tasks(fit_and_score, fits, title) for title, fits in tasks.items()})


def _training_flags(study: Study) -> np.ndarray:
    """The GCN's in-sample flags, in the order of the main split's training rows."""
    stored = study.scores("gcn")
    place = {row: number for number, row in enumerate(stored["seen_rows"])}
    return stored["seen_flagged"][:, [place[row] for row in study.split().train]]
