"""The qfraud command. Each subcommand imports its work when it runs, so that --help is quick."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from qfraud.commands import options
from qfraud.commands.failures import one_line_failures
from qfraud.commands.features import features
from qfraud.commands.options import Column, say
from qfraud.core.errors import QfraudError
from qfraud.core.files import refuse_overwriting
from qfraud.core.garbage import collect_less_often
from qfraud.core.progress import clock
from qfraud.models.catalogue import MODEL_NAMES
from qfraud.workflows.flagging import Flagging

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
    precision: options.Precision = None,
    flag_share: options.FlagShare = None,
    time: options.Time = None,
    group: options.Group = None,
    positive: options.Positive = None,
    negative: options.Negative = None,
    id_column: options.IdColumn = None,
    ignore: options.Ignore = None,
    keep: options.Keep = None,
    decimal: options.Decimal = None,
    date_order: options.DateOrder = None,
    folds: Annotated[
        int | None,
        Option(min=0, metavar="N", help="Folds for the printed metrics; 0 skips them. Default: the model's."),
    ] = None,
    seed: options.Seed = 0,
    scheduler: options.Scheduler = None,
) -> None:
    """Fit and save a model, and print its cross-validated metrics."""
    refuse_overwriting(output, table)
    if folds == 1 and time is None:
        raise QfraudError("--folds must be 0, or at least 2.")
    flagging = Flagging(prevalence, precision, flag_share)
    rows = options.read_table(
        table,
        label,
        ignore,
        keep,
        positive=positive,
        negative=negative,
        id_column=id_column,
        decimal=decimal,
        date_order=date_order,
        time=time,
        group=group,
    )
    from qfraud.storage.saving import save_model
    from qfraud.workflows import inspection, recipes, training

    say(*recipes.reduction_notes(model, rows.names, len(rows.X)))
    with clock("training"):
        saved = training.train(rows, model, flagging, seed, folds)
        save_model(saved, output)
    assert saved.training is not None
    if folds != 0:
        print(inspection.validation_text(saved.training, prevalence), flush=True)
    say(*inspection.leak_warnings(saved.training.leaks), inspection.decision_text(saved), f"Wrote {output}.")


@app.command()
def score(
    model: options.ModelPath,
    table: options.TablePath,
    output: Annotated[Path, options.output("A .csv, .csv.gz or .parquet file.", "OUT")],
    top: Annotated[int | None, Option(min=1, metavar="N", help="Keep the N highest scores, with reasons.")] = None,
    include_known: Annotated[
        bool, Option("--include-known", help="Keep rows already labelled as fraud among the top ones.")
    ] = False,
    label: Annotated[Column, Option(metavar="COLUMN", help="Where those labels are. Default: as in training.")] = None,
    id_column: options.IdColumn = None,
    decimal: options.Decimal = None,
    date_order: options.DateOrder = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Give each row of a table its probability of fraud. Columns are matched by name."""
    refuse_overwriting(output, model, table)
    from qfraud.storage.model_file import load_model
    from qfraud.workflows.scoring import score_table

    saved = load_model(model)
    scored = options.asking(
        score_table,
        "scoring the table",
        model=saved,
        path=table,
        output=output,
        top=top,
        id_column=id_column,
        decimal=decimal,
        date_order=date_order,
        include_known=include_known,
        label=label,
    )
    say(scored, f"Wrote {output}.")


@app.command()
def inspect(
    model: options.ModelPath, as_json: Annotated[bool, Option("--json", help="Print JSON, for a program.")] = False
) -> None:
    """Show a model's columns, members, threshold, validation scores and importances."""
    from qfraud.storage.model_file import load_model
    from qfraud.workflows.inspection import description, description_text

    saved = load_model(model)
    print(json.dumps(description(saved), indent=2) if as_json else description_text(saved))


@app.command()
def compare(
    table: options.TablePath,
    label: options.Label,
    output: Annotated[Path, options.output("A folder for report.html, report.md and figures.", "FOLDER")],
    model: Annotated[
        list[str] | None, Option(metavar="NAME", help="A model or stack. Repeat for more. Default: all.")
    ] = None,
    prevalence: options.Prevalence = None,
    precision: options.Precision = None,
    flag_share: options.FlagShare = None,
    time: options.Time = None,
    group: options.Group = None,
    positive: options.Positive = None,
    negative: options.Negative = None,
    id_column: options.IdColumn = None,
    ignore: options.Ignore = None,
    keep: options.Keep = None,
    decimal: options.Decimal = None,
    date_order: options.DateOrder = None,
    folds: Annotated[int, Option(min=2, metavar="N", help="Cross-validation folds.")] = 5,
    seed: options.Seed = 0,
    scheduler: options.Scheduler = None,
) -> None:
    """Cross-validate the models on a table, and write a report."""
    for written in (output / "report.md", output / "report.html", *output.glob("figures/*.png")):
        refuse_overwriting(written, table)
    flagging = Flagging(prevalence, precision, flag_share)
    rows = options.read_table(
        table,
        label,
        ignore,
        keep,
        positive=positive,
        negative=negative,
        id_column=id_column,
        decimal=decimal,
        date_order=date_order,
        time=time,
        group=group,
    )
    from tabulate import tabulate

    from qfraud.workflows import comparison, inspection, leaks, recipes

    with clock("looking for leaks"):
        warnings = inspection.leak_warnings(leaks.find_leaks(rows, seed))
    say(*warnings)
    names = model or recipes.MODEL_CHOICES
    with clock("comparing"):
        tables = comparison.compare(rows, table.name, names, output, flagging, folds, seed, warnings)
    print(*(tabulate(results, headers="keys", disable_numparse=True) for results in tables), sep="\n\n")
    say(f"Wrote {output / 'report.html'} and report.md.")


def main() -> None:
    collect_less_often()
    with one_line_failures():
        app()
