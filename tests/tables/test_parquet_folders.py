import numpy as np
import pandas as pd
import pytest

from qfraud import QfraudError
from qfraud.tables.labelled import read_labelled_table

RANDOM = np.random.default_rng(0)
WHOLE = pd.DataFrame(
    {"amount": RANDOM.random(60), "kind": RANDOM.choice(["a", "b"], 60), "count": RANDOM.integers(9, size=60)}
).assign(label=np.arange(60) % 2)
FIRST, SECOND = WHOLE[:30], WHOLE[30:].reset_index(drop=True)


def read(folder, parts):
    for name, part in parts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        part.to_parquet(folder / name)
    return read_labelled_table(folder, "label")


@pytest.mark.parametrize(
    "second",
    [SECOND, SECOND.iloc[:, ::-1], SECOND.rename(columns=str.upper), SECOND.astype({"count": str}), WHOLE[30:]],
    ids=["plain", "reversed", "upper case", "numbers as text", "a slice's index"],
)
def test_parts_read_as_one_file_does(second, tmp_path):
    expected = read(tmp_path / "whole", {"0.parquet": WHOLE})
    table = read(tmp_path / "parts", {"0.parquet": FIRST, "1.PARQUET": second, "_temporary/2.parquet": FIRST})
    assert table.names == expected.names
    np.testing.assert_array_equal(table.X, expected.X)
    np.testing.assert_array_equal(table.is_fraud, expected.is_fraud)


@pytest.mark.parametrize(
    ("name", "second", "cause"),
    [
        ("1.parquet", SECOND.drop(columns="kind"), "other columns"),
        ("1.parquet", SECOND.assign(more=1), "other columns"),
        ("1.parquet", SECOND.rename(columns={"kind": "sort"}), "other columns"),
        ("year=2020/1.parquet", SECOND, "in a subfolder"),
    ],
)
def test_no_row_or_column_is_dropped_in_silence(name, second, cause, tmp_path):
    with pytest.raises(QfraudError, match=cause):
        read(tmp_path, {"0.parquet": FIRST, name: second})
