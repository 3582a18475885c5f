"""Account features: the authors', generated ones, or a user's table."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from qfraud.core.columns import Kind
from qfraud.core.errors import QfraudError
from qfraud.core.study_data import Dataset
from qfraud.datasets.ethereum import read_ray_arrays
from qfraud.tables.labelled import read_labelled_table
from stages.common.features import save_features
from stages.common.sources.accounts import read_accounts
from stages.runner.params import param
from stages.runner.study import Study


def main() -> None:
    study, source = Study("ethereum"), param("ethereum.source")
    save_features(study, source, _read(study.data / "raw", source))


def _read(raw: Path, source: str) -> Dataset:
    if source == "published":
        return read_ray_arrays(raw)
    if source == "synthetic":
        return replace(read_accounts(raw, {}), edges=None, local=None)
    files = list(raw.iterdir())
    if len(files) != 1:
        raise QfraudError(f"ethereum.path must be one labelled table; it holds {len(files)} files.")
    table = read_labelled_table(files[0], **param("ethereum.table"))
    print(*table.notes, sep="\n")
    # The papers' protocol feeds the models raw numbers, so it has no encoder.
    numbers = [column for column, feature in enumerate(table.rows.features) if feature.holds == Kind.NUMBER]
    if others := [name for column, name in enumerate(table.names) if column not in numbers]:
        print(f"Left out categories and dates, which `qfraud compare` would take: {', '.join(others)}.")
    X, names = table.X[:, numbers], [table.names[column] for column in numbers]
    if not names:
        raise QfraudError(f"{files[0]} has no column of numbers to learn from.")
    if np.isnan(X).any():
        name = names[np.isnan(X).any(axis=0).argmax()]
        raise QfraudError(f"{files[0]}: column {name!r} has empty cells. Fill them, or add it to table.ignore.")
    return Dataset(X, names, table.is_fraud.astype(np.int8))
