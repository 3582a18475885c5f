"""The study's tables, figure and timings."""

from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, escaped, number, seconds
from stages.fraud_tables.lineup import PAIRS, TITLES
from stages.fraud_tables.report.findings import add_table
from stages.fraud_tables.report.gaps import gaps, scores, unit
from stages.report.sources import source_line
from stages.runner.outputs import output
from stages.runner.params import param
from stages.runner.study import Study


def main() -> None:
    study = Study("fraud_tables")
    source = "Source: `published`, public tables that neither paper used." if study.is_published else None
    page = Page("Do the conclusions carry over to other tables?", source or source_line(study.source))
    _add_method(page, study)
    page.section(
        "Paired differences",
        f"The quantum model's lead in PR-AUC, with a 95% interval by Student's t over the {unit(study)}s.",
    )
    add_table(page, study)
    _draw_gaps(Figures(page, output(study.reports / "figures"), study.source), study)
    _add_scores(page, study)
    page.write(output(study.reports / "tables.md"))
    _write_timings(study)
    study.write_metrics("tables", {"highest_mean_pr_auc": scores(study).mean().idxmax()})


def _add_method(page: Page, study: Study) -> None:
    columns, trials, draws = (param(f"fraud_tables.{key}") for key in ("columns", "trials", "draws"))
    page.section(
        "The terms",
        f"Each of {draws} draws holds out a quarter of a table, at its own share of fraud. The training rows come from "
        "the rest, and up to half of them are fraud. Repeated rows, ids and known leaks are left out.",
        f"All models get the same {columns} columns, chosen on the training rows and scaled by rank. So these scores "
        f"are below those of a model that sees the whole table. Each model tries {trials} random settings on a third "
        "of the training rows, and is fitted on all with the best. The QSVM's trials include kernel alignment, and "
        "the VQC's include re-uploading. A twin has the Z map for the ZZ map, and no entangling gate in its ansatz.",
    )
    sizes, rows = study.metrics("split"), []
    for place, (name, table) in enumerate(study.metrics("features")["tables"].items(), start=1):
        row = {"No.": str(place), "Table": escaped(name), "Rows": f"{table['rows']:,}", "Fraud": f"{table['fraud']:,}"}
        for size in param("fraud_tables.train_rows"):
            train = sizes[f"{name}/{size}/0"]["train"]
            row[f"Fraud + others, for {size:,}"] = f"{train['fraud']:,} + {train['others']:,}"
        rows.append(row)
    page.table(rows)


def _add_scores(page: Page, study: Study) -> None:
    names = list(study.metrics("features")["tables"])
    for train_rows, of_size in scores(study).groupby("train_rows"):
        means = of_size.groupby("table").mean()
        page.section(f"Up to {train_rows:,} training rows", "Mean PR-AUC over the draws, by the table's number.")
        page.table(
            [
                {"Model": title}
                | {str(place): number(means.loc[name, model]) for place, name in enumerate(names, start=1)}
                | {"Mean": number(means[model].mean())}
                for model, title in TITLES.items()
            ]
        )


def _draw_gaps(figures: Figures, study: Study) -> None:
    found = gaps(study)
    sizes = sorted({gap.train_rows for gap in found})
    with figures.axes("differences", "Each quantum model's lead, with 95% intervals", (8, 5)) as axes:
        for place, size in enumerate(sizes):
            own = [gap for gap in found if gap.train_rows == size]
            heights = [PAIRS.index(gap.pair) + 0.5 * (place + 0.5) / len(sizes) - 0.25 for gap in own]
            means, margins = [gap.mean for gap in own], [gap.margin for gap in own]
            axes.errorbar(means, heights, xerr=margins, fmt="o", label=f"up to {size:,} training rows")
        labels = [f"{TITLES[pair.model]} against {pair.other_title}" for pair in PAIRS]
        axes.set_yticks(range(len(PAIRS)), labels)
        axes.axvline(0, color="grey", linewidth=0.8)
        axes.set(xlabel="difference in PR-AUC", ylabel="comparison", ylim=(len(PAIRS) - 0.5, -0.5))
        axes.figure.legend(loc="outside lower center", ncols=len(sizes))


def _write_timings(study: Study) -> None:
    page = Page(
        f"Timings: {study.name}",
        f"Source: `{study.source}`. Median seconds to tune and fit, on one core of the last machine to run it.",
    )
    medians = study.rows("timings/compare").groupby(["model", "train_rows"])["seconds"].median()
    page.table(
        [
            {"Model": title} | {f"Up to {size:,} rows": seconds(value) for size, value in medians[model].items()}
            for model, title in TITLES.items()
        ]
    )
    page.write(output(study.reports / "timings.md"))
