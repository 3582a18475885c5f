"""What a stage shows and leaves behind when it fails."""

import errno
import os
import runpy
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from qfraud.core.errors import QfraudError
from stages.runner import outputs
from stages.runner.study import save_array


@pytest.fixture
def run_stage(tmp_path, monkeypatch):
    def run(main):
        monkeypatch.setitem(sys.modules, "stages.trial", SimpleNamespace(main=main))
        runpy.run_module("stages.runner", run_name="__main__")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(outputs, "_written", [])
    monkeypatch.setattr(sys, "argv", ["runner", "trial"])
    monkeypatch.setattr(sys, "path", sys.path.copy())
    return run


@pytest.mark.parametrize(
    ("failure", "line"),
    [
        (QfraudError("Too few rows."), "Too few rows."),
        (KeyboardInterrupt(), "Interrupted."),
        (OSError(errno.ENOSPC, "No space left on device"), "The disk is full."),
    ],
)
def test_a_failure_that_is_no_bug_is_one_line_and_leaves_nothing(run_stage, tmp_path, failure, line):
    def main():
        save_array(tmp_path / "half.npy", np.zeros(1))
        raise failure

    with pytest.raises(SystemExit, match=f"^Error in trial: {line}$"):
        run_stage(main)
    assert not list(tmp_path.iterdir())


def test_a_bug_keeps_its_traceback(run_stage):
    with pytest.raises(ValueError, match="broadcast"):
        run_stage(lambda: np.zeros(2) + np.zeros(3))


def test_job_records_outlive_an_experiments_copy(run_stage, monkeypatch, tmp_path):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path / "checkout"))
    monkeypatch.setenv("QFRAUD_JOBS", "jobs")
    run_stage(lambda: None)
    assert os.environ["QFRAUD_JOBS"] == str(tmp_path / "checkout/jobs")
