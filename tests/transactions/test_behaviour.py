"""The features of behaviour equal a plain loop's, however the transfers are ordered, timed or exported."""

from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from random import Random

import pandas as pd
import pytest

from qfraud import QfraudError, account_features
from qfraud.core.names import ACCOUNT_FEATURES
from qfraud.transactions.behaviour import BEHAVIOUR_FEATURES
from tests.transactions.ledgers import EXPORTERS, moves_ether, random_ledger
from tests.transactions.plain_behaviour import DAY, Transfer, plain_behaviour

A, B, C = (f"0x{letter * 40}" for letter in "abc")
START = 1_706_695_200
SEVEN_ONLY = ["account", *ACCOUNT_FEATURES, "history"]


def random_transfers(seed):
    """Many ties in time, gaps on both sides of each limit, and accounts with one transfer as well as many."""
    random, transfers = Random(seed), []
    for _ in range(300):
        sender, receiver = (f"0x{int(random.expovariate(0.1)):040x}" for _ in range(2))
        seconds = START + random.randrange(5) * DAY + random.choice([0, 0, 1, 599, 600, 40_000, DAY - 1])
        ether = Decimal(random.randrange(10 ** random.choice([0, 1, 2, 3, 4]))).scaleb(-random.randint(-2, 10))
        transfers.append(Transfer(sender, receiver, seconds, ether, random.random() < 0.3))
    return transfers


def features_of(folder, transfers, **options):
    rows = [f"{t.sender},{t.receiver},{t.seconds},{t.ether:f},{int(t.is_call)}\n" for t in transfers]
    (folder / "rows.csv").write_text("from,to,timestamp,value_eth,has_input\n" + "".join(rows))
    return account_features(folder, **options)


def assert_as_plain(table, transfers, first_days=None, leave_out=()):
    table = table.set_index("account").drop(columns=["history", *leave_out]).astype(float)
    expected = pd.DataFrame.from_dict(plain_behaviour(transfers, first_days), orient="index").astype(float)
    assert set(expected) - set(leave_out) <= set(table)
    expected = expected.reindex(index=sorted(expected.index), columns=table.columns).rename_axis("account")
    pd.testing.assert_frame_equal(table, expected, rtol=1e-6, atol=1e-7)


def summary_of(table):
    return str(table.attrs["summary"])


@pytest.mark.parametrize(("seed", "first_days"), [(0, None), (1, None), (2, 1), (3, 2.5)])
def test_features_equal_a_plain_loop(tmp_path, seed, first_days):
    transfers = random_transfers(seed)
    assert_as_plain(features_of(tmp_path, transfers, first_days=first_days), transfers, first_days)


@pytest.mark.parametrize("shift", [1, 40_001, 400 * DAY + 7, -START - DAY])
def test_no_feature_changes_when_all_times_shift(tmp_path, shift):
    transfers = random_transfers(0)
    shifted = [replace(transfer, seconds=transfer.seconds + shift) for transfer in transfers]
    table, expected = (features_of(tmp_path, rows, first_days=3) for rows in (shifted, transfers))
    pd.testing.assert_frame_equal(table, expected, check_exact=True)


def test_row_order_and_working_in_parts_change_nothing(tmp_path, monkeypatch):
    transfers = random_transfers(4)
    expected = features_of(tmp_path, transfers)
    Random(0).shuffle(transfers)
    monkeypatch.setattr("qfraud.transactions.sequence.EVENTS_AT_ONCE", 250)
    pd.testing.assert_frame_equal(features_of(tmp_path, transfers), expected, check_exact=True)


def test_the_seven_alone_are_the_same_seven(tmp_path):
    seven, every = (features_of(tmp_path, random_transfers(5), first_days=2, seven=only) for only in (True, False))
    assert list(every) == ["account", *ACCOUNT_FEATURES, *BEHAVIOUR_FEATURES, "history"]
    pd.testing.assert_frame_equal(seven, every[SEVEN_ONLY], check_exact=True)


@pytest.mark.parametrize(
    "names",
    [
        ["etherscan", "etherscan internal", "page data"],
        ["api", "api internal", "xblock", "bare"],
        ["blockscout", "blockscout internal"],
        ["bigquery", "dune"],
        ["dune traces"],
        ["with a time", "with a hash"],
        ["cryo traces", "xblock"],
    ],
)
def test_layouts_supply_the_time_to_each_other(tmp_path, names):
    ledger, listed = random_ledger(Random(1)), set()
    for number, name in enumerate(names):
        listed.update(EXPORTERS[name].write(tmp_path / str(number), ledger))
    transfers = [Transfer(c.sender, c.receiver, c.seconds, Decimal(c.ether)) for c in listed if moves_ether(c)]
    assert_as_plain(account_features(tmp_path), transfers, leave_out=["out_call_share"])


@pytest.mark.parametrize(
    "header", ["number,parent_hash,timestamp,x,y", "block_number,author,timestamp,block_hash,extra_data"]
)
def test_a_file_of_blocks_supplies_the_time(tmp_path, header):
    (tmp_path / "rows.csv").write_text(f"block_number,from,to,eth\n1,{A},{B},1\n2,{A},{B},1\n")
    (tmp_path / "blocks.csv").write_text(f"{header}\n1,0x1,{START},0x1,0x\n2,0x2,{START + DAY},0x2,0x\n")
    assert account_features(tmp_path)["lifetime_days"].tolist() == [1, 1]


