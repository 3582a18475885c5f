"""Only an account whose transactions were all exported is complete, and only such a one is taken to be clean."""

import pandas as pd
import pytest

from qfraud import QfraudError, account_features

A, B, C, D, E = (f"0x{letter * 40}" for letter in "abcde")
ADVICE = "also export the histories of ordinary accounts"


def rows(*pairs, status="ok"):
    return "from,to,eth,status\n" + "".join(f"{sender},{receiver},1,{status}\n" for sender, receiver in pairs)


def download(*cells):
    header = "Txhash,From,To,ContractAddress,Value_IN(ETH),Value_OUT(ETH),TxnFee(ETH)\n"
    return header + "".join(f"0x{number},{row},0\n" for number, row in enumerate(cells))


def read(folder, files, **options):
    for name, text in files.items():
        (folder / name).write_text(text)
    return account_features(folder, **options).set_index("account")


def complete(table):
    return set(table.query("history == 'complete'").index)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"mine.csv": rows((B, A), (A, C))}, {A}),
        ({"merged.csv": rows((A, B), (C, D))}, {A, B, C, D}),
        ({"merged.csv": rows((A, B), (C, A), (B, C)), "mine.csv": rows((D, A), (D, E))}, {A, B, C, D}),
        ({f"export-{B.upper()}.csv": rows((A, B))}, {B}),
        ({f"{A}.csv": rows((A, B), (B, A)), f"{C}.csv": rows((B, C))}, {A, C}),
        ({f"{E}.csv": rows((A, B), (C, D))}, {A, B, C, D}),
        ({f"{A}.csv": rows((B, ""), (C, A))}, {A}),
        ({"contract.csv": download(f"{B},,{A},0,0", f"{C},{A},,1,0")}, {A}),
        ({"first.csv": download(f"{A},{B},,1,0"), "second.csv": download(f"{C},{D},,0,2")}, {B, C}),
        ({f"{B}.csv": rows((B, D), status="failed"), "mine.csv": rows((B, A), (A, C))}, {A, B}),
        ({f"{E}.csv": rows((E, D), status="failed"), "mine.csv": rows((B, A), (A, C))}, {A, E}),
        ({"mine.csv": rows((A, A))}, {A}),
        ({"ethereum__transactions__00000100_to_00000199.csv": rows((A, B))}, {A, B}),
    ],
)
def test_whose_history_a_file_is(tmp_path, files, expected):
    table = read(tmp_path, files)
    assert complete(table) == expected
    assert f"{len(expected)} with a complete history, {len(table) - len(expected)} partial" in str(
        table.attrs["summary"]
    )


def test_a_file_that_could_be_either_partys_is_neithers(tmp_path):
    table = read(tmp_path, {"mine.csv": rows((A, B), (B, A))})
    assert complete(table) == set()
    assert "mine.csv: every row is between the same two accounts" in str(table.attrs["summary"])


def test_a_cut_history_stays_partial_beside_its_internal_transfers(tmp_path):
    cut = download(*(f"0x{number % 7},{A},,1,0" for number in range(5000)))
    files = {"cut.csv": cut, f"{A}-internal.csv": rows((B, A)), f"{C}.csv": rows((B, C))}
    assert complete(read(tmp_path, files, allow_cut=True)) == {C}


@pytest.mark.parametrize(
    ("name", "text"),
    [("list.csv", f"address,label\n{A},1\n{C.upper()},0\n{E},0\n"), ("list.json", f'["{A}", "{C}", "{E}"]')],
)
def test_a_list_names_the_exported_accounts(tmp_path, name, text):
    table = read(tmp_path, {"merged.csv": rows((A, B), (C, B)), name: text}, accounts=tmp_path / name)
    assert complete(table) == {A, C}
    assert "1 of the 3 accounts" in str(table.attrs["summary"])


def test_a_list_of_accounts_is_checked_and_never_written_over(tmp_path):
    listed = tmp_path / "list.csv"
    with pytest.raises(QfraudError, match="None of the 1 accounts"):
        read(tmp_path, {"merged.csv": rows((A, B), (C, D)), "list.csv": E}, accounts=listed)
    with pytest.raises(QfraudError, match="is also an input"):
        account_features(tmp_path, listed, accounts=listed)


def test_a_fraud_list_leaves_partial_accounts_unlabelled(tmp_path):
    files = {f"{A}.csv": rows((C, A), (A, D)), "fraud.txt": f"{A}\n{D}\n"}
    assert ADVICE in str(read(tmp_path, files, labels=tmp_path / "fraud.txt").attrs["summary"])
    table = read(tmp_path, {f"{B}.csv": rows((C, B))}, labels=tmp_path / "fraud.txt")
    assert table["label"].dropna().to_dict() == {A: 1, B: 0, D: 1}
    assert list(table)[-2:] == ["history", "label"]
    assert ADVICE not in str(table.attrs["summary"])


def test_the_command_passes_over_earlier_outputs(tmp_path, command):
    (tmp_path / "merged.csv").write_text(f"timestamp,from,to,eth\n1700000000,{A},{B},1\n1700500000,{A},{C},1\n")
    (tmp_path / "list.txt").write_text(B)
    earlier = account_features(tmp_path / "merged.csv")
    earlier.to_csv(tmp_path / "out.csv", index=False)
    earlier.iloc[:, :8].to_csv(tmp_path / "older.csv", index=False)
    options = ("--seven", "--first-days", 2, "--accounts", tmp_path / "list.txt")
    command("features", tmp_path, "-o", tmp_path / "out.csv", *options)
    table = pd.read_csv(tmp_path / "out.csv", index_col="account")
    assert (complete(table), table.shape, table.loc[A, "degree"]) == ({B}, (3, 8), 1)
