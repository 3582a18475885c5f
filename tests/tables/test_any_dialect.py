"""Random tables, written in every dialect, read back the same. Cut and corrupted ones never crash a reader."""

import csv
import gzip
import io
from random import Random

import pandas as pd
import pytest

from qfraud import QfraudError, account_features
from qfraud.core.columns import Feature
from qfraud.tables.database import connect
from qfraud.tables.labelled import read_labelled_table
from qfraud.tables.matrix import read_columns
from qfraud.tables.opening import open_table
from tests.transactions.ledgers import EXPORTERS, random_ledger

WORDS = [
    "plain",
    "two words",
    "a, b",
    "a;b",
    "a|b",
    "tab\there",
    'a 5" disk',
    "it's",
    "café",
    "two\nlines",
    "\x01",
    "#1",
]
TITLES = ["", "", "Accounts\n", "Accounts, May 2024\n\n", "# saved; by hand\nSource: ledger\n"]


def random_table(random):
    rows = random.choice([2, 5, 80])

    def column():
        scale, digits = random.choice([1, 1e3, 1e7]), random.choice([0, 1, 2, 4])
        return [round(random.uniform(-1, 1) * scale, digits) for _ in range(rows)]

    columns = {
        f"{random.choice(['größe', 'a b', 'sum, net'])} {place}": column() for place in range(random.randint(1, 4))
    }
    columns |= {"note": random.choices(WORDS, k=rows), "label": [row % 2 for row in range(rows)]}
    return pd.DataFrame(dict(random.sample(list(columns.items()), len(columns))))


def as_text(table, random):
    """The bytes of a CSV file, and the decimal mark that it uses."""
    separator, mark, grouping = random.choice(",;\t|"), random.choice(".,"), random.choice(["", ","])
    marks = str.maketrans(".,", ",.") if mark == "," else {}
    text = io.StringIO()
    text.write(random.choice([*TITLES, "Accounts" + separator * (table.shape[1] - 1) + "\n"]))
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=random.choice([0, csv.QUOTE_ALL]))
    writer.writerow(table.columns)
    for row in table.itertuples(index=False):
        writer.writerow(f"{cell:{grouping}}".translate(marks) if isinstance(cell, float) else cell for cell in row)
        text.write(random.choice([""] * 9 + ["\n", "  \n", separator * (table.shape[1] - 1) + "\n"]))
    lines = text.getvalue().replace("\n", random.choice(["\n", "\r\n", "\r"]))
    return lines.encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def write(table, path, random):
    if path.suffix == ".csv":
        path.write_bytes(as_text(table, random))
    elif path.suffix == ".gz":
        path.write_bytes(gzip.compress(as_text(table, random)))
    elif path.suffix == ".xlsx":
        table.to_excel(path, index=False)
    elif path.suffix == ".parquet":
        table.to_parquet(path)
    else:
        table.to_json(path, orient="records", lines=path.suffix == ".jsonl")


SUFFIXES = [".csv"] * 7 + [".csv.gz", ".xlsx", ".parquet", ".json", ".jsonl"]


@pytest.mark.parametrize("seed", range(96))
def test_the_same_values_come_back(seed, tmp_path):
    random, path = Random(seed), tmp_path / f"table{SUFFIXES[seed % len(SUFFIXES)]}"
    # A workbook can't hold a control character.
    written = random_table(random).replace("\x01", "x" if path.suffix == ".xlsx" else "\x01")
    write(written, path, random)
    numbers = written.drop(columns="note")
    with connect() as database:
        table = open_table(database, path, expected=["label"])
        read = read_columns(
            database, table, [table.text(table.column("note"))], {table.column(name): Feature(name) for name in numbers}
        )
    assert table.names == tuple(written)
    assert [note.replace("\r\n", "\n") for note in read.texts[0]] == written["note"].tolist()
    assert read.numbers.tolist() == numbers.to_numpy().tolist()


def damage(path, random):
    content = bytearray(path.read_bytes())
    for _ in range(random.choice([1, 1, 3, 10])):
        at = random.randrange(len(content) + 1)
        junk = random.choice([random.randbytes(1), random.randbytes(9), b'"', b"\n", b",", b"\0", b"{", b"-", b""])
        content[at : at + random.choice([0, 1, 1, 20, len(content)])] = junk
    path.write_bytes(content)


def assert_result_or_one_line(job):
    try:
        rows = job()
    except QfraudError as error:
        assert len(str(error).splitlines()) == 1 and len(str(error)) < 1000
    else:
        assert len(rows)


@pytest.mark.parametrize("seed", range(72))
def test_damaged_tables(seed, tmp_path):
    random, path = Random(seed), tmp_path / f"table{SUFFIXES[seed % len(SUFFIXES)]}"
    write(random_table(random).replace("\x01", "x"), path, random)
    damage(path, random)
    assert_result_or_one_line(lambda: read_labelled_table(path, "label").X)


@pytest.mark.parametrize("seed", range(57))
def test_damaged_exports(seed, tmp_path):
    random = Random(seed)
    list(EXPORTERS.values())[seed % len(EXPORTERS)].write(tmp_path / "export", random_ledger(random, blocks=3))
    for path in sorted(tmp_path.iterdir()):
        damage(path, random)
    assert_result_or_one_line(lambda: account_features(tmp_path))


@pytest.mark.parametrize("seed", range(24))
def test_damaged_labels(seed, tmp_path):
    random, path = Random(seed), tmp_path / f"labels{SUFFIXES[seed % len(SUFFIXES)]}"
    addresses = [f"0x{number:040x}" for number in range(1, 5)]
    write(pd.DataFrame({"address": addresses, "label": ["fraud", "ok"] * 2}), path, random)
    damage(path, random)
    (tmp_path / "rows.csv").write_text("from,to,eth\n" + "".join(f"victim,{address},1\n" for address in addresses))
    assert_result_or_one_line(lambda: account_features(tmp_path / "rows.csv", labels=path))
