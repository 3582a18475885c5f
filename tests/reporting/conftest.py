import shutil

import pytest

from qfraud.evaluation.intervals import resampling_counts
from stages.runner.params import all_params
from tests.reporting.made_up import write_results


@pytest.fixture(scope="session")
def stored_results(tmp_path_factory):
    root = tmp_path_factory.mktemp("results")
    write_results(root)
    return root


@pytest.fixture
def results(stored_results, tmp_path, monkeypatch):
    """A working folder with its own copy of the made-up results. Few replicates keep the tests quick."""
    monkeypatch.setattr("qfraud.evaluation.intervals.REPLICATES", 80)
    shutil.copytree(stored_results, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    resampling_counts.cache_clear()
    all_params.cache_clear()
    yield tmp_path
    resampling_counts.cache_clear()
    all_params.cache_clear()
