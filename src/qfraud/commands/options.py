"""Options that several commands share."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Argument, Option, prompt

from qfraud.core.errors import Unclear
from qfraud.core.progress import clock
from qfraud.workflows.listing import first_few

if TYPE_CHECKING:
    from qfraud.tables.labelled import LabelledTable

Result = TypeVar("Result")
NAMED = 12


def _use_scheduler(address: str | None) -> str | None:
    if address:
        os.environ["QFRAUD_SCHEDULER"] = address
    return address


def output(description: str, metavar: str) -> Any:
    return Option("--output", "-o", metavar=metavar, help=description)


Column = str | None
TablePath = Annotated[
    Path, Argument(metavar="TABLE", help="A CSV, Parquet, JSON or Excel file, or a folder of Parquet files.")
]
ModelPath = Annotated[Path, Argument(metavar="MODEL", help="A file from `qfraud train` or `save_model`.")]
Label = Annotated[str, Option(metavar="COLUMN", help="The column that says which rows are fraud.")]
Positive = Annotated[
    list[str] | None, Option(metavar="VALUE", help="A label that means fraud, where that is unclear. Repeat for more.")
]
Negative = Annotated[
    list[str] | None, Option(metavar="VALUE", help="A label that means not fraud. Those left over mean unknown.")
]
Decimal = Annotated[str | None, Option(metavar="CHAR", help="The decimal mark, . or , where 1.250 could be either.")]
DateOrder = Annotated[str | None, Option(metavar="day|month", help="Which is first, where 01/02/2024 could be either.")]
Time = Annotated[Column, Option(metavar="COLUMN", help="Validate on the rows that are later in this column.")]
Group = Annotated[Column, Option(metavar="COLUMN", help="Keep rows with one value here in one fold.")]
Precision = Annotated[float | None, Option(metavar="P", help="Flag so that this share of the flags is fraud.")]
FlagShare = Annotated[float | None, Option(metavar="S", help="Flag this share of the rows. Default: the best F1.")]
IdColumn = Annotated[str | None, Option("--id", metavar="COLUMN", help="The id column, if its name doesn't tell.")]
Ignore = Annotated[list[str] | None, Option(metavar="COLUMN", help="A column to leave out. Repeat for more.")]
Keep = Annotated[list[str] | None, Option(metavar="COLUMN", help="A feature taken for an id or text. Repeat for more.")]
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


def asking(job: Callable[..., Result], description: str, **settings: Any) -> Result:
    """Run `job(**settings)`. At a terminal, ask for a setting that it turns out to need, and run it again."""
    while True:
        try:
            with clock(description):
                return job(**settings)
        except Unclear as doubt:
            if not sys.stdin.isatty() or not doubt.question or settings.get(doubt.setting):
                raise
            answer = prompt(doubt.question, err=True)
            settings[doubt.setting] = [part.strip() for part in answer.split(",")] if doubt.takes_list else answer


def read_table(
    path: Path, label: str, ignore: list[str] | None, keep: list[str] | None, **settings: Any
) -> "LabelledTable":
    from qfraud.tables.labelled import read_labelled_table

    columns = {"label": label, "ignore": ignore or (), "keep": keep or ()}
    table = asking(read_labelled_table, "reading", path=path, **columns, **settings)
    say(
        f"Read {len(table.X):,} rows, {table.is_fraud.sum():,} of them fraud, and {len(table.names)} features: "
        + f"{first_few(table.names, NAMED)}.",
        *_kinds_notes(table),
        *table.notes,
    )
    return table


def _kinds_notes(table: "LabelledTable") -> list[str]:
    kinds = {"category": "categories", "date": "dates"}
    names = {plural: [own.name for own in table.rows.features if own.holds == kind] for kind, plural in kinds.items()}
    return [f"Read as {plural}: {first_few(found, NAMED)}." for plural, found in names.items() if found]
