"""D'Amico's claims, in the order of the front page."""

from stages.elliptic.report import findings
from stages.report.rules import Claim, Paper

_CLAIMS = [
    Claim(
        key="fewer_parameters",
        study="elliptic",
        text="CP-GCN has 66% fewer parameters than GCN",
        paper="4,031 and 11,902",
        measure=findings.fewer_parameters,
        needs_published=False,
    ),
    Claim(
        key="cp_matches",
        study="elliptic",
        text="CP-GCN matches GCN",
        paper="0.610 and 0.607",
        measure=findings.cp_matches,
    ),
    Claim(
        key="cp_is_faster",
        study="elliptic",
        text="CP-GCN is faster than GCN",
        paper="0.89 and 0.73",
        measure=findings.cp_is_faster,
        is_timed=True,
    ),
    Claim(
        key="qboost_leads",
        study="elliptic",
        text="QBoost beats the forest and XGBoost",
        paper="0.726, 0.679 and 0.706",
        measure=findings.qboost_leads,
    ),
    Claim(
        key="hybrids_lead",
        study="elliptic",
        text="The hybrids with a forest are best",
        paper="0.747 and 0.748",
        measure=findings.hybrids_lead,
    ),
    Claim(
        key="best_score",
        study="elliptic",
        text="CP-GCN + RF reaches F2 0.748",
        paper="0.748",
        measure=findings.best_score,
    ),
    Claim(
        key="table_2",
        study="elliptic",
        text="Table 2's F2 agrees with its own precision and recall",
        paper="0.679, 0.706 and 0.726",
        measure=findings.table_2_adds_up,
        needs_published=False,
    ),
]
DAMICO = Paper(
    heading="D'Amico et al. 2025: illicit Bitcoin transactions",
    note="Differences are in F2. The paper's Table 2 contradicts itself: F2 lies between precision and recall, "
    "but the forest's is below both and QBoost's above both. The F2 that they imply reverses the table's order.",
    claims=_CLAIMS,
)
