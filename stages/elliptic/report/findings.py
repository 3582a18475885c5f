"""What would bear out D'Amico's claims about scores and sizes."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from qfraud.evaluation.intervals import Bootstrap, Estimate, across, exactly
from qfraud.evaluation.thresholds import f_score
from stages.elliptic.report import paper
from stages.elliptic.report.models import NETWORKS, TREES, title
from stages.elliptic.report.readings import f2_under
from stages.report import margins
from stages.report.estimates import steps_of_test_rows
from stages.report.readings import Reading
from stages.report.rules import Finding
from stages.runner.study import Study

# Half of the last digit of "66%".
ROUNDING = 0.005


def _among(study: Study, reading: Reading, models: Iterable[str], reduction: Callable[..., np.ndarray]) -> Estimate:
    return across([f2_under(study, reading, model) for model in models], reduction)


def fewer_parameters(study: Study, reading: Reading) -> list[Finding]:
    gcn, cp_gcn = (study.metrics(model)["paper_size_parameters"] for model in ("gcn", "cp_gcn"))
    gap = exactly(abs(1 - cp_gcn / gcn - paper.PARAMETERS_SAVED))
    return [Finding(f"distance of 1 − {cp_gcn:,} / {gcn:,} from {paper.PARAMETERS_SAVED}", gap, "below", ROUNDING)]


def cp_matches(study: Study, reading: Reading) -> list[Finding]:
    lead = f2_under(study, reading, "cp_gcn") - f2_under(study, reading, "gcn")
    return [Finding("F2: CP-GCN − GCN", lead, "above", -margins.SCORE)]


def qboost_leads(study: Study, reading: Reading) -> list[Finding]:
    qboost = f2_under(study, reading, "qboost")
    return [
        Finding(f"F2: QBoost − {title(rival)}", qboost - f2_under(study, reading, rival), "above", tie=margins.SCORE)
        for rival in ("rf", "xgboost")
    ]


def networks_trail(study: Study, reading: Reading) -> list[Finding]:
    gap = _among(study, reading, NETWORKS, np.max) - _among(study, reading, TREES, np.min)
    return [Finding("F2: the better network − the weakest ensemble", gap, "below", tie=margins.SCORE)]


def hybrids_lead(study: Study, reading: Reading) -> list[Finding]:
    best = _among(study, reading, (*NETWORKS, *TREES, "cp_gcn_qboost"), np.max)
    return [
        Finding(
            f"F2: ({title(hybrid)}) − the best of the rest",
            f2_under(study, reading, hybrid) - best,
            "above",
            tie=margins.SCORE,
        )
        for hybrid in ("gcn_rf", "cp_gcn_rf")
    ]


def hybrid_matches_classical(study: Study, reading: Reading) -> list[Finding]:
    lead = f2_under(study, reading, "cp_gcn_rf") - f2_under(study, reading, "gcn_rf")
    return [Finding("F2: (CP-GCN + RF) − (GCN + RF)", lead, "above", -margins.SCORE)]


def best_score(study: Study, reading: Reading) -> list[Finding]:
    least = paper.SCORES["cp_gcn_rf"]["f2"] - margins.SCORE
    return [Finding("F2 of CP-GCN + RF", f2_under(study, reading, "cp_gcn_rf"), "above", least)]


def shutdown_changes_behaviour(study: Study, reading: Reading) -> list[Finding]:
    steps, answers = steps_of_test_rows(study), study.answers()
    is_later = steps >= paper.DARK_MARKET_STEP
    if is_later.all() or not is_later.any():
        return []
    findings = []
    for model in TREES:
        flagged = study.scores(model)["flagged"]
        before, after = (
            Bootstrap(answers[rows], steps[rows]).metrics(flagged[:, rows])["f2"] for rows in (~is_later, is_later)
        )
        findings.append(Finding(f"F2 of {title(model)}: before that step − from it on", before - after, "above"))
    return findings


def table_2_adds_up(study: Study, reading: Reading) -> list[Finding]:
    findings = []
    for model in TREES:
        row: dict[str, Any] = paper.SCORES[model]
        # The counts for each illicit node.
        tp = row["recall"]
        implied = f_score(tp, fp=tp * (1 / row["precision"] - 1), fn=1 - tp, beta=2)
        label = f"{title(model)}: distance of {row['f2']} from the implied {implied:.3f}"
        findings.append(Finding(label, exactly(abs(row["f2"] - implied)), "below", margins.SCORE))
    return findings
