"""D'Amico's Tables 1 to 4 and Figure 4, and F2 by test step."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from qfraud.evaluation.metrics import flag_metrics
from qfraud.reporting import papers
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, number, seconds, title
from qfraud.reporting.model_rows import model_row, with_interval
from qfraud.reporting.results import Results

NETWORKS, TREES = ("gcn", "cp_gcn"), ("rf", "xgboost", "qboost")
HYBRIDS = ("gcn_rf", "cp_gcn_qboost", "cp_gcn_rf")
ELLIPTIC_MODELS = (*NETWORKS, *TREES, *HYBRIDS, "detector")
TABLES = {
    "Table 1: the networks": (NETWORKS, "Parameters"),
    "Table 2: the ensembles": (TREES, "Estimators"),
    "Table 3: the hybrids": (HYBRIDS, "Estimators"),
    "Table 4: the paper's selection": (("cp_gcn", "qboost", "xgboost", "cp_gcn_rf"), "Parameters or estimators"),
    "Beyond the paper": (("detector",), "Estimators"),
}
SCORES = ("f2", "f1", "precision", "recall")


def elliptic_title(model: str) -> str:
    """Here the detector is trees on graph features, and no `FraudDetector`."""
    return "multi-hop detector" if model == "detector" else title(model)


def total_seconds(results: Results, model: str) -> pd.DataFrame:
    """A hybrid's times include its network's."""
    parts = [model, model.rpartition("_")[0]] if model in HYBRIDS else [model]
    return sum(results.rows(f"timings/{part}")[["train_seconds", "predict_seconds"]] for part in parts)


def elliptic_study(page: Page, figures: Figures, results: Results) -> None:
    answers = results.answers()
    page.text(
        f"The test steps have {answers.sum():,} illicit and {(~answers).sum():,} licit nodes, so flagging "
        "everything gives "
        f"F2 {number(flag_metrics(answers, np.ones_like(answers))['f2'])}. Settings and thresholds are chosen by "
        "mean validation F2. ± is the standard deviation over seeds. Times are on one core, and a hybrid's include "
        "its network's."
    )
    for heading, (models, size) in TABLES.items():
        page.section(heading)
        page.table([row for model in models for row in _rows(results, model, size)])
    page.section("Intervals and chosen settings", "The 95% intervals resample whole time steps, and seeds.")
    page.table(
        [
            {
                "Model": elliptic_title(model),
                "Test F2": with_interval(results.estimate(model, "f2")),
                "Validation F2": number(results.metrics(model)["validation_f2"]),
                "PR-AUC": number(results.metrics(model)["pr_auc"]),
                "Chosen": "`" + results.metrics(model)["chosen"].replace("'", "") + "`",
            }
            for model in ELLIPTIC_MODELS
        ]
    )
    page.section("By time step")
    _class_balance(figures, results)
    _f2_by_step(figures, results, ("gcn", "cp_gcn", "rf", "qboost", "cp_gcn_rf", "detector"))


def _rows(results: Results, model: str, size: str) -> list[dict[str, str]]:
    def costs(count: Any, times: Any) -> dict[str, str]:
        return {
            size: "" if count is None else f"{count:,g}",
            "Train (s)": seconds(times["train_seconds"]),
            "Inference (s)": seconds(times["predict_seconds"]),
        }

    metrics = results.metrics(model)
    count = metrics.get("parameters", metrics.get("estimators"))
    ours = model_row(model, metrics, SCORES) | {"Model": elliptic_title(model)}
    rows = [ours | costs(count, total_seconds(results, model).median())]
    if results.is_published and (theirs := papers.DAMICO.get(model)):
        rows.append(model_row(f"{model}, paper", theirs, SCORES) | costs(theirs["size"], theirs))
    return rows


def _class_balance(figures: Figures, results: Results) -> None:
    counts = pd.crosstab(results.steps, np.load(results.data / "labels.npy")).reindex(columns=[1, 0, -1], fill_value=0)
    with figures.axes("figure_4", "Figure 4: classes by time step", (8, 5), nrows=2, sharex=True) as (top, bottom):
        top.bar(counts.index, counts[1] / (counts[1] + counts[0]).clip(lower=1))
        top.set(ylabel="illicit share of labelled nodes")
        for label, name in {1: "illicit", 0: "licit", -1: "unknown"}.items():
            bottom.bar(counts.index, counts[label], bottom=counts.cumsum(axis=1)[label] - counts[label], label=name)
        bottom.set(xlabel="time step", ylabel="nodes")
        bottom.figure.legend(loc="outside lower center", ncols=3)


def _f2_by_step(figures: Figures, results: Results, models: Sequence[str]) -> None:
    answers, step = results.answers(), np.asarray(results.test_steps)
    steps = np.unique(step)
    with figures.axes("f2_by_step", "F2 by test step") as axes:
        for model in models:
            flagged = results.stored(model, "flagged")
            f2 = [flag_metrics(answers[step == one], flagged[:, step == one])["f2"].mean() for one in steps]
            axes.plot(steps, f2, ".-", label=elliptic_title(model))
        if papers.DARK_MARKET_STEP in steps and results.source in ("published", "graph-only"):
            axes.axvline(papers.DARK_MARKET_STEP, color="grey", linestyle="--", label="dark market shut down")
        axes.set(xlabel="time step", ylabel="F2", xticks=steps[:: 1 + len(steps) // 25], ylim=(0, 1))
        axes.figure.legend(loc="outside right center")
