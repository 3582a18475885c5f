"""D'Amico's claims, in the order of the front page."""

from stages.elliptic.report import evidence, findings
from stages.elliptic.report.readings import FIRST_READING, HYBRID_READINGS, NETWORK_READINGS
from stages.elliptic.report.timings import TIMINGS
from stages.report.claims import Claim, Kind, Paper

_CLAIMS = [
    Claim(
        key="best_score",
        text="CP-GCN + forest reaches F2 0.748",
        section="abstract, Table 3",
        statement="The tensorised network's embeddings and a random forest (RF) give a test F2 of 0.748.",
        evidence=evidence.ALL_MODELS,
        measure=findings.best_score,
        readings=HYBRID_READINGS,
    ),
    Claim(
        key="hybrid_matches_classical",
        text="CP-GCN + forest matches GCN + forest",
        section="abstract, Table 3",
        statement="The quantum-inspired system at least matches the classical one: F2 0.748 against 0.747.",
        evidence=evidence.ALL_MODELS,
        measure=findings.hybrid_matches_classical,
        readings=HYBRID_READINGS,
    ),
    Claim(
        key="hybrids_lead",
        text="The hybrids with a forest are best",
        section="§V.1, §V.2",
        statement="A network's embeddings and a forest give the best F2 of all: 0.747 and 0.748, against 0.726.",
        evidence=evidence.ALL_MODELS,
        measure=findings.hybrids_lead,
        readings=HYBRID_READINGS,
    ),
    Claim(
        key="cp_matches",
        text="CP-GCN matches GCN",
        section="§V.1",
        statement="The tensorised network has the same F2 as the plain one: 0.610 against 0.607.",
        evidence=evidence.NETWORKS,
        measure=findings.cp_matches,
        readings=NETWORK_READINGS,
    ),
    Claim(
        key="fewer_parameters",
        text="CP-GCN has 66% fewer parameters",
        section="§V.1",
        statement="The networks have 4,031 and 11,902 parameters. The paper doesn't give their wiring, and ours was "
        "found by searching for these two counts, so a match shows only that they are possible.",
        evidence=evidence.SIZES,
        measure=findings.fewer_parameters,
        needs_published=False,
        is_fitted=True,
    ),
    Claim(
        key="qboost_leads",
        text="QBoost beats the forest and XGBoost",
        section="§V.1",
        statement="QBoost's F2 is 0.726, the forest's 0.679 and XGBoost's 0.706.",
        evidence=evidence.TREES,
        measure=findings.qboost_leads,
    ),
    Claim(
        key="networks_trail",
        text="The networks alone trail the ensembles",
        section="§V.2",
        statement="Both networks have a lower F2, about 0.61, than the tree ensembles' 0.68 to 0.73.",
        evidence=evidence.ALL_MODELS,
        measure=findings.networks_trail,
        readings=NETWORK_READINGS,
    ),
    Claim(
        key="shutdown",
        text="The data changes at time step 43",
        section="§IV.1",
        statement="A dark market shut down at step 43, and the system then behaves differently. We take this to mean "
        "that models fitted on earlier steps score lower from then on.",
        evidence=evidence.TREES,
        measure=findings.shutdown_changes_behaviour,
    ),
]
_TABLE_2 = Claim(
    key="table_2",
    text="Table 2's F2 agrees with its own precision and recall",
    section="Table 2",
    statement="F2 follows from precision and recall. Only the forest's row is far enough off to matter, and a typing "
    "slip would explain it. With the implied value, the forest would lead the table.",
    evidence=evidence.THE_PAPER_ALONE,
    measure=findings.table_2_adds_up,
    kind=Kind.OUR_CHECK,
    needs_published=False,
)
DAMICO = Paper(
    authors="D'Amico et al.",
    heading="D'Amico et al. 2025: illicit Bitcoin transactions",
    first_reading=FIRST_READING,
    claims=[*_CLAIMS, _TABLE_2, *TIMINGS],
)
