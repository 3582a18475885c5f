"""Account features: the authors', generated ones, or a user's table."""

from dataclasses import replace
from pathlib import Path

import numpy as np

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
    return Dataset(table.X, table.names, table.is_fraud.astype(np.int8))
