"""qfraud compare: every model on a user's table, as a report in Markdown and in HTML."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.core.files import filling
from qfraud.core.progress import progress
from qfraud.evaluation.intervals import Estimate
from qfraud.evaluation.metrics import sampled_curve
from qfraud.models.common.spec import spec_of
from qfraud.reporting.figures import Figures
from qfraud.reporting.html import Part, write_html
from qfraud.reporting.markdown import Page, escaped, number, seconds
from qfraud.reporting.model_rows import model_row, with_interval
from qfraud.tables.labelled import LabelledTable
from qfraud.workflows.flagging import Flagging
from qfraud.workflows.inspection import HEADINGS
from qfraud.workflows.recipes import build_model, reduction_notes
from qfraud.workflows.validation import Validation, cross_validate

FLAG_COLUMNS = ("f1", "precision", "recall", "fp", "fn")
TOP_COLUMNS = ("precision_top_1_percent", "precision_top_100")
Metrics = Mapping[str, Mapping[str, Estimate]]
Rows = list[dict[str, str]]


def compare(
    table: LabelledTable,
    source: str,
    names: Sequence[str],
    folder: Path,
    flagging: Flagging,
    folds: int,
    seed: int,
    warnings: Sequence[str] = (),
) -> list[Rows]:
    """Write the report and its figures in `folder`, and return its tables."""
    if folder.is_file():
        raise QfraudError(f"{folder} is a file; give a folder.")
    models = {name: build_model(name, table.names, flagging, seed) for name in names}
    results = {_title(name): result for name, result in cross_validate(models, table, folds, seed).items()}
    metrics = {title: result.metrics(flagging.prevalence) for title, result in progress(results.items(), "intervals")}
    metrics = dict(sorted(metrics.items(), key=lambda item: -item[1]["f1"].value))
    best = results[next(iter(metrics))]
    chance = best.chance(flagging.prevalence)
    ranking, flags = _ranking_rows(metrics, chance), _flag_rows(metrics, results, chance)

    notes = table.notes + [note for name in names for note in reduction_notes(name, table.names, len(table.X))]
    page = Page(
        "Model comparison",
        f"Source: {escaped(source)}, with {len(table.X):,} rows, {table.is_fraud.sum():,} of them fraud. "
        f"Validated on {best.method}. A row's model was fitted without it, and tuned, calibrated and thresholded on "
        "other rows. Brackets are 95% intervals from a paired bootstrap. "
        "The best of several models is flattered by being picked.",
        *map(escaped, warnings),
    )
    page.section("Ranking", "Top 1% and Top 100 are the share of fraud among the highest scores.")
    page.table(ranking)
    shifted = "" if flagging.prevalence is None else f" Precision and F1 are for a prevalence of {flagging.prevalence}."
    page.section("Flags", f"Thresholds are set for {flagging.rule}. Chance flags as many as the first model.{shifted}")
    page.table(flags)
    with filling(folder) as scratch:
        _draw(Figures(page, scratch / "figures", source), metrics, results)
        page.section("The table", f"Columns: {escaped(', '.join(table.names))}.")
        page.text("\n".join(f"- {escaped(note)}" for note in dict.fromkeys(notes)))
        page.write(scratch / "report.md")
        write_html([Part(scratch / "report.md", "comparison")], f"Model comparison: {source}", scratch / "report.html")
    return [ranking, flags]


def _title(name: str) -> str:
    if name.strip() == "detector":
        return "FraudDetector"
    # A stack keeps the signs that the user typed between its members.
    return re.sub(r"\w+", lambda member: spec_of(member[0]).title, name)


def _ranking_rows(metrics: Metrics, chance: Mapping[str, float]) -> Rows:
    ranked = sorted(metrics, key=lambda title: -metrics[title]["pr_auc"].value)
    rows = [
        {"Model": title, "PR-AUC": with_interval(metrics[title]["pr_auc"])}
        | {"PR-AUC − best": with_interval(metrics[title]["pr_auc"] - metrics[ranked[0]]["pr_auc"])}
        | {HEADINGS[name]: with_interval(metrics[title][name], digits=2) for name in TOP_COLUMNS}
        for title in ranked
    ]
    by_chance = {HEADINGS[name]: number(chance[name], digits=2) for name in TOP_COLUMNS}
    return [*rows, {"Model": "Chance", "PR-AUC": number(chance["pr_auc"])} | by_chance]


def _flag_rows(metrics: Metrics, results: Mapping[str, Validation], chance: Mapping[str, float]) -> Rows:
    best = next(iter(metrics.values()))["f1"]
    rows = [
        model_row(title, {name: estimate.value for name, estimate in own.items()}, FLAG_COLUMNS)
        | {"F1": with_interval(own["f1"]), "F1 − best": with_interval(own["f1"] - best)}
        | {"Fit (s)": seconds(results[title].fit_seconds)}
        for title, own in metrics.items()
    ]
    return [*rows, model_row("Chance", chance, FLAG_COLUMNS)]


def _draw(figures: Figures, metrics: Metrics, results: Mapping[str, Validation]) -> None:
    series = {HEADINGS[name]: [own[name].value for own in metrics.values()] for name in ("f1", "pr_auc")}
    figures.bars("models", "Cross-validated scores", list(metrics), series, "score")
    figures.precision_recall(
        {title: sampled_curve(results[title].is_fraud, results[title].log_odds[None]) for title in metrics}
    )
