"""Ray's claims that need edges. A network on Ray's graph takes minutes, so each has one reading."""

from qfraud.evaluation.intervals import mean_of
from stages.ethereum.report.paper import missing_figure
from stages.ethereum_graph.lineup import STACKS
from stages.ethereum_graph.report.models import title
from stages.report import margins
from stages.report.claims import Claim, Evidence, Kind
from stages.report.estimates import estimate, member_estimate
from stages.report.readings import Reading
from stages.report.rules import Finding
from stages.runner.study import Study

_STACKS = Evidence(
    "ethereum_graph",
    ("graph_network@gcn", "graph_stack"),
    ("seeds", "ethereum_graph.split", "ethereum_graph.schedule", "network.gcn", "model.qsvm", "model.lgbm"),
)
_SKYLINE = Evidence(
    "ethereum_graph", ("skyline_gcn", "skyline_lgbm"), ("ethereum_graph.split", "ethereum_graph.skyline", "network.gcn")
)


def ensembles_match_gcn(study: Study, reading: Reading) -> list[Finding]:
    gcn = estimate(study, "gcn", "macro_f1")
    return [
        Finding(
            f"macro F1 over the GCN: {stack.title(title)}",
            member_estimate(study, "stack", stack.name, "macro_f1") - gcn,
            "above",
            -margins.SCORE,
        )
        for stack in STACKS
    ]


def skyline(study: Study, reading: Reading) -> list[Finding]:
    lgbm, gcn = (
        {metric: estimate(study, model, metric, split="skyline") for metric in ("recall", "precision")}
        for model in ("skyline_lgbm", "skyline_gcn")
    )
    return [
        Finding("phishing recall: LightGBM − GCN", lgbm["recall"] - gcn["recall"], "above", -margins.SCORE),
        Finding("phishing precision: LightGBM − GCN", lgbm["precision"] - gcn["precision"], "below"),
    ]


def lgbm_trains_faster(study: Study, reading: Reading) -> list[Finding]:
    lgbm, gcn = (mean_of(study.rows(f"timings/{model}")["train_seconds"]) for model in ("skyline_lgbm", "skyline_gcn"))
    return [Finding("GCN's time / LightGBM's", gcn / lgbm, "above", 1)]


GRAPH_CLAIMS = [
    Claim(
        key="ensembles_match_gcn",
        text="Ensembles match the graph network",
        section="§6",
        statement="Ensembles of LightGBM and a quantum model surpass the graph convolutional network (GCN), or are on "
        f"a par with it. {missing_figure(6)}",
        evidence=_STACKS,
        measure=ensembles_match_gcn,
    ),
    Claim(
        key="skyline",
        text="At full size, LightGBM has only the GCN's recall",
        section="§4",
        statement="Trained on 80% of all accounts, LightGBM has the GCN's recall and a much lower precision. Ray also "
        "puts its recall above that of other classical models, which it doesn't name.",
        evidence=_SKYLINE,
        measure=skyline,
    ),
    Claim(
        key="lgbm_trains_faster",
        text="LightGBM trains faster than the graph network",
        section="§4, §6",
        statement="LightGBM took under two minutes and the GCN 17 hours, so ensembles with it take less time too.",
        evidence=_SKYLINE,
        measure=lgbm_trains_faster,
        kind=Kind.TIMING,
    ),
]
