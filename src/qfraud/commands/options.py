"""Options that several commands share."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, prompt

if TYPE_CHECKING:
    from qfraud.data.labelled_table import LabelledTable


def _use_scheduler(address: str | None) -> str | None:
    if address:
        os.environ["QFRAUD_SCHEDULER"] = address
    return address


TablePath = Annotated[Path, Argument(metavar="TABLE", help="A CSV, Parquet or JSON file.")]
Label = Annotated[str, Option(metavar="COLUMN", help="The column that says which rows are fraud.")]
Positive = Annotated[str | None, Option(metavar="VALUE", help="The label that means fraud, where that is unclear.")]
IdColumn = Annotated[str | None, Option("--id", metavar="COLUMN", help="The id column, if its name doesn't tell.")]
Ignore = Annotated[list[str] | None, Option(metavar="COLUMN", help="A column to leave out. Repeat for more.")]
Keep = Annotated[
    list[str] | None, Option(metavar="COLUMN", help="A feature that was taken for an id. Repeat for more.")
]
Prevalence = Annotated[
    float | None, Option(metavar="P", help="The share of fraud in the rows to be scored. Default: the table's.")
]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, metavar="N", help="Seeds the folds and the models.")]
Scheduler = Annotated[
    str | None,
    Option(envvar="QFRAUD_SCHEDULER", callback=_use_scheduler, metavar="ADDRESS", help="Run on this Dask cluster."),
]


def say(*lines: object) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def read_table(
    path: Path,
    label: str,
    positive: str | None,
    id_column: str | None,
    ignore: list[str] | None,
    keep: list[str] | None,
) -> "LabelledTable":
    """The labelled table. At a terminal, this asks which class is fraud if that is unclear."""
    from qfraud.data.label_values import UnclearFraudClass
    from qfraud.data.labelled_table import read_labelled_table

    try:
        table = read_labelled_table(path, label, positive, id_column, ignore or (), keep or ())
    except UnclearFraudClass as doubt:
        if not sys.stdin.isatty() or len(doubt.values) > 10:
            raise
        return read_table(
            path, label, prompt(f"Which label is fraud ({', '.join(doubt.values)})?"), id_column, ignore, keep
        )
    say(
        f"Read {len(table.X):,} rows, {table.is_fraud.sum():,} of them fraud, and {len(table.names)} features: "
        + ", ".join(table.names[:12])
        + (", ..." if len(table.names) > 12 else "."),
        *table.notes,
    )
    return table
