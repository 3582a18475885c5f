"""Exports are whole, in one coin, and never written over."""

import json

import pytest

from qfraud import QfraudError, account_features

A, B, C = (f"0x{letter * 40}" for letter in "abc")


def download(coin, blocks, owner=A):
    header = f"Txhash,Blockno,From,To,Value_IN({coin}),Value_OUT({coin}),TxnFee({coin}),Status\n"
    return header + "".join(f"0x{block:x},{block},0x{block % 7},{owner},2,0,0,\n" for block in blocks)


def page(*amounts):
    header = "Transaction Hash,From,From_Nametag,To,Amount,Txn Fee\n"
    return header + "".join(f'0x{row},{B},,{A},"{amount}",0\n' for row, amount in enumerate(amounts))


def web_page(blocks, owner=A):
    header = "Transaction Hash,Blockno,From,From_Nametag,To,Amount,Txn Fee\n"
    return header + "".join(f"0x{block},{block},0x{block % 7},,{owner or f'0xf{block}'},1 ETH,0\n" for block in blocks)


def blockscout_download(blocks):
    header = "TxHash,BlockNumber,FromAddress,ToAddress,Value,ErrCode\n"
    return header + "".join(f"0x{block},{block},{B},{A},1,\n" for block in blocks)


def api_reply(blocks):
    row = {"from": B, "to": A, "value": "1", "isError": "0", "gasPrice": "1"}
    return {"status": "1", "result": [row | {"hash": f"0x{block}", "blockNumber": block} for block in blocks]}


def dune_reply(first, rows, total, **more):
    listed = [{"hash": f"0x{row}", "from": B, "to": A, "value_eth": 1} for row in range(first, first + rows)]
    result = {"rows": listed, "metadata": {"row_count": rows, "total_row_count": total}}
    return {"execution_id": "E1", "state": "QUERY_STATE_COMPLETED", "result": result} | more


def read(folder, *files, **options):
    for number, content in enumerate(files):
        is_text = isinstance(content, str)
        (folder / f"{number}.{'csv' if is_text else 'json'}").write_text(content if is_text else json.dumps(content))
    return account_features(folder, **options).set_index("account")


@pytest.mark.parametrize(
    ("files", "received"),
    [
        ([download("BNB", [1, 2])], 4),
        ([download("MATIC", [1]), download("POL", [2])], 4),
        ([page("1,250.5 BNB", "2,000\u00a0BNB")], 3250.5),
        ([page("3 ETH", "500 USDT", "20 Gwei")], 3.00000002),
        ([f"from,to,wei,ticker\n{B},{A},{10**18},ETH\n{B},{A},{10**18},DAI\n"], 1),
        ([f"from,to,value_wei,chain_id\n{B},{A},{2 * 10**28},137\n"], 2e10),
    ],
)
def test_other_coins(tmp_path, files, received):
    assert read(tmp_path, *files).loc[A, "in_strength"] == pytest.approx(received, rel=1e-12)


def test_naming_one_of_two_value_columns_keeps_both(tmp_path):
    text = download("BNB", [1]).replace(",2,0,", ",0,2,")
    assert read(tmp_path, text, value="Value_IN(BNB)", unit="ether").loc[A, "in_strength"] == 2


