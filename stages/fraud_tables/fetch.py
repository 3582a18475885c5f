"""Labelled tables."""

from pathlib import Path

import pandas as pd

from qfraud.datasets.generated_accounts import generated_accounts
from stages.common.sources.fetching import Sources, fetch
from stages.fraud_tables.published import FILES
from stages.runner.params import param

GENERATED_TABLES = 2


def _generate(folder: Path) -> None:
    settings = param("synthetic")
    for number in range(GENERATED_TABLES):
        data = generated_accounts(settings["accounts"], settings["fraud_share"], settings["seed"] + number)
        table = pd.DataFrame(data.X, columns=data.names).assign(label=data.labels)
        table.to_csv(folder / f"generated_{number}.csv", index=False)


SOURCES = Sources("fraud_tables", downloads={"published": FILES}, generate=_generate)


def main() -> None:
    fetch(SOURCES)
