"""D'Amico's Figure 4, and F2 by test step."""

import numpy as np
import pandas as pd

from qfraud.evaluation.metrics import deviation, flag_metrics
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page
from stages.elliptic.report import paper
from stages.elliptic.report.models import MULTI_HOP_TREES, title
from stages.report.estimates import steps_of_test_rows
from stages.runner.study import Study

CLASS_NAMES = {1: "illicit", 0: "licit", -1: "unknown"}
PLOTTED_MODELS = ("gcn", "cp_gcn", "rf", "qboost", "cp_gcn_rf", MULTI_HOP_TREES)
MOST_TICKS = 25


def add_time_steps(page: Page, figures: Figures, study: Study) -> None:
    page.section("By time step", "Error bars are standard deviations over seeds.")
    _class_balance(figures, study)
    _f2_by_step(figures, study)


def _class_balance(figures: Figures, study: Study) -> None:
    counts = pd.crosstab(study.features["step"], study.labels())
    counts = counts.reindex(columns=list(CLASS_NAMES), fill_value=0).rename(columns=CLASS_NAMES)
    below = counts.cumsum(axis=1) - counts
    with figures.axes("figure_4", "Figure 4: classes by time step", (8, 5), nrows=2, sharex=True) as (top, bottom):
        top.bar(counts.index, counts["illicit"] / (counts["illicit"] + counts["licit"]).clip(lower=1))
        top.set(xlabel="time step", ylabel="illicit share of labelled nodes")
        for name in counts:
            bottom.bar(counts.index, counts[name], bottom=below[name], label=name)
        bottom.set(xlabel="time step", ylabel="nodes")
        bottom.figure.legend(loc="outside lower center", ncols=3)


def _f2_by_step(figures: Figures, study: Study) -> None:
    answers, step_of_row = study.answers(), steps_of_test_rows(study)
    steps = np.unique(step_of_row)
    rows_by_step = [step_of_row == step for step in steps]
    with figures.axes("f2_by_step", "F2 by test step") as axes:
        for model in PLOTTED_MODELS:
            flagged = study.scores(model)["flagged"]
            f2 = [flag_metrics(answers[rows], flagged[:, rows])["f2"] for rows in rows_by_step]
            by_seed = np.transpose(f2)
            axes.errorbar(
                steps, by_seed.mean(axis=0), deviation(by_seed), marker=".", elinewidth=0.6, label=title(model)
            )
        if paper.DARK_MARKET_STEP in steps and study.source in ("published", "graph-only"):
            axes.axvline(paper.DARK_MARKET_STEP, color="grey", linestyle="--", label="dark market shut down")
        axes.set(xlabel="time step", ylabel="F2", xticks=steps[:: 1 + len(steps) // MOST_TICKS], ylim=(0, 1))
        axes.figure.legend(loc="outside right center")
