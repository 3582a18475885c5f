"""The ways to read D'Amico, and a model's test F2 under each. This list is fixed before any result is seen."""

from qfraud.evaluation.intervals import Estimate
from stages.elliptic.readings.plan import AS_SET, HYBRIDS, NETWORKS, Version
from stages.report.estimates import estimate, member_estimate
from stages.report.readings import Alternative, Reading, crossed
from stages.runner.params import param
from stages.runner.study import Study

FIRST_READING = (
    "In the first reading of D'Amico, the networks don't see the time step, and a hybrid's trees see the features "
    "and the embeddings."
)

TIME_STEP = Alternative(
    "time step",
    "time step",
    "The networks see the time step. The text counts 93 inputs, which leaves it out, and the published numbers of "
    "parameters need 94.",
)
EMBEDDINGS_ALONE = Alternative(
    "embeddings alone", "trees' inputs", "A hybrid's trees see only the network's embeddings. The text allows both."
)

NETWORK_READINGS = crossed([TIME_STEP])
HYBRID_READINGS = crossed([TIME_STEP], [EMBEDDINGS_ALONE])
_HYBRIDS = {hybrid.name: hybrid for hybrid in HYBRIDS}


def f2_under(study: Study, reading: Reading, model: str) -> Estimate:
    version = Version(
        other_time_step=(TIME_STEP in reading) != param("elliptic.time_step"),
        with_features=EMBEDDINGS_ALONE not in reading,
    )
    if model in NETWORKS and version.other_time_step:
        return member_estimate(study, "readings_networks", model, "f2")
    if model in _HYBRIDS and version != AS_SET:
        return member_estimate(study, "readings_hybrids", version.stored_name(_HYBRIDS[model]), "f2")
    return estimate(study, model, "f2")
