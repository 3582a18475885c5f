import gzip
import json

import numpy as np
import pandas as pd
import pytest

from qfraud import QfraudError
from qfraud.tables.labelled import read_labelled_table

CLEAN = "id,amount,age,label\n007,1234.5,3,1\n008,0.25,4,0\n009,2,5,0\n"
VALUES = [[1234.5, 3], [0.25, 4], [2, 5]]
AS_SAVED = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "windows, ascii": "Accounts\r\n" + CLEAN.replace("008", '"a\nb"').replace("\n", "\r\n"),
    "windows, empty rows": ("Accounts\n\n" + CLEAN.replace("008", ",,,\n008")).replace("\n", "\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "tabs": CLEAN.replace(",", "\t"),
    "german": CLEAN.replace(",", ";").replace("1234.5", "1.234,5").replace("0.25", "0,25"),
    "thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "title": "Accounts, May\n\n" + CLEAN,
    "padded title": "Accounts,,,\n,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("008", "\n,,,\n  \n008") + "\n\n",
    "spaces and case": CLEAN.replace(",", " , ").replace("label", "LABEL"),
    "trailing separator": CLEAN.replace("\n", ",\n").replace("label,", "label"),
    "repeated header": CLEAN.replace("009", "id,amount,age,label\n009"),
    "old mac": CLEAN.replace("\n", "\r"),
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "trailing separator in the header too": CLEAN.replace("\n", ",,\n"),
    "settings above": "Report,Accounts\nFrom,2024-01-01\n\n" + CLEAN,
    "control characters": CLEAN.replace("008", "\x01").replace("009", "\x00\x1b"),
    "a carriage return in a cell": CLEAN.replace("008", "a\rb"),
    "doubled carriage returns": CLEAN.replace("\n", "\r\r\n"),
    "no last newline": CLEAN.strip(),
}


def read(tmp_path, text, **options):
    (tmp_path / "it's [a] table.csv").write_bytes(text.encode())
    return read_labelled_table(tmp_path / "it's [a] table.csv", "label", **options)


@pytest.mark.parametrize("form", AS_SAVED)
def test_files_as_people_save_them(tmp_path, form):
    table = read(tmp_path, AS_SAVED[form])
    assert (table.X.tolist(), table.is_fraud.tolist(), table.id_column) == (VALUES, [True, False, False], "id")


def test_other_formats(tmp_path):
    frame = pd.DataFrame(VALUES, columns=["amount", 'a "quoted"/name']).assign(label=[True, False, False])
    frame.to_parquet(tmp_path / "t.parquet")
    frame.to_json(tmp_path / "t.jsonl", orient="records", lines=True)
    (tmp_path / "t.json").write_text(json.dumps({"result": {"rows": frame.to_dict("records")}}))
    frame.to_csv(tmp_path / "t.csv.gz")
    for path in tmp_path.iterdir():
        assert read_labelled_table(path, "label").X.tolist() == VALUES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("id,amount,age,label\n", "has no rows"),
        (CLEAN.replace("0.25", "lots"), "data row 2: column 'amount' has \"lots\""),
        (CLEAN + "Total,1236.75,12,1\n", "row of totals"),
        ("amount,label\n$1.50,1\n€2.25,0\n", 'has "€2.25", which is not an amount in \\$'),
        (CLEAN.replace("0.25", "inf"), "not a finite number"),
        (CLEAN[:-5], "line 4: the row has too few cells"),
        (CLEAN.replace("1234.5", "1,234.5"), "line 2: the row has too many cells"),
        (CLEAN.replace(",", ";").replace("1234.5", "1.234").replace("0.25", "7"), 'has "1.234".*--decimal'),
        (CLEAN.replace("0.25", '"0,25"'), 'has both "1234.5" and "0,25"'),
        (CLEAN.replace("008", '"008') + "010,1,1,1\n" * 200, "line 3: a quote is never closed"),
        (CLEAN.replace("008", '"008').replace("009", '"009"'), "line 3: a quote is never closed"),
        ('"May" accounts\n' + CLEAN, "line 1: a quote is never closed"),
        (CLEAN.replace("label", "kind"), "no column 'label'"),
        (CLEAN.replace("age", "label"), "more than one column named 'label'"),
        (CLEAN.replace(",1\n", ",0\n"), "one class only"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_bad_files_name_the_cause(tmp_path, text, cause, line_end):
    with pytest.raises(QfraudError, match=cause):
        read(tmp_path, text.replace("\n", line_end))


@pytest.mark.parametrize("lost", [4, 8, 300])
def test_a_cut_gzip_file_is_refused(tmp_path, lost):
    rows = "".join(f"{number * 7919 % 1009},{number % 2}\n" for number in range(5000))
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(f"x,label\n{rows}".encode())[:-lost])
    with pytest.raises(QfraudError, match="cut"):
        read_labelled_table(tmp_path / "t.csv.gz", "label")


