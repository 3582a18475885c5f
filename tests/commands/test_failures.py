"""Ctrl-C and a full disk end in one line, and leave nothing behind."""

import os
import resource
import signal
import subprocess
import sys

import pytest

from qfraud.datasets.synthetic import generate_network, write_transactions

TRAIN = ("train", "accounts.csv", "--label", "label")
COMPARE = ("compare", "accounts.csv", "--label", "label")


@pytest.fixture
def folder(tmp_path, accounts, monkeypatch):
    accounts.to_csv(tmp_path / "accounts.csv", index=False)
    write_transactions(generate_network(2000, 9000, 0.1), tmp_path / "rows.parquet")
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    return tmp_path


def assert_nothing_left(folder):
    assert sorted(path.name for path in folder.rglob("*")) == ["accounts.csv", "rows.parquet", "temporary"]


@pytest.mark.parametrize(
    ("arguments", "wait_for"),
    [(TRAIN, b"Left out"), ((*COMPARE, "--model", "logistic", "--folds", "100"), b"cross-validating")],
)
def test_ctrl_c(folder, arguments, wait_for):
    process = subprocess.Popen(
        [sys.executable, "-m", "qfraud", *arguments, "-o", "out"],
        cwd=folder,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    seen = b""
    while wait_for not in seen and (more := process.stderr.read1()):
        seen += more
    # A terminal signals the workers too.
    os.killpg(process.pid, signal.SIGINT)
    rest = process.communicate()[1].decode()
    assert (process.returncode, rest.strip().splitlines()[-1].strip()) == (130, "Interrupted.")
    assert "Traceback" not in rest and "Warning" not in rest
    assert_nothing_left(folder)


@pytest.mark.parametrize(
    "arguments",
    [
        ("features", "rows.parquet", "-o", "new/out.csv"),
        ("features", "rows.parquet", "-o", "out.parquet"),
        (*TRAIN, "--model", "lgbm", "--folds", 0, "-o", "out"),
        (*COMPARE, "--model", "logistic", "--folds", 2, "-o", "out"),
    ],
)
def test_no_room_to_write(folder, command, arguments):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "LOKY_MAX_CPU_COUNT": "1"}
    done = command(*arguments, ok=False, cwd=folder, preexec_fn=limit_file_size, env=environment)
    assert done.stderr.splitlines()[-1].endswith(("File too large", "File too large."))
    assert_nothing_left(folder)


def test_compare_never_writes_over_its_table(folder, command):
    (folder / "accounts.csv").rename(folder / "report.md")
    done = command("compare", "report.md", "--label", "label", "-o", ".", ok=False, cwd=folder)
    assert "is also an input" in done.stderr