def with_second_time(folder, cell, **options):
    (folder / "rows.csv").write_text(f'time,from,to,eth\n{START - DAY},{A},{B},1\n"{cell}",{A},{B},1\n')
    return account_features(folder, **options)


def test_spellings_of_one_time(tmp_path):
    moment = datetime.fromtimestamp(START + 5 * 3600, UTC)
    seconds = int(moment.timestamp())
    forms = [
        *("%Y-%m-%d %H:%M:%S.000 UTC", "%Y-%m-%dT17:%M:%S+02:00", "%Y/%m/%d %H:%M:%S", "%Y%m%d%H%M%S"),
        *("%m/%d/%Y %I:%M:%S %p", "%d.%m.%Y %H:%M:%S", "%b-%d-%Y %I:%M:%S %p +UTC", "%a, %d %b %Y %H:%M:%S GMT"),
    ]
    cells = [*map(moment.strftime, forms), f"{seconds:,}", f"{seconds}.0", hex(seconds)]
    cells += [seconds * 10**digits for digits in (3, 6, 9)]
    rows = "".join(f'"{cell}",{A},0x{number},1\n' for number, cell in enumerate(cells))
    (tmp_path / "rows.csv").write_text(f"time,from,to,eth\n{seconds},{A},{B},1\n{rows}")
    assert account_features(tmp_path).set_index("account").loc[A, "lifetime_days"] == 0


@pytest.mark.parametrize("cell", ["01/02/2024 10:00:00", "01/02/24 10:00:00", "2024-01-31", "1.7067E+12", "45322.4"])
def test_an_unsure_time_is_never_guessed(tmp_path, cell):
    table = with_second_time(tmp_path, cell)
    assert list(table) == SEVEN_ONLY
    assert f"rows.csv, data row 2: column 'time' has \"{cell}\"" in summary_of(table)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"from,to,eth\n{B},{C},1\n", "1 of 2 transfers have no time: .*other.csv has no column such as timestamp"),
        (f"time,from,to,eth\n,{B},{C},1\n", "other.csv, data row 1: column 'time' is empty"),
        (f"time,from,to,eth,n_transactions\n{START},{B},{C},1,2\n", "sum up several transactions"),
    ],
)
def test_a_transfer_without_a_time_leaves_the_seven(tmp_path, text, cause):
    (tmp_path / "other.csv").write_text(text)
    transfers = [Transfer(A, B, START, Decimal(1))]
    assert list(features_of(tmp_path, transfers)) == SEVEN_ONLY
    with pytest.raises(QfraudError, match=f"--first-days needs the time.*{cause}"):
        features_of(tmp_path, transfers, first_days=30)


@pytest.mark.parametrize("day", [45_322, 20_240_130])
def test_dates_written_as_numbers_are_not_seconds(tmp_path, day):
    with pytest.raises(QfraudError, match="look like dates"):
        features_of(tmp_path, [Transfer(A, B, day + later, Decimal(1)) for later in (0, 1)], first_days=30)


@pytest.mark.parametrize("days", [0, -1, float("nan"), "30"])
def test_first_days_must_be_a_positive_number(tmp_path, days):
    with pytest.raises(QfraudError, match="--first-days must be a number above 0"):
        with_second_time(tmp_path, START, first_days=days)


@pytest.mark.parametrize(
    ("column", "plain", "call"),
    [
        ("input", "0x", "0xd0e30db0"),
        ("data", "<nil>", "0x" + "ab" * 40),
        ("Method", "Transfer", "Deposit"),
        ("has_input", False, True),
    ],
)
def test_call_data_in_any_spelling(tmp_path, column, plain, call):
    rows = "".join(f"{START + second},{A},{B},1,{cell}\n" for second, cell in enumerate([plain, plain, plain, call]))
    (tmp_path / "rows.csv").write_text(f"time,from,to,eth,{column}\n{rows}")
    assert account_features(tmp_path)["out_call_share"][0] == 0.25


def test_call_data_in_only_some_files_is_not_used(tmp_path):
    transfers = [Transfer(A, B, START, Decimal(1), is_call=True)]
    internal = f"Txhash,UnixTimestamp,From,To,Value_IN(ETH),Value_OUT(ETH)\n0x1,{START},{A},{C},0,1\n"
    (tmp_path / "other.csv").write_text(internal)
    assert features_of(tmp_path, transfers)["out_call_share"][0] == 0.5
    (tmp_path / "other.csv").write_text(f"time,from,to,eth\n{START},{B},{C},1\n")
    table = features_of(tmp_path, transfers)
    assert table["out_call_share"].isna().all()
    assert "out_call_share is empty" in summary_of(table)


def test_the_manual_defines_every_feature():
    manual = (Path(__file__).parents[2] / "docs/exports.md").read_text(encoding="utf-8")
    assert [name for name in BEHAVIOUR_FEATURES if f"`{name}`" not in manual] == []
