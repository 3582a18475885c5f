"""At a terminal, long work shows a clock."""

import io
import sys
import threading

import pytest

from qfraud.commands.app import app
from qfraud.core.progress import clock
from qfraud.datasets.synthetic import generate_network, write_transactions


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.has_counted = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        if ": 00:" in text and ": 00:00" not in text:
            self.has_counted.set()
        return super().write(text)


@pytest.fixture(autouse=True)
def without_delay(monkeypatch):
    monkeypatch.setattr("qfraud.core.progress.DELAY_SECONDS", 0)


def test_the_clock_goes_on_during_one_long_call(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with clock("waiting"):
        assert terminal.has_counted.wait(30)
    assert not terminal.getvalue().split("\r")[-2].strip()


def test_a_log_gets_no_clock(capsys):
    with clock("waiting"):
        pass
    assert capsys.readouterr().err == ""


def test_each_command_shows_it(accounts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    accounts.to_csv("t.csv", index=False)
    write_transactions(generate_network(200, 900, 0.1), tmp_path / "rows.parquet")
    for line, steps in {
        "features rows.parquet -o features.csv": ["making features"],
        "train t.csv --label label --model logistic --folds 0 -o model": ["reading", "training"],
        "score model t.csv -o scores.csv": ["scoring the table"],
        "compare t.csv --label label --model logistic --folds 2 -o report": ["looking for leaks", "comparing"],
    }.items():
        monkeypatch.setattr(sys, "stderr", terminal := Terminal())
        app(line.split(), standalone_mode=False)
        assert all(f"{step}: 00:00" in terminal.getvalue() for step in steps)