def test_a_gzip_files_checksum_is_verified(tmp_path):
    packed = gzip.compress(CLEAN.encode(), compresslevel=0)
    (tmp_path / "t.csv.gz").write_bytes(packed.replace(b"1234.5", b"9234.5"))
    with pytest.raises(QfraudError, match="CRC check failed"):
        read_labelled_table(tmp_path / "t.csv.gz", "label")


@pytest.mark.parametrize(
    ("rows", "decimal", "expected"),
    [
        (['x,1.234,"1,2"', 'x,2.500,"3,4"'], None, [1.234, 2.5]),
        (['x,"1,234",0', "x,7,0"], None, [1234, 7]),
        (["x,1.250,0", "x,7,0"], ",", [1.25, 7]),
        (["x;1.250;0", "x;7;0"], ",", [1250, 7]),
        (["x;1.250;0", "x;7;0"], ".", [1.25, 7]),
        (["x;1.250;0"] + ["x;1;0"] * 30_000 + ["x;0,5;0"], None, [1250] + [1] * 30_000 + [0.5]),
        (["x;1\u202f250,5;0", "x;\u22122;0"], None, [1250.5, -2]),
    ],
)
def test_each_column_has_its_own_decimal_mark(tmp_path, rows, decimal, expected):
    lines = ["labelXnameXamountXother", *(f"{place % 2}X{row}" for place, row in enumerate(rows))]
    text = "\n".join(lines).replace("X", rows[0][1])
    assert read(tmp_path, text, ignore=["other"], decimal=decimal).X[:, 0].tolist() == expected


def test_two_thousand_columns_are_read_and_more_refused(tmp_path):
    values = np.random.default_rng(0).normal(size=(12, 1999)).round(4)
    frame = pd.DataFrame(values).add_prefix("f").assign(label=np.arange(12) % 2)
    np.testing.assert_array_equal(read(tmp_path, frame.to_csv(index=False)).X, values)
    with pytest.raises(QfraudError, match="2,001 columns"):
        read(tmp_path, frame.to_csv())


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_quoted_newline_late_in_a_large_file(tmp_path, line_end):
    rows = f"2,0,{'x' * 2000}\n" * 18_000
    text = f'amount,label,note\n{rows}5,1,"two\nlines"\n'
    assert read(tmp_path, text.replace("\n", line_end)).X[:, 0].sum() == 36_005


def test_a_late_accent_in_windows_text(tmp_path):
    text = "amount;label;name\r\n" + "2;0;a\r\n" * 20_000 + "3;señal€;b\r\n"
    (tmp_path / "t.csv").write_bytes(text.encode("cp1252"))
    assert read_labelled_table(tmp_path / "t.csv", "label", positive="señal€").is_fraud.sum() == 1


def test_no_header(tmp_path):
    (tmp_path / "t.csv").write_text("A1;1,5;7;2\nA2;2,5;8;1\nA1;3,5;9;1\n")
    table = read_labelled_table(tmp_path / "t.csv", "4", positive=2)
    assert (table.names, table.X.tolist()) == (["2", "3"], [[1.5, 7], [2.5, 8], [3.5, 9]])
    with pytest.raises(QfraudError, match="no header, so its columns are named 1 to 4"):
        read_labelled_table(tmp_path / "t.csv", "label")


def test_a_missing_value_makes_no_header(tmp_path):
    (tmp_path / "t.csv").write_text("7,NaN,1\n8,2,0\n9,3,0\n")
    assert read_labelled_table(tmp_path / "t.csv", "3", ignore=["2"]).X.tolist() == [[7], [8], [9]]


def test_pandas_numbers_for_names_are_no_row(tmp_path):
    pd.DataFrame(VALUES).assign(**{"2": [1, 0, 0]}).to_csv(tmp_path / "t.csv", index=False)
    assert read_labelled_table(tmp_path / "t.csv", "2").X.tolist() == VALUES


def test_a_repeated_name_keeps_both_columns(tmp_path):
    table = read(tmp_path, CLEAN.replace("age", "amount"))
    assert (table.names, table.X.tolist()) == (["amount", "amount.1"], VALUES)


def test_a_workbook_with_notes_on_another_sheet(tmp_path):
    frame = pd.DataFrame(VALUES, columns=["amount", "age"]).assign(label=[1, 0, 0])

    def read_with(first_sheet):
        with pd.ExcelWriter(tmp_path / "t.xlsx") as workbook:
            first_sheet.to_excel(workbook, sheet_name="April", index=False)
            frame.to_excel(workbook, sheet_name="May", index=False, startrow=2, startcol=1)
        return read_labelled_table(tmp_path / "t.xlsx", "label")

    assert read_with(pd.DataFrame({"notes": ["none"]})).X.tolist() == VALUES
    with pytest.raises(QfraudError, match=r"several sheets \(April, May\)"):
        read_with(frame)
