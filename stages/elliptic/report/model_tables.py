"""D'Amico's Tables 1 to 4, and our intervals."""

from collections.abc import Mapping, Sequence

import numpy as np

from qfraud.evaluation.metrics import flag_metrics
from qfraud.reporting.markdown import Page, number, seconds
from qfraud.reporting.model_rows import model_row, with_interval
from stages.elliptic.report import paper
from stages.elliptic.report.models import (
    HYBRIDS,
    NETWORKS,
    TREES,
    all_models,
    models_beyond_the_paper,
    title,
    total_seconds,
)
from stages.report.added_models import own_model_rows
from stages.report.estimates import estimate
from stages.runner.study import Study

SCORES = ("f2", "f1", "precision", "recall")


def add_model_tables(page: Page, study: Study) -> None:
    answers = study.answers()
    flagging_all = flag_metrics(answers, np.ones_like(answers))
    page.text(
        f"The test steps have {flagging_all['tp']:,} illicit and {flagging_all['fp']:,} licit nodes, so flagging "
        f"everything gives F2 {number(flagging_all['f2'])}. Settings and thresholds are chosen by mean validation "
        "F2. ± is the standard deviation over seeds. Times are on one core, and a hybrid's include its network's."
    )
    selection = ("cp_gcn", "qboost", "xgboost", "cp_gcn_rf")
    tables = {
        "Table 1: the networks": _rows(study, NETWORKS, "Parameters"),
        "Table 2: the ensembles": _rows(study, TREES, "Estimators") + own_model_rows(study, SCORES),
        "Table 3: the hybrids": _rows(study, HYBRIDS, "Estimators"),
        "Table 4: the paper's selection": _rows(study, selection, "Parameters or estimators"),
        "Beyond the paper": _rows(study, models_beyond_the_paper(study), "Estimators"),
    }
    for heading, rows in tables.items():
        page.section(heading)
        page.table(rows)


def add_intervals(page: Page, study: Study) -> None:
    page.section("Intervals and chosen settings", "The 95% intervals resample whole time steps, and seeds.")
    rows = []
    for model in all_models(study):
        metrics = study.metrics(model)
        rows.append(
            {
                "Model": title(model),
                "Test F2": with_interval(estimate(study, model, "f2")),
                "Validation F2": number(metrics["validation_f2"]),
                "PR-AUC": number(metrics["pr_auc"]),
                "Chosen": "`" + metrics["chosen"].replace("'", "") + "`",
            }
        )
    page.table(rows)


def _rows(study: Study, models: Sequence[str], size_heading: str) -> list[dict[str, str]]:
    def costs(size: float | None, times: Mapping[str, float]) -> dict[str, str]:
        return {
            size_heading: "" if size is None else f"{size:,g}",
            "Train (s)": seconds(times.get("train_seconds")),
            "Inference (s)": seconds(times["predict_seconds"]),
        }

    rows = []
    for model in models:
        metrics = study.metrics(model)
        size = metrics.get("parameters", metrics.get("estimators"))
        rows.append(model_row(title(model), metrics, SCORES) | costs(size, total_seconds(study, model).median()))
        if study.is_published and model in paper.SCORES:
            theirs = model_row(f"{title(model)}, paper", paper.SCORES[model], SCORES)
            rows.append(theirs | costs(paper.SIZES.get(model), paper.SECONDS[model]))
    return rows
