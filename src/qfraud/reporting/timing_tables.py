"""Timings, and Ray's Figure 4."""

import numpy as np

from qfraud.evaluation.intervals import Estimate, mean_of
from qfraud.reporting import papers
from qfraud.reporting.figures import Figures, log_axis
from qfraud.reporting.markdown import Page, seconds, title
from qfraud.reporting.results import Results

TIMING_NOTE = "Medians over seeds, on the machine that last ran the pipeline. A stage's first fit includes imports."


def scaling_seconds(results: Results, model: str) -> dict[int, Estimate]:
    table = results.rows("timings/scaling")
    return {rows: mean_of(fits["train_seconds"], rows) for rows, fits in table[table["model"] == model].groupby("rows")}


def growth_exponent(results: Results, model: str) -> Estimate:
    """The slope of log time against log size, over the three largest sizes."""
    times = dict(sorted(scaling_seconds(results, model).items())[-3:])
    logs = np.log([estimate.draws.clip(1e-4) for estimate in times.values()])
    sizes = np.log(list(times)) - np.log(list(times)).mean()
    return Estimate(sizes @ logs / (sizes @ sizes or np.inf))


def scaling_study(page: Page, figures: Figures, results: Results) -> None:
    times = {model: scaling_seconds(results, model) for model in ("qsvm", "vqc")}
    generated = results.rows("timings/scaling").groupby("rows")["generated_rows"].max()
    page.section("Figure 4: training time against size", "One core. Past the data's own rows, the rest are generated.")
    rows = [
        {"Rows": f"{size:,}", "Of which generated": f"{count:,}"}
        | {f"{title(m)} (s)": seconds(times[m][size].value) for m in times}
        for size, count in generated.items()
    ]
    if results.is_published:
        theirs = {f"{title(model)} (s)": seconds(value) for model, value in papers.RAY_SECONDS.items()}
        rows.append({"Rows": f"{papers.RAY_LARGEST_SIZE:,}, paper", "Of which generated": ""} | theirs)
    page.table(rows)
    with figures.axes("figure_4", "Figure 4: training time") as axes:
        for model, points in times.items():
            (line,) = axes.loglog(list(points), [time.value for time in points.values()], "o-", label=title(model))
            if results.is_published:
                point = papers.RAY_LARGEST_SIZE, papers.RAY_SECONDS[model]
                axes.loglog(*point, "*", markersize=11, color=line.get_color(), label=f"{title(model)}, paper")
        axes.set(xlabel="training rows", ylabel="seconds")
        log_axis(axes.xaxis)
        log_axis(axes.yaxis)
        axes.legend()
