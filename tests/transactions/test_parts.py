"""In parts, the features and all that is said about them are those of one database. The tasks run in this process."""

from dataclasses import replace
from functools import partial
from random import Random

import pandas as pd
import pytest

from qfraud import QfraudError, account_features
from qfraud.core.parallel import run_tasks
from qfraud.datasets.synthetic import generate_network, write_transactions
from qfraud.tables.labelled import read_labelled_table
from qfraud.transactions import cluster
from tests.transactions.ledgers import EXPORTERS, random_ledger
from tests.transactions.test_any_layout import export_overlapping
from tests.transactions.test_whole_histories import A, B, download


@pytest.fixture(autouse=True)
def three_parts_here(monkeypatch):
    monkeypatch.setattr(cluster, "run_tasks", partial(run_tasks, here=True))
    monkeypatch.setattr(cluster, "FEWEST_PARTS", 3)


@pytest.fixture
def exports(tmp_path):
    (tmp_path / "exports").mkdir()
    return tmp_path / "exports"


def in_parts(exports, **options):
    return account_features(exports, exports.parent / "parts", scheduler="unused", **options)


def assert_as_whole(exports, **options):
    whole = exports.parent / "whole.parquet"
    assert in_parts(exports, **options) == account_features(exports, whole, **options)
    table = pd.read_parquet(exports.parent / "parts").sort_values("account", ignore_index=True)
    pd.testing.assert_frame_equal(table, pd.read_parquet(whole), check_exact=True)
    return table


@pytest.mark.parametrize("seed", range(3))
def test_overlapping_files_in_any_layouts(seed, exports):
    random = Random(seed)
    export_overlapping(exports, random, random.sample(list(EXPORTERS), [4, 8, len(EXPORTERS)][seed]))
    assert_as_whole(exports, keep_failed=seed == 0)


def test_histories_of_single_accounts_with_labels_and_first_days(exports):
    ledger = random_ledger(Random(0))
    fraud, clean, unlisted = sorted({call.sender for call in ledger if call.sender})[:3]
    for number, account in enumerate((fraud, clean, unlisted)):
        own = [call for call in ledger if account in (call.sender, call.receiver)]
        EXPORTERS["api"].write(exports / (account if number else "unnamed"), own)
    labels = exports.parent / "labels.csv"
    labels.write_text(f"address,label\n{fraud},1\n{clean},0\n")
    table = assert_as_whole(exports, labels=labels, first_days=1)
    assert set(table["history"]) == {"complete", "partial"} and "lifetime_days" in table


def test_times_come_from_a_file_of_blocks(exports):
    rows = "".join(f"0x{row:064x},{row // 3},0x{row % 5:040x},0x{row % 7:040x},{row}000\n" for row in range(30))
    (exports / "rows.csv").write_text("hash,block_number,from_address,to_address,value\n" + rows)
    blocks = "".join(f"{block},0x{block:064x},0x0,{1_700_000_000 + 12 * block}\n" for block in range(10))
    (exports / "blocks.csv").write_text("number,hash,parent_hash,timestamp\n" + blocks)
    assert assert_as_whole(exports, unit="wei")["lifetime_days"].gt(0).all()


def test_one_row_settles_the_decimal_mark_and_the_coin_of_a_whole_file(exports):
    rows = [f"0x{row};{B};{A};1,250;BNB\n" for row in range(30)]
    (exports / "all.csv").write_text("hash;from;to;ether;ticker\n" + "".join(rows) + f"0xe;{B};{A};0,5;ETH\n")
    assert assert_as_whole(exports)["strength"].tolist() == [0.5, 0.5]


def test_a_history_in_pieces_is_still_seen_to_be_cut_or_to_go_on(exports):
    (exports / "first.csv").write_text(download("ETH", range(100, 5100)))
    (exports / "second.csv").write_text(download("ETH", range(4000, 4010)))
    with pytest.raises(QfraudError, match=r"first\.csv has exactly 5,000 rows"):
        in_parts(exports)
    (exports / "second.csv").write_text(download("ETH", range(5099, 5110)))
    assert assert_as_whole(exports).set_index("account").loc[A, "in_degree"] == 5010


@pytest.mark.parametrize(
    ("last_row", "cause"), [(f"{B},{A},-1", "data row 31.*negative"), (f"{B},{A},1,2", "line 32.*too many cells")]
)
def test_a_fault_in_the_last_piece_is_placed_in_the_whole_file(exports, last_row, cause):
    (exports / "all.csv").write_text("from,to,ether\n" + f"{B},{A},1\n" * 30 + last_row)
    with pytest.raises(QfraudError, match=rf"all\.csv, {cause}"):
        in_parts(exports)


def test_a_fault_in_one_file_is_named_and_leaves_the_last_output(exports):
    network = generate_network(50, 200, 0.1)
    write_transactions(network, exports / "good.parquet")
    in_parts(exports, seven=True)
    before = pd.read_parquet(exports.parent / "parts")
    write_transactions(replace(network, ether=-network.ether), exports / "bad.parquet", first_id=200)
    with pytest.raises(QfraudError, match=r"bad\.parquet, data row 1.*negative"):
        in_parts(exports, seven=True)
    pd.testing.assert_frame_equal(pd.read_parquet(exports.parent / "parts"), before)
    assert sorted(path.name for path in exports.parent.iterdir()) == ["exports", "parts"]


def test_only_an_earlier_runs_folder_is_replaced(exports):
    write_transactions(generate_network(50, 200, 0.1), exports / "part-00000.parquet")
    (exports.parent / "notes.txt").touch()
    for output, cause in {exports: "also an input", exports.parent: "other files", "a.csv": "names a file"}.items():
        with pytest.raises(QfraudError, match=cause):
            account_features(exports, output, scheduler="unused")


def test_a_folder_of_parquet_files_is_one_table(tmp_path, accounts):
    for part in range(3):
        accounts[part::3].to_parquet(tmp_path / f"part-{part}.parquet", index=False)
    (tmp_path / "_SUCCESS").touch()
    table = read_labelled_table(tmp_path, "label")
    assert len(table.X) == len(accounts) and table.is_fraud.sum() == accounts["label"].sum()
    accounts.drop(columns="degree").to_parquet(tmp_path / "part-3.parquet", index=False)
    with pytest.raises(QfraudError, match=r"part-3\.parquet has other columns"):
        read_labelled_table(tmp_path, "label")
