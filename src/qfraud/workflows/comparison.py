"""qfraud compare: every model on a user's table, as a Markdown report."""

import re
from collections.abc import Sequence
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.core.files import filling
from qfraud.evaluation.intervals import Bootstrap, Estimate
from qfraud.evaluation.metrics import at_prevalence, sampled_curve
from qfraud.models.common.repeats import repeat_groups
from qfraud.models.common.spec import spec_of
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, escaped, seconds
from qfraud.reporting.model_rows import model_row, with_interval
from qfraud.tables.labelled import LabelledTable
from qfraud.workflows.recipes import build_model, reduction_notes
from qfraud.workflows.validation import Validation, cross_validate

COLUMNS = ("f1", "precision", "recall", "pr_auc", "fp", "fn")


def compare(
    table: LabelledTable,
    source: str,
    names: Sequence[str],
    folder: Path,
    prevalence: float | None,
    folds: int,
    seed: int,
) -> list[dict[str, str]]:
    """Write report.md and its figures in `folder`, and return the rows of its table."""
    if folder.is_file():
        raise QfraudError(f"{folder} is a file; give a folder.")
    results = cross_validate(
        {name: build_model(name, table.names, prevalence, seed) for name in names}, table, folds, seed
    )
    bootstrap = Bootstrap(table.is_fraud, repeat_groups(table.X))
    f1 = {name: _f1(bootstrap, result, prevalence) for name, result in results.items()}
    ranked = sorted(results, key=lambda name: -f1[name].value)
    rows = [
        model_row(_title(name), results[name].metrics(prevalence), COLUMNS)
        | {"F1": with_interval(f1[name]), "F1 − best": with_interval(f1[name] - f1[ranked[0]])}
        | {"Fit (s)": seconds(results[name].fit_seconds)}
        for name in ranked
    ]
    notes = table.notes + [note for name in names for note in reduction_notes(name, table.names, len(table.X))]
    prevalence_note = "" if prevalence is None else f" Precision and F1 are for a prevalence of {prevalence}."
    page = Page(
        "Model comparison",
        f"Source: {escaped(source)}, with {len(table.X):,} rows, {table.is_fraud.sum():,} of them fraud. "
        f"Columns: {escaped(', '.join(table.names))}.",
        "Each row is scored by a model that was tuned, calibrated and thresholded without it. Brackets are 95% "
        "intervals from a paired bootstrap over rows. The best of several models is flattered by being picked."
        + prevalence_note,
        "\n".join(f"- {escaped(note)}" for note in dict.fromkeys(notes)),
    )
    page.table(rows)
    with filling(folder) as scratch:
        figures = Figures(page, scratch / "figures", source)
        series = {
            "F1": [f1[name].value for name in ranked],
            "PR-AUC": [results[name].metrics()["pr_auc"] for name in ranked],
        }
        figures.bars("models", "Cross-validated scores", list(map(_title, ranked)), series, "score")
        figures.precision_recall(
            {_title(name): sampled_curve(table.is_fraud, results[name].score[None]) for name in ranked}
        )
        page.write(scratch / "report.md")
    return rows


def _title(name: str) -> str:
    if name.strip() == "detector":
        return "FraudDetector"
    # A stack keeps the signs that the user typed between its members.
    return re.sub(r"\w+", lambda member: spec_of(member[0]).title, name)


def _f1(bootstrap: Bootstrap, result: Validation, prevalence: float | None) -> Estimate:
    metrics = bootstrap.metrics(result.score[None] > 0)
    if prevalence is None:
        return metrics["f1"]
    return Estimate(at_prevalence({name: estimate.draws for name, estimate in metrics.items()}, prevalence)["f1"])
