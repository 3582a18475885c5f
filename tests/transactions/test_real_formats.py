"""Each sample export against a plain reading of its own columns."""

import csv
import json

import pytest

from qfraud import QfraudError, account_features


def etherscan(row):
    return max(float(row["Value_IN(ETH)"]), float(row["Value_OUT(ETH)"])), "Error" in row["Status"]


def in_wei(row):
    return int(row["value"]) / 10**18, str(row.get("receipt_status")) == "0" or row.get("isError") == "1"


def xblock(row):
    return float(row["Value"]), row["isError"] == "1"


READINGS = {
    "bigquery_via_pandas.csv": in_wei,
    "dune_v1.csv": lambda row: (float(row["total_eth"]), False),
    "ethereum_etl_stream.json": in_wei,
    "ethereum_etl_transactions.csv": in_wei,
    "etherscan_2017_internal.csv": etherscan,
    "etherscan_2021_15col.csv": etherscan,
    "etherscan_2022_method.csv": etherscan,
    "etherscan_2024_internal.csv": etherscan,
    "etherscan_2024_page_data.csv": lambda row: (float(row["Amount"].split()[0]), row["Status"] != "Success"),
    "etherscan_2024_utc.csv": etherscan,
    "etherscan_api_txlist.json": in_wei,
    "etherscan_api_txlist_rows.json": in_wei,
    "xblock_normal.csv": xblock,
    "xblock_phishing.csv": xblock,
}


def rows_of(path):
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".csv":
        return list(csv.DictReader(text.splitlines()))
    if "stream" in path.name:
        return list(map(json.loads, text.splitlines()))
    return json.loads(text).get("result") or json.loads(text)["res"]


@pytest.mark.parametrize("name", READINGS)
def test_totals(name, real):
    path = real(f"formats/{name}")
    distinct = {row.get("hash", place): row for place, row in enumerate(rows_of(path))}
    amounts = [ether for ether, failed in map(READINGS[name], distinct.values()) if not failed]
    table = account_features(path)
    assert table["in_degree"].sum() == len(amounts)
    assert table["in_strength"].sum() == pytest.approx(sum(amounts), rel=1e-12)
    assert table["account"].str.fullmatch("0x[0-9a-f]{40}").all()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("etherscan_erc20_transaction_hash.csv", "token transfers"),
        ("labels_bert4eth.txt", "no known value column"),
        ("labels_etherscan_phish_hack.csv", "no known value column"),
    ],
)
def test_files_without_ether_transfers(name, cause, real):
    with pytest.raises(QfraudError, match=cause):
        account_features(real(f"formats/{name}"))


@pytest.mark.parametrize("name", ["labels_bert4eth.txt", "labels_etherscan_phish_hack.csv"])
def test_label_lists(name, real, tmp_path):
    labels = real(f"formats/{name}")
    listed = {line[:42].lower() for line in labels.read_text().splitlines() if line.startswith("0x")}
    (tmp_path / "rows.csv").write_text("from,to,eth\n" + "".join(f"victim,{address},1\n" for address in listed))
    table = account_features(tmp_path / "rows.csv", labels=labels)
    assert set(table.query("label == 1")["account"]) == listed
    assert table.query("label == 0")["account"].tolist() == ["victim"]
