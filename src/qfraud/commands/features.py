"""qfraud features."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from qfraud.commands import options
from qfraud.commands.options import Column, say


def features(
    inputs: Annotated[list[str], Argument(metavar="INPUT...", help="Files, folders or globs.")],
    output: Annotated[Path, options.output("A .csv, .csv.gz or .parquet file.", "OUT")],
    labels: Annotated[Path | None, Option(metavar="FILE", help="A list of fraud addresses, or a label table.")] = None,
    label_column: Annotated[
        Column, Option(metavar="COLUMN", help="The label's column in that file, or none if all are fraud.")
    ] = None,
    positive: options.Positive = None,
    negative: options.Negative = None,
    accounts: Annotated[
        Path | None, Option(metavar="FILE", help="The accounts that you exported, if their histories are merged.")
    ] = None,
    first_days: Annotated[float | None, Option(metavar="N", help="Use only each account's first N days.")] = None,
    seven: Annotated[bool, Option("--seven", help="Leave out the features of behaviour.")] = False,
    sender: Annotated[Column, Option(metavar="COLUMN", help="The sender's column, in an unknown layout.")] = None,
    receiver: Annotated[Column, Option(metavar="COLUMN", help="The receiver's column.")] = None,
    value: Annotated[Column, Option(metavar="COLUMN", help="The value's column.")] = None,
    count: Annotated[Column, Option(metavar="COLUMN", help="How many transactions a row sums up.")] = None,
    unit: Annotated[str | None, Option(metavar="ether|gwei|wei", help="The unit, where the layout has none.")] = None,
    decimal: options.Decimal = None,
    keep_failed: Annotated[bool, Option("--keep-failed", help="Count failed transactions, as Ray does.")] = False,
    allow_cut: Annotated[bool, Option("--allow-cut", help="Use exports that a service cut short.")] = False,
    memory_limit: Annotated[str, Option(metavar="SIZE", help="Spill to disk past this.")] = "1300MB",
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster. OUT is then a folder of Parquet files.")
    ] = None,
) -> None:
    """Turn exported transactions into features for each account: seven totals and, given times, its behaviour.

    Reads exports from Etherscan and its sister sites, Blockscout, ethereum-etl, BigQuery, Dune, cryo and XBlock.
    """
    from qfraud.transactions.features import account_features

    summary = options.asking(
        account_features,
        "making features",
        inputs=inputs,
        output=output,
        labels=labels,
        label_column=label_column,
        positive=positive,
        negative=negative,
        accounts=accounts,
        first_days=first_days,
        seven=seven,
        sender=sender,
        receiver=receiver,
        value=value,
        count=count,
        unit=unit,
        decimal=decimal,
        keep_failed=keep_failed,
        allow_cut=allow_cut,
        memory_limit=memory_limit,
        scheduler=scheduler,
    )
    say(summary, f"Wrote {output}.")