@pytest.mark.parametrize(
    "files",
    [
        [download("ETH", [1]), download("BNB", [2])],
        [download("ETH", [1]), page("3 BNB")],
        [page("3 BNB", "1 POL")],
        [download("BNB", [1]), f"TxHash,BlockHeight,From,To,Value,isError\n0x9,1,{B},{A},1,0\n"],
        [f"from,to,value_wei,blockchain\n{B},{A},1,ethereum\n{B},{A},2,arbitrum\n"],
        [f"from,to,value_wei,chain_id\n{B},{A},1,56\n", download("ETH", [1])],
    ],
)
def test_coins_and_chains_are_never_summed(tmp_path, files):
    with pytest.raises(QfraudError, match="can't be summed"):
        read(tmp_path, *files)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([download("ETH", range(5000))], "exactly 5,000 rows"),
        ([download("ETH", range(100, 5100)), download("ETH", range(100))], "exactly 5,000 rows"),
        ([download("ETH", range(5000)), download("ETH", [6000])], "exactly 5,000 rows"),
        ([api_reply(range(1000))], "exactly 1,000 rows"),
        ([api_reply(range(1000)), api_reply(range(1000))], "exactly 1,000 rows"),
        ([api_reply(range(10_000))], "exactly 10,000 rows"),
        ([blockscout_download(range(10_000))], "exactly 10,000 rows"),
        ([web_page(range(25, 0, -1))], "exactly 25 rows"),
        ([web_page(range(50, 0, -1)), web_page(range(100, 50, -1))], "exactly 50 rows"),
        ([web_page(range(125, 100, -1)), web_page(range(30, 0, -1), owner=C)], "exactly 25 rows"),
        ([page(*["1 ETH"] * 100)], "exactly 100 rows"),
        ([api_reply(range(100, 200)), api_reply(range(100))], "exactly 100 rows"),
        ([{"items": [{"from": {"hash": B}, "to": {"hash": A}, "wei": 1}], "next_page_params": {"at": 1}}], "one page"),
        ([dune_reply(0, 2, 6, next_uri="2")], "one page"),
        ([dune_reply(4, 2, 6)], "one page"),
        ([dune_reply(0, 2, 6, next_uri="2"), dune_reply(4, 2, 6)], "one page"),
    ],
)
def test_a_cut_history_is_refused_unless_allowed(tmp_path, files, cause):
    with pytest.raises(QfraudError, match=rf"0\.(csv|json) .*{cause}.*--allow-cut"):
        read(tmp_path, *files)
    table = read(tmp_path, allow_cut=True)
    assert cause in str(table.attrs["summary"])
    assert table.loc[A, "history"] == "partial"


@pytest.mark.parametrize(
    ("files", "transfers"),
    [
        ([download("ETH", range(5000)), download("ETH", range(4999, 5010))], 5010),
        ([api_reply(range(1500, 500, -1)), api_reply(range(500, 0, -1))], 1500),
        ([web_page(range(30, 5, -1)), web_page(range(5, 0, -1))], 30),
        ([api_reply(range(100)), api_reply(range(100, 200)), api_reply(range(200, 210))], 210),
        ([api_reply(range(1000)), api_reply(range(1000, 1100))], 1100),
        ([dune_reply(0, 2, 3, next_uri="2"), dune_reply(2, 1, 3)], 3),
        ([api_reply(range(2)) | {"error": False, "state": "done"}], 2),
    ],
)
def test_a_history_in_pages_is_whole(tmp_path, files, transfers):
    assert read(tmp_path, *files).loc[A, "in_degree"] == transfers


@pytest.mark.parametrize(
    "reply",
    [
        {"status": "0", "message": "NOTOK", "result": "Slow down"},
        {"status": "0", "message": "Slow down", "result": []},
        {"error": "Slow down"},
        {"jsonrpc": "2.0", "id": 1, "error": {"message": "Slow down"}},
        {"execution_id": "Slow down", "state": "QUERY_STATE_FAILED"},
    ],
)
def test_an_error_reply_is_quoted(tmp_path, reply):
    with pytest.raises(QfraudError, match=r"1\.json is an error reply.*Slow down"):
        read(tmp_path, api_reply([1]), reply, allow_cut=True)
    (tmp_path / "1.json").write_text(f"{json.dumps(api_reply([2]))}\n{json.dumps(reply)}\n")
    with pytest.raises(QfraudError, match=r"1\.json is an error reply.*Slow down"):
        read(tmp_path)


