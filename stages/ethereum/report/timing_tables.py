"""Ray's Figure 4."""

import numpy as np

from qfraud.reporting.figures import Figures, log_axis
from qfraud.reporting.markdown import Page, seconds
from stages.ethereum.report import paper
from stages.ethereum.report.models import title
from stages.ethereum.report.scaling_times import seconds_by_size
from stages.runner.study import Study


def add_scaling(page: Page, figures: Figures, study: Study) -> None:
    times = {model: seconds_by_size(study, model) for model in ("qsvm", "vqc")}
    generated = study.rows("timings/scaling").groupby("rows")["generated_rows"].max()
    page.section(
        "Figure 4: training time against size",
        "One core. Past the data's own rows, the rest are generated. Error bars reach from the quickest seed to the "
        f"slowest. {paper.missing_figure(4)}",
    )
    rows = [
        {"Rows": f"{size:,}", "Of which generated": f"{count:,}"}
        | {f"{title(model)} (s)": seconds(times[model][size].value) for model in times}
        for size, count in generated.items()
    ]
    if study.is_published:
        theirs = {f"{title(model)} (s)": seconds(value) for model, value in paper.SECONDS_AT_LARGEST_SIZE.items()}
        rows.append({"Rows": f"{paper.LARGEST_SIZE:,}, paper", "Of which generated": ""} | theirs)
    page.table(rows)
    with figures.axes("figure_4", "Figure 4: training time") as axes:
        for model, points in times.items():
            means = np.array([time.value for time in points.values()])
            errors = np.abs(np.array([(time.draws.min(), time.draws.max()) for time in points.values()]).T - means)
            line = axes.errorbar(list(points), means, errors, marker="o", markersize=4, label=title(model)).lines[0]
            if study.is_published:
                style = {"markersize": 11, "color": line.get_color(), "label": f"{title(model)}, paper"}
                axes.plot(paper.LARGEST_SIZE, paper.SECONDS_AT_LARGEST_SIZE[model], "*", **style)
        axes.set(xlabel="training rows", ylabel="seconds", xscale="log", yscale="log")
        log_axis(axes.xaxis)
        log_axis(axes.yaxis)
        axes.legend()
