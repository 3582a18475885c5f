"""D'Amico's claims, and what would bear each one out."""

import numpy as np

from qfraud.evaluation.intervals import Estimate, across, exactly, mean_of
from qfraud.evaluation.thresholds import f_score
from qfraud.reporting import papers
from qfraud.reporting.elliptic_tables import NETWORKS, TREES, total_seconds
from qfraud.reporting.markdown import title
from qfraud.reporting.results import Results
from qfraud.reporting.rules import MARGIN, Claim, Finding


def _f2(results: Results, model: str) -> Estimate:
    return results.estimate(model, "f2")


def fewer_parameters(results: Results) -> list[Finding]:
    gcn, cp_gcn = (results.metrics(model)["paper_size_parameters"] for model in NETWORKS)
    return [Finding(f"1 − {cp_gcn:,} / {gcn:,}, at 94 inputs", exactly(1 - cp_gcn / gcn), above=0.655, below=0.665)]


def cp_matches(results: Results) -> list[Finding]:
    return [Finding("CP-GCN − GCN", _f2(results, "cp_gcn") - _f2(results, "gcn"), above=-MARGIN)]


def cp_is_faster(results: Results) -> list[Finding]:
    gcn, cp_gcn = (total_seconds(results, model) for model in NETWORKS)
    return [
        Finding(f"CP-GCN's time / GCN's, {task}", mean_of(cp_gcn[column]) / mean_of(gcn[column], 1), below=1, digits=2)
        for task, column in {"training": "train_seconds", "inference": "predict_seconds"}.items()
    ]


def qboost_leads(results: Results) -> list[Finding]:
    return [
        Finding(f"QBoost − {title(m)}", _f2(results, "qboost") - _f2(results, m), above=0) for m in ("rf", "xgboost")
    ]


def hybrids_lead(results: Results) -> list[Finding]:
    best = across([_f2(results, model) for model in NETWORKS + TREES], np.max)
    return [
        Finding(f"({title(m)}) − the best single model", _f2(results, m) - best, above=0)
        for m in ("gcn_rf", "cp_gcn_rf")
    ]


def best_score(results: Results) -> list[Finding]:
    return [Finding("CP-GCN + RF", _f2(results, "cp_gcn_rf"), above=papers.DAMICO["cp_gcn_rf"]["f2"] - MARGIN)]


def table_2_adds_up(results: Results) -> list[Finding]:
    findings = []
    for model in TREES:
        row = papers.DAMICO[model]
        implied = f_score(row["recall"], row["recall"] * (1 / row["precision"] - 1), 1 - row["recall"], beta=2)
        label = f"{title(model)}: its F2 − the {implied:.3f} that its precision and recall give"
        findings.append(Finding(label, exactly(row["f2"] - implied), above=-MARGIN, below=MARGIN))
    return findings


DAMICO_CLAIMS = [
    Claim(
        "fewer_parameters",
        "elliptic",
        "CP-GCN has 66% fewer parameters than GCN",
        "4,031 and 11,902",
        fewer_parameters,
        needs_published=False,
    ),
    Claim("cp_matches", "elliptic", "CP-GCN matches GCN", "0.610 and 0.607", cp_matches),
    Claim("cp_is_faster", "elliptic", "CP-GCN is faster than GCN", "0.89 and 0.73", cp_is_faster, is_timed=True),
    Claim("qboost_leads", "elliptic", "QBoost beats the forest and XGBoost", "0.726, 0.679 and 0.706", qboost_leads),
    Claim("hybrids_lead", "elliptic", "The hybrids with a forest are best", "0.747 and 0.748", hybrids_lead),
    Claim("best_score", "elliptic", "CP-GCN + RF reaches F2 0.748", "0.748", best_score),
    Claim(
        "table_2",
        "elliptic",
        "Table 2's F2 agrees with its own precision and recall",
        "0.679, 0.706 and 0.726",
        table_2_adds_up,
        needs_published=False,
    ),
]