@pytest.mark.parametrize(
    ("column", "good", "bad"),
    [
        ("status", 1, 0),
        ("Status", "ok", "Reverted"),
        ("status", "successful", "unsuccessful"),
        ("error", "<nil>", "out of gas"),
        ("error_message", "-", "bad jump"),
        ("tx_success", True, False),
        ("tx_status", "SUCCESS", "FAILED"),
    ],
)
def test_marks_of_failure_in_any_layout(tmp_path, column, good, bad):
    text = f"from,to,value_wei,{column}\n{B},{A},{10**18},{good}\n{B},{A},{2**256},{bad}\n"
    assert read(tmp_path, text).loc[A, "in_strength"] == 1
    assert read(tmp_path, keep_failed=True).loc[A, "in_strength"] == pytest.approx(2**256 / 10**18)


@pytest.mark.parametrize(
    "receipts",
    [
        "tx_hash,status\n0x1,1\n0x2,0\n",
        f"transactionHash,from,to,cumulativeGasUsed,status\n0x1,{B},{A},0x5,0x1\n0x2,{B},{A},0x9,0x0\n",
    ],
)
def test_receipts_from_any_source(tmp_path, receipts):
    assert read(tmp_path, f"hash,from,to,eth\n0x1,{B},{A},1\n0x2,{B},{A},8\n", receipts).loc[A, "in_strength"] == 1


@pytest.mark.parametrize("name", ["reply.txt", "reply.csv"])
def test_a_reply_under_another_ending(tmp_path, name):
    (tmp_path / name).write_text(json.dumps(api_reply([2, 3])))
    assert read(tmp_path, api_reply([1])).loc[A, "in_degree"] == 3
    (tmp_path / name).write_text(json.dumps({"status": "0", "message": "NOTOK", "result": "Slow down"}))
    with pytest.raises(QfraudError, match=f"{name} is an error reply.*Slow down"):
        read(tmp_path)


def test_a_page_of_many_accounts_is_nobodys_history(tmp_path):
    table = read(tmp_path, web_page(range(50), owner=None))
    assert table["in_strength"].sum() == 50
    assert "is one page" in str(table.attrs["summary"])


def test_a_new_contract_is_paid_by_its_own_creation_only(tmp_path):
    rows = f"0x1,,{A},{C},create,1\n0x1,0,{C},,create,1\n"
    assert read(tmp_path, f"tx_hash,trace_address,from,to,type,eth\n{rows}").loc[C, "in_degree"] == 1


def test_repeats_within_a_file_count_and_are_reported(tmp_path):
    table = read(tmp_path, "from,to,eth\n" + f"{B},{A},1\n" * 3, "from,to,eth\n" + f"{B},{A},1\n" * 2)
    summary = table.attrs["summary"]
    assert (table.loc[A, "in_degree"], summary.twins, summary.repeats_without_hash) == (3, 2, 2)


def test_the_same_payment_at_another_time_is_another_transfer(tmp_path):
    rows = f"block_time,from,to,eth\n{{}},{B},{A},1\n"
    times = ("2024-01-01 10:00:00", "2024-01-01T12:00:00+02:00", "1704103200", "2024-02-01 10:00:00")
    assert read(tmp_path, *map(rows.format, times)).loc[A, "in_degree"] == 2


@pytest.mark.parametrize(("column", "day", "transfers"), [("date", 1, 1), ("date", 2, 2), ("created_at", 2, 2)])
def test_a_date_is_compared_with_a_time(tmp_path, column, day, transfers):
    timed = f"hash,timestamp,from,to,eth\n0x1,2024-01-01 10:00:00,{B},{A},1\n"
    assert read(tmp_path, timed, f"{column},from,to,eth\n2024-01-0{day},{B},{A},1\n").loc[A, "in_degree"] == transfers


def test_blocks_with_thousands_set_apart(tmp_path):
    rows = f'block,from,to,eth\n"{{}}",{B},{A},1\n'
    assert read(tmp_path, *map(rows.format, ["18000001", "18,000,001", "18,000,002"])).loc[A, "in_degree"] == 2


