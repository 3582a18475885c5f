"""The qfraud command. Each subcommand imports its work when it runs, so that --help is quick."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from qfraud.commands import options
from qfraud.commands.failures import one_line_failures
from qfraud.commands.features import features
from qfraud.commands.options import say
from qfraud.core.errors import check_number
from qfraud.core.files import refuse_overwriting
from qfraud.models.catalogue import MODEL_NAMES

app = Typer(
    help="Find fraud in blockchain data, with classical and quantum models.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
MODELS = ", ".join(["detector", *MODEL_NAMES])


app.command()(features)


@app.command()
def train(
    table: options.TablePath,
    label: options.Label,
    output: Annotated[Path, options.output("Where to save the model.", "MODEL")],
    model: Annotated[
        str, Option(metavar="NAME", help=f"One of {MODELS}, or a stack: lgbm+qsvm:logistic.")
    ] = "detector",
    prevalence: options.Prevalence = None,
    positive: options.Positive = None,
    negative: options.Negative = None,
    id_column: options.IdColumn = None,
    ignore: options.Ignore = None,
    keep: options.Keep = None,
    decimal: options.Decimal = None,
    folds: Annotated[int, Option(min=0, metavar="N", help="Folds for the printed metrics; 0 skips them.")] = 5,
    seed: options.Seed = 0,
    scheduler: options.Scheduler = None,
) -> None:
    """Fit and save a model, and print its cross-validated metrics."""
    refuse_overwriting(output, table)
    _check_prevalence(prevalence)
    rows = options.read_table(
        table, label, ignore, keep, positive=positive, negative=negative, id_column=id_column, decimal=decimal
    )
    from qfraud.storage.saving import save_model
    from qfraud.workflows import recipes, training, validation

    say(*recipes.reduction_notes(model, rows.names, len(rows.X)))
    if folds:
        recipe = {model: recipes.build_model(model, rows.names, prevalence, seed)}
        metrics = validation.cross_validate(recipe, rows, folds, seed)[model].metrics(prevalence)
        at_prevalence = "" if prevalence is None else f" at a prevalence of {prevalence}"
        print(
            "Cross-validated: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}".format(**metrics)
            + at_prevalence
            + "; on this table, PR-AUC {pr_auc:.3f}, {fp:,.0f} false alarms and {fn:,.0f} missed.".format(**metrics)
        )
    saved = training.train(rows, model, prevalence, seed)
    save_model(saved, output)
    members = ", ".join(f"{name} ({share:.0%})" for name, share in saved.detector.members_.items())
    say(f"Chose {members}.", f"Wrote {output}, which flags scores above {saved.detector.threshold_:.3g}.")


@app.command()
def score(
    model: Annotated[Path, Argument(metavar="MODEL", help="A file from `qfraud train` or `save_model`.")],
    table: options.TablePath,
    output: Annotated[Path, options.output("A .csv, .csv.gz or .parquet file.", "OUT")],
    top: Annotated[int | None, Option(min=1, metavar="N", help="Keep the N highest scores, with reasons.")] = None,
    id_column: options.IdColumn = None,
    decimal: options.Decimal = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Give each row of a table its probability of fraud. Columns are matched by name."""
    refuse_overwriting(output, model, table)
    from qfraud.storage.model_file import load_model
    from qfraud.workflows.scoring import score_table

    saved = load_model(model)
    scored = options.asking(
        score_table, model=saved, path=table, output=output, top=top, id_column=id_column, decimal=decimal
    )
    say(f"Scored {scored.rows:,} rows and flagged {scored.flagged:,}.", f"Wrote {output}.")


@app.command()
def compare(
    table: options.TablePath,
    label: options.Label,
    output: Annotated[Path, options.output("A folder for report.md and its figures.", "FOLDER")],
    model: Annotated[
        list[str] | None, Option(metavar="NAME", help="A model or stack. Repeat for more. Default: all.")
    ] = None,
    prevalence: options.Prevalence = None,
    positive: options.Positive = None,
    negative: options.Negative = None,
    id_column: options.IdColumn = None,
    ignore: options.Ignore = None,
    keep: options.Keep = None,
    decimal: options.Decimal = None,
    folds: Annotated[int, Option(min=2, metavar="N", help="Cross-validation folds.")] = 5,
    seed: options.Seed = 0,
    scheduler: options.Scheduler = None,
) -> None:
    """Cross-validate the models on a table, and write a report."""
    for written in (output / "report.md", *output.glob("figures/*.png")):
        refuse_overwriting(written, table)
    _check_prevalence(prevalence)
    rows = options.read_table(
        table, label, ignore, keep, positive=positive, negative=negative, id_column=id_column, decimal=decimal
    )
    from tabulate import tabulate

    from qfraud.workflows import comparison, recipes

    results = comparison.compare(rows, table.name, model or recipes.MODEL_CHOICES, output, prevalence, folds, seed)
    print(tabulate(results, headers="keys", disable_numparse=True))
    say(f"Wrote {output / 'report.md'}.")


def _check_prevalence(prevalence: float | None) -> None:
    if prevalence is not None:
        check_number("--prevalence", prevalence, below=1)


def main() -> None:
    with one_line_failures():
        app()
