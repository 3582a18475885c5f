from contextlib import suppress
from types import SimpleNamespace
from uuid import uuid4

import dimod
import joblib
import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV

from qfraud import Annealer, QBoostClassifier, QfraudError
from qfraud.hardware.budget import Spending


def test_processes_share_one_budget(monkeypatch, tmp_path):
    def accepted(spending, worker):
        count = 0
        with suppress(QfraudError):
            for job in range(100):
                spending.charge({f"{worker} {job}": 1}, budget=60)
                count += 1
        return count

    monkeypatch.setenv("QFRAUD_JOBS", str(tmp_path))
    spending = Spending("a device")
    counts = joblib.Parallel(2)(joblib.delayed(accepted)(spending, worker) for worker in range(4))
    assert sum(counts) == spending.total == 60


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.FitFailedWarning", "ignore:One or more of the test scores")
def test_a_search_in_worker_processes_pays_for_no_more_than_the_budget(blobs, monkeypatch, tmp_path):
    # Defined here, so that the workers are sent the class itself.
    class OneSecondAProblem(Annealer):
        @property
        def _sampler(self):
            return SimpleNamespace(client=None, min_time_limit=lambda problem: 1, sample=solve)

    def solve(problem):
        (tmp_path / f"{uuid4()}.paid").touch()
        return dimod.ExactSolver().sample(problem)

    monkeypatch.setenv("QFRAUD_JOBS", str(tmp_path))
    sampler = OneSecondAProblem("hybrid", budget_seconds=5)
    search = GridSearchCV(QBoostClassifier(4, sampler), {"random_state": range(4)}, cv=2, n_jobs=2, refit=False)
    # Noise for labels gives each fold a problem of its own.
    results = search.fit(blobs[0], np.random.default_rng(0).permutation(blobs[1])).cv_results_
    assert np.isfinite([results["split0_test_score"], results["split1_test_score"]]).sum() == 5
    assert len(list(tmp_path.glob("*.paid"))) == len(list(tmp_path.glob("dwave-*.json"))) == sampler.spent_seconds == 5