def test_calls_that_a_failure_may_undo_need_their_hash(tmp_path):
    rows = f"block,trace_address,success,from,to,eth\n1,[],false,{B},{C},1\n{{}},[0],true,{C},{A},1\n"
    assert read(tmp_path, rows.format(2)).loc[A, "in_strength"] == 1
    with pytest.raises(QfraudError, match=r"0\.csv has failed calls"):
        read(tmp_path, rows.format(1))


def test_a_packed_export_is_never_passed_over(tmp_path):
    (tmp_path / "1.csv.zip").write_bytes(b"PK")
    with pytest.raises(QfraudError, match=r"1\.csv\.zip is packed"):
        read(tmp_path, download("ETH", [1]))
    assert read(tmp_path, download("ETH", [1]), download("ETH", [2])).loc[A, "in_degree"] == 2


def test_ethereum_etls_whole_folder(tmp_path):
    files = {
        "transactions": f"hash,nonce,from_address,to_address,value\n0x1,0,{B},{A},{10**18}\n0x2,1,{B},{A},5\n",
        "receipts": "transaction_hash,gas_used,contract_address,status\n0x1,1,,1\n0x2,1,,0\n",
        "blocks": "number,hash,parent_hash,miner\n1,0x8,0x9,0x7\n",
        "logs": "log_index,transaction_hash,address,data,topics\n0,0x1,0x7,0x,0x\n",
        "token_transfers": f"token_address,from_address,to_address,value\n{C},{B},{A},{2**256}\n",
        "contracts": "",
    }
    for kind, text in files.items():
        path = tmp_path / kind / "start_block=0/end_block=9" / f"{kind}.csv"
        path.parent.mkdir(parents=True)
        path.write_text(text)
    (tmp_path / "notes.txt").write_text("Exported on Monday.\n")
    table = read(tmp_path)
    assert table.loc[A].tolist() == [1, 0, 1, 1, 0, 1, 1, "complete"]
    assert table.attrs["summary"].skipped.total() == 4


def test_a_reward_with_a_sender_keeps_it(tmp_path):
    table = read(tmp_path, f"from,to,eth,type\n{B},{A},2,reward\n{B},{A},1,payment\n")
    assert (table.loc[B, "out_strength"], table.loc[A, "neighbors"]) == (3, 1)


def test_cryos_reward_goes_to_its_miner(tmp_path):
    header = "block_number,action_from,action_to,action_value,action_type,trace_address\n"
    assert read(tmp_path, f"{header}1,{A},,{2 * 10**18},reward,\n").loc[A].tolist() == [1, 0, 1, 2, 0, 2, 1, "complete"]


@pytest.mark.parametrize("empty", [",,", "<nil>,<nil>,<nil>", "NaN,NaN,NaN"])
def test_a_row_for_an_account_with_no_transactions(tmp_path, empty):
    assert list(read(tmp_path, f"from,to,eth,owner\n{B},{A},1,{A}\n{empty},{C}\n").index) == [A, B]


@pytest.mark.parametrize("inputs", [".", "*.csv", "0.csv", "link"])
def test_an_export_is_never_written_over(tmp_path, inputs):
    read(tmp_path, download("ETH", [1]), download("ETH", [2]))
    (tmp_path / "link").symlink_to(tmp_path / "0.csv")
    with pytest.raises(QfraudError, match="is also an input"):
        account_features(tmp_path / inputs, tmp_path / "0.csv")
    assert (tmp_path / "0.csv").read_text() == download("ETH", [1])


def test_a_rerun_passes_over_its_own_output(tmp_path):
    read(tmp_path, download("ETH", [1, 2]))
    (tmp_path / "labels.csv").write_text(A)
    for name in ("out.csv", "out.csv", "out.parquet", "out.parquet"):
        assert account_features(tmp_path, tmp_path / name, labels=tmp_path / "labels.csv").rows == 2
    with pytest.raises(QfraudError, match="is also an input"):
        account_features(tmp_path / "0.csv", tmp_path / "out.csv", labels=tmp_path / "out.csv")
