"""D'Amico's models, and what tables call them."""

import pandas as pd

from stages.elliptic.readings import plan
from stages.report.added_models import added_library_models
from stages.report.titles import NETWORK_TITLES, model_title
from stages.runner.study import Study

TREES = ("rf", "xgboost", "qboost")
NETWORKS = plan.NETWORKS
NETWORK_OF_HYBRID = {hybrid.name: hybrid.network for hybrid in plan.HYBRIDS}
HYBRIDS = tuple(NETWORK_OF_HYBRID)
# Trees on features of each node's neighbourhood. Only the name of their files is shared with FraudDetector.
MULTI_HOP_TREES = "detector"
MULTI_HOP_BIAS = (
    "Validation steps chose the multi-hop detector's features, but one other set of features has been scored on "
    "`graph-only`'s test steps, so its score there may be a little high."
)

_TITLES = NETWORK_TITLES | {
    "gcn_rf": "GCN + RF",
    "cp_gcn_qboost": "CP-GCN + QBoost",
    "cp_gcn_rf": "CP-GCN + RF",
    MULTI_HOP_TREES: "multi-hop detector",
}


def title(model: str) -> str:
    return model_title(model, _TITLES)


def models_beyond_the_paper(study: Study) -> list[str]:
    return [MULTI_HOP_TREES, *added_library_models(study, TREES)]


def all_models(study: Study) -> list[str]:
    return [*NETWORKS, *TREES, *HYBRIDS, *models_beyond_the_paper(study)]


def total_seconds(study: Study, model: str) -> pd.DataFrame:
    """A row for each seed. A hybrid's times include its network's."""
    times = study.rows(f"timings/{model}")[["train_seconds", "predict_seconds"]]
    return times + total_seconds(study, NETWORK_OF_HYBRID[model]) if model in HYBRIDS else times
