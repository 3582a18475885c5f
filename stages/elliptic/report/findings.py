"""What would bear out D'Amico's claims."""

from typing import Any

import numpy as np

from qfraud.evaluation.intervals import Estimate, across, exactly, mean_of
from qfraud.evaluation.thresholds import f_score
from stages.elliptic.report import paper
from stages.elliptic.report.models import NETWORKS, TREES, title, total_seconds
from stages.report.estimates import estimate
from stages.report.rules import MARGIN, Finding
from stages.runner.study import Study


def _f2(study: Study, model: str) -> Estimate:
    return estimate(study, model, "f2")


def fewer_parameters(study: Study) -> list[Finding]:
    gcn = study.metrics("gcn")["paper_size_parameters"]
    cp_gcn = study.metrics("cp_gcn")["paper_size_parameters"]
    return [Finding(f"1 − {cp_gcn:,} / {gcn:,}, at 94 inputs", exactly(1 - cp_gcn / gcn), above=0.655, below=0.665)]


def cp_matches(study: Study) -> list[Finding]:
    return [Finding("CP-GCN − GCN", _f2(study, "cp_gcn") - _f2(study, "gcn"), above=-MARGIN)]


def cp_is_faster(study: Study) -> list[Finding]:
    gcn, cp_gcn = total_seconds(study, "gcn"), total_seconds(study, "cp_gcn")
    findings = []
    for task, column in {"training": "train_seconds", "inference": "predict_seconds"}.items():
        # The two networks' times are not paired, so each is resampled by its own seed.
        ratio = mean_of(cp_gcn[column], seed=0) / mean_of(gcn[column], seed=1)
        findings.append(Finding(f"CP-GCN's time / GCN's, {task}", ratio, below=1, digits=2))
    return findings


def qboost_leads(study: Study) -> list[Finding]:
    return [
        Finding(f"QBoost − {title(rival)}", _f2(study, "qboost") - _f2(study, rival), above=0)
        for rival in ("rf", "xgboost")
    ]


def hybrids_lead(study: Study) -> list[Finding]:
    best = across([_f2(study, model) for model in NETWORKS + TREES], np.max)
    return [
        Finding(f"({title(hybrid)}) − the best single model", _f2(study, hybrid) - best, above=0)
        for hybrid in ("gcn_rf", "cp_gcn_rf")
    ]


def best_score(study: Study) -> list[Finding]:
    return [Finding("CP-GCN + RF", _f2(study, "cp_gcn_rf"), above=paper.SCORES["cp_gcn_rf"]["f2"] - MARGIN)]


def table_2_adds_up(study: Study) -> list[Finding]:
    findings = []
    for model in TREES:
        row: dict[str, Any] = paper.SCORES[model]
        # The counts for each illicit node.
        tp = row["recall"]
        implied = f_score(tp, fp=tp * (1 / row["precision"] - 1), fn=1 - tp, beta=2)
        label = f"{title(model)}: its F2 − the {implied:.3f} that its precision and recall give"
        findings.append(Finding(label, exactly(row["f2"] - implied), above=-MARGIN, below=MARGIN))
    return findings
