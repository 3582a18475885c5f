"""Ray's one claim that needs edges."""

from stages.ethereum_graph.report.models import title
from stages.report.estimates import estimate, family_estimates
from stages.report.rules import MARGIN, Claim, Finding
from stages.report.stacks import Stack
from stages.runner.study import Study


def ensembles_match_gcn(study: Study) -> list[Finding]:
    gcn = estimate(study, "gcn", "macro_f1")
    return [
        Finding(f"({Stack.stored_as(name).title(title)}) − GCN", f1 - gcn, above=-MARGIN)
        for name, f1 in family_estimates(study, "stack", "macro_f1").items()
    ]


ENSEMBLES_MATCH_GCN = Claim(
    key="ensembles_match_gcn",
    study="ethereum_graph",
    text="Ensembles match the GCN",
    paper="Figure 6",
    measure=ensembles_match_gcn,
)
