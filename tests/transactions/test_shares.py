from random import Random
from types import SimpleNamespace

import pandas as pd
import pytest

from qfraud.tables.database import connect
from qfraud.transactions.exports import open_exports
from qfraud.transactions.layouts import Naming
from qfraud.transactions.shares import share_sources
from qfraud.transactions.summary import Summary
from qfraud.transactions.transfers import files_of


def write_files(folder, random):
    """Each row's sender is its file's name, and its receiver is its place in that file."""
    paths = [folder / f"{number}.{random.choice(['csv', 'parquet'])}" for number in range(random.randint(1, 7))]
    lengths = {path: random.choice([1, 2, 40, 900]) for path in paths}
    for path, length in lengths.items():
        rows = pd.DataFrame({"from": path.name, "to": range(length), "ether": 1})
        if path.suffix == ".csv":
            rows.to_csv(path, index=False)
        else:
            rows.to_parquet(path, row_group_size=100)
    return lengths


def rows_in(database, share):
    rows, first_file = [], share.first_file
    for source in share.sources:
        rows += database.execute(f"SELECT {first_file} + file, c0, c1::INTEGER FROM {source.table.rows}").fetchall()
        first_file += len(source.table.files)
    return rows


@pytest.mark.parametrize("seed", range(20))
def test_the_shares_have_every_row_once_in_order_under_its_files_number(seed, tmp_path):
    random = Random(seed)
    lengths = write_files(tmp_path, random)
    with connect() as database:
        sources = open_exports(database, list(lengths), Naming(), False, Summary()).transfers
        shares = share_sources(SimpleNamespace(count=random.choice([1, 2, 5, 16]), desk=database), sources)
        rows = [row for share in shares for row in rows_in(database, share)]
    paths = [file.path for file in files_of(sources)]
    assert rows == [(number, path.name, row) for number, path in enumerate(paths) for row in range(lengths[path])]
