import json
import pickle
import tarfile
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import duckdb
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qfraud import QfraudError, account_features
from qfraud.datasets.synthetic import generate_network, write_transactions
from qfraud.tables.database import insert_in_parts

A, B, C = (f"0x{letter * 40}" for letter in "abc")
ETL = "hash,nonce,from_address,to_address,value,receipt_status,receipt_contract_address\n"
INTERNAL = "Txhash,From,To,Value_IN(ETH),Value_OUT(ETH),Status,Type\n"


def features(folder, options=None, **files):
    for name, text in files.items():
        (folder / f"{name}.csv").write_text(text)
    return account_features(folder, seven=True, **options or {}).set_index("account").drop(columns="history")


def networkx_features(graph):
    def row(node):
        degrees = [graph.in_degree, graph.out_degree, graph.degree]
        totals = [degree(node, weight) for weight in (None, "amount") for degree in degrees]
        return [*totals, len(set(nx.all_neighbors(graph, node)))]

    return [row(node) for node in sorted(graph)]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(0, 10**24), st.booleans()), min_size=1))
def test_overlapping_exports_agree_with_networkx(transfers):
    graph, exports = nx.MultiDiGraph(), {}
    for number, (sender, receiver, wei, succeeded) in enumerate([(0, 1, 5, True), *transfers]):
        ends = [f"0x{'abcdef'[end] * 40}" for end in (sender, receiver)]
        graph.add_nodes_from(ends)
        if succeeded:
            graph.add_edge(*ends, amount=wei / 10**18)
        for owner, spell in zip(ends, (str.lower, str.upper)):
            row = f"0x{number:x},0,{spell(ends[0])},{spell(ends[1])},{wei},{int(succeeded)},\n"
            exports[owner] = exports.get(owner, ETL) + row
    with TemporaryDirectory() as folder:
        np.testing.assert_allclose(features(Path(folder), **exports), networkx_features(graph), rtol=1e-12)


def test_working_in_parts_changes_nothing(tmp_path, monkeypatch):
    def short_of_memory(database, insert):
        calls = count()

        def execute(query):
            # The whole fails, then the second quarter.
            if query == insert and next(calls) in (0, 2):
                raise duckdb.OutOfMemoryException
            database.execute(query)

        insert_in_parts(SimpleNamespace(execute=execute), insert)

    network = generate_network(100, 500, 0.1)
    for name in ("first.parquet", "again.csv"):
        write_transactions(network, tmp_path / name)
    whole = account_features(tmp_path)
    for module in ("totals", "listing"):
        monkeypatch.setattr(f"qfraud.transactions.{module}.insert_in_parts", short_of_memory)
    monkeypatch.setattr("qfraud.transactions.addresses.SORTED_AT_ONCE", 300)
    monkeypatch.setattr("qfraud.transactions.repeats.ROWS_AT_ONCE", 300)
    pd.testing.assert_frame_equal(account_features(tmp_path), whole, check_exact=True)
    assert whole["in_degree"].sum() == 500


def test_internal_transfers_under_one_hash(tmp_path):
    twice, other = f"0x1,{A},{B},0,2,0,call\n" * 2, f"0x1,{A},{C},0,1,0,call\n"
    ignored = f"0x1,{A},{C},0,9,0,delegatecall\n0x2,{A},{C},0,9,Error(1),call\n"
    table = features(
        tmp_path,
        a=INTERNAL + twice + other + ignored,
        b=INTERNAL + twice.replace(",0,2,", ",2,0,"),
        outer=ETL + f"0x1,0,{C},{A},{5 * 10**18},1,\n",
    )
    assert table.loc[A].tolist() == [1, 3, 4, 5, 5, 10, 2]
    summary = table.attrs["summary"]
    assert (summary.rows, summary.failed, summary.not_ether, summary.repeats) == (8, 1, 1, 2)


def test_contract_creation_and_failures(tmp_path):
    rows = f"0x1,0,{A},,{10**18},1,{C}\n0x2,1,{A},,0,1,\n0x3,2,{A},,0,,\n0x4,3,{A},{B},{10**18},0,\n"
    table = features(tmp_path, rows=ETL + rows)
    assert (list(table.index), table.loc[A].tolist()) == ([A, C], [0, 3, 3, 0, 1, 1, 3])
    assert features(tmp_path, {"keep_failed": True}).loc[A, "out_strength"] == 2


def test_named_columns_ask_for_the_unit_and_keep_other_ids_as_they_are(tmp_path):
    text, names = ("payer,payee,sum\n1Abc,1abc,2000000000\n", {"sender": "payer", "receiver": "payee", "value": "sum"})
    with pytest.raises(QfraudError, match="ether, gwei or wei"):
        features(tmp_path, names, rows=text)
    assert features(tmp_path, names | {"unit": "gwei"})["strength"].to_dict() == {"1Abc": 2, "1abc": 2}


