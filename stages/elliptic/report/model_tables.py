"""D'Amico's Tables 1 to 4, and our intervals."""

from collections.abc import Sequence

import numpy as np

from qfraud.evaluation.metrics import flag_metrics
from qfraud.reporting.markdown import Page, escaped, number, seconds
from qfraud.reporting.model_rows import model_row, with_interval
from stages.elliptic.report import paper
from stages.elliptic.report.models import (
    HYBRIDS,
    MULTI_HOP_BIAS,
    NETWORKS,
    TREES,
    all_models,
    models_beyond_the_paper,
    title,
    total_seconds,
)
from stages.elliptic.report.readings import EMBEDDINGS_ALONE, TIME_STEP, f2_under
from stages.report.added_models import own_model_rows
from stages.report.estimates import estimate
from stages.report.readings import Reading
from stages.runner.study import Study

SCORES = ("f2", "f1", "precision", "recall")


def add_model_tables(page: Page, study: Study) -> None:
    answers = study.answers()
    flagging_all = flag_metrics(answers, np.ones_like(answers))
    page.text(
        f"The test steps have {flagging_all['tp']:,} illicit and {flagging_all['fp']:,} licit nodes, so flagging "
        f"everything gives F2 {number(flagging_all['f2'])}. Settings and thresholds are chosen by mean validation "
        "F2. ± is the standard deviation over seeds. Size is a network's parameters, or an ensemble's trees."
    )
    selection = ("cp_gcn", "qboost", "xgboost", "cp_gcn_rf")
    tables = {
        "Table 1: the networks": _rows(study, NETWORKS),
        "Table 2: the ensembles": _rows(study, TREES) + own_model_rows(study, SCORES),
        "Table 3: the hybrids": _rows(study, HYBRIDS),
        "Table 4: the paper's selection": _rows(study, selection),
        "Beyond the paper": _rows(study, models_beyond_the_paper(study)),
    }
    for heading, rows in tables.items():
        page.section(heading)
        page.table(rows)
    page.text(MULTI_HOP_BIAS)


def add_readings(page: Page, study: Study) -> None:
    page.section(
        "Under each reading",
        "Test F2 with 95% intervals. A forest keeps its settings; validation chooses the rest for each cell.",
    )
    sides: dict[str, Reading] = {"Without the time step": (), "With it": (TIME_STEP,)}
    inputs: dict[str, Reading] = {"with the features": (), "embeddings alone": (EMBEDDINGS_ALONE,)}

    def row(label: str, model: str, more: Reading) -> dict[str, str]:
        cells = {side: with_interval(f2_under(study, (*reading, *more), model)) for side, reading in sides.items()}
        return {"Model": label} | cells

    hybrids = [row(f"{title(model)}, {name}", model, more) for model in HYBRIDS for name, more in inputs.items()]
    page.table([row(title(model), model, ()) for model in NETWORKS] + hybrids)


def add_whole_times(page: Page, study: Study) -> None:
    page.section("Beside the paper" if study.is_published else "In all", "A hybrid's times include its network's.")
    rows = []
    for model in all_models(study):
        times = {title(model): total_seconds(study, model).median()}
        if study.is_published and model in paper.SECONDS:
            times[f"{title(model)}, paper"] = paper.SECONDS[model]
        for label, one in times.items():
            fit, score = seconds(one.get("train_seconds")), seconds(one["predict_seconds"])
            rows.append({"Model": label, "Train (s)": fit, "Inference (s)": score})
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
            }
        )
    page.table(rows)
    chosen = {model: study.metrics(model)["chosen"].replace("'", "") for model in all_models(study)}
    page.text("\n".join(f"- {title(model)}: {escaped(settings)}" for model, settings in chosen.items()))


def _rows(study: Study, models: Sequence[str]) -> list[dict[str, str]]:
    def size_cell(size: float | None) -> dict[str, str]:
        return {"Size": "" if size is None else f"{size:,g}"}

    rows = []
    for model in models:
        metrics = study.metrics(model)
        size = metrics.get("parameters", metrics.get("estimators"))
        rows.append(model_row(title(model), metrics, SCORES) | size_cell(size))
        if study.is_published and model in paper.SCORES:
            theirs = model_row(f"{title(model)}, paper", paper.SCORES[model], SCORES)
            rows.append(theirs | size_cell(paper.SIZES.get(model)))
    return rows