def test_a_known_layout_converted_to_ether_is_never_read_as_wei(tmp_path):
    with pytest.raises(QfraudError, match="can't be in wei"):
        features(tmp_path, rows=ETL + f"0x1,0,{A},{B},0.5,1,\n")
    with pytest.raises(QfraudError, match="also give --value"):
        features(tmp_path, {"unit": "ether"})
    assert features(tmp_path, {"unit": "ether", "value": "value"}).loc[B, "strength"] == 0.5


def test_tokens_are_never_added_to_ether(tmp_path):
    table = features(tmp_path, {"unit": "ether"}, rows=f"from,to,amount,symbol\n{A},{B},1,ETH\n{A},{B},500,USDC\n")
    assert table.loc[B, "in_strength"] == 1
    reply = {"status": "1", "result": [{"from": A, "to": B, "value": "5", "tokenDecimal": "6"}]}
    (tmp_path / "tokens.json").write_text(json.dumps(reply))
    with pytest.raises(QfraudError, match="token transfers"):
        account_features(tmp_path / "tokens.json")
    again = features(tmp_path, {"unit": "ether"})
    assert again.equals(table) and "Skipped 1 x token transfers" in str(again.attrs["summary"])


def test_addresses_that_share_duckdbs_hash_stay_apart(tmp_path):
    digits = "0123456789abcdef"
    alike = [f"0x00000{a}0000000{b}0000000{c}{'0' * 18}" for a in digits for b in digits for c in digits]
    table = features(tmp_path, rows="from,to,eth\n" + "".join(f"{address},{A},1\n" for address in alike))
    assert (table.loc[A, "neighbors"], table["out_degree"].max()) == (len(alike), 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"from,to,eth\n{A},{B},1\n{A},{B},-2\n", r"bad.csv, data row 2: column 'eth' has \"-2\", which is negative"),
        (f"from,to,eth\n{A},{B},many\n", "data row 1: column 'eth' has \"many\""),
        (f"from,to,eth\n{A},{B},{10**18}\n", "more ether than exists"),
        (f"from,to,eth\n,{B},1\n", "column 'from' is empty"),
        (f"from,eth\n{A},1\n", "bad.csv has no known receiver column"),
        (f"from,to,eth\n{A},{B},1\n{A},{B},1\n{A},0xbb", "line 4: the row has too few"),
        ("", "bad.csv is empty"),
    ],
)
def test_bad_input_leaves_the_old_output(tmp_path, text, cause):
    (tmp_path / "good.csv").write_text(f"from,to,eth\n{A},{B},1\n")
    (tmp_path / "bad.csv").write_text(text)
    (tmp_path / "out.parquet").write_text("old")
    with pytest.raises(QfraudError, match=cause):
        account_features(tmp_path / "*.csv", tmp_path / "out.parquet")
    assert (tmp_path / "out.parquet").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("protocol", [2, 3, 4])
def test_xblock_pickle(tmp_path, protocol):
    graph = nx.MultiDiGraph()
    graph.add_nodes_from([(A, {"isp": 1}), (B, {"isp": 0}), (C, {"isp": 0})])
    for day, (ends, amount) in enumerate([((A, B), 1.5), ((A, B), np.float64(2)), ((B, A), 0.0), ((C, C), 3.0)]):
        graph.add_edge(*ends, amount=amount, timestamp=1.5e9 + 86_400 * day)
    expected = networkx_features(graph.copy())
    assert graph.nodes and graph.edges
    (tmp_path / "MulDiGraph.pkl").write_bytes(pickle.dumps(graph, protocol))
    table = account_features(tmp_path / "MulDiGraph.pkl")
    assert (table.iloc[:, 1:8].to_numpy().tolist(), table["label"].tolist()) == (expected, [1, 0, 0])
    assert table["lifetime_days"].tolist() == [2, 2, 0]


def test_a_pickle_runs_no_code(tmp_path):
    class Toucher:
        def __reduce__(self):
            return Path.touch, (tmp_path / "touched",)

    (tmp_path / "graph.pkl").write_bytes(pickle.dumps(Toucher()))
    with pytest.raises(QfraudError, match="asks to run"):
        account_features(tmp_path / "graph.pkl")
    assert not (tmp_path / "touched").exists()


def test_xblock_exports_give_the_authors_rows(real, tmp_path):
    with tarfile.open(real("xblock-first-order/accounts.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    expected = pd.read_csv(real("xblock-first-order/authors_rows.csv"), index_col="account")
    table = account_features(tmp_path).set_index("account")
    owners = {path.stem for path in tmp_path.rglob("*.csv")}
    assert (len(expected), len(owners)) == (456, 3360)
    assert set(table.query("history == 'complete'").index) == owners
    np.testing.assert_allclose(table.loc[expected.index, expected.columns], expected, rtol=1e-6, atol=1e-6)
