import shutil
from pathlib import Path
from types import SimpleNamespace

import dimod
import numpy as np
import pytest
from dwave.cloud.exceptions import SolverFailureError
from dwave.system import DWaveCliqueSampler, LeapHybridSampler
from dwave.system.testing import MockDWaveSampler, MockLeapHybridSolver

from qfraud import Annealer, QBoostClassifier, QfraudError, QuboSVC
from qfraud.annealing.solvers import sampler_named
from qfraud.hardware import annealer

PROBLEM = dimod.BQM(np.array([[-1.0, 2, 0.5], [0, -1.5, -1], [0, 0, 0.25]]), "BINARY")
LOWEST = dimod.ExactSolver().sample(PROBLEM).first.energy


class Cloud:
    """Keeps the answers of Ocean's mocks by id, and gives them out later, as the service does."""

    def __init__(self):
        self.answers, self.on_result = [], None

    def submit(self, answer):
        self.answers.append(answer)
        return self.retrieve_answer(str(len(self.answers) - 1)).sampleset

    def retrieve_answer(self, job_id):
        def resolve(_):
            if self.on_result:
                raise self.on_result
            return self.answers[int(job_id)].copy()

        future = SimpleNamespace(wait_id=lambda timeout=None: job_id, done=lambda: False)
        return SimpleNamespace(sampleset=dimod.SampleSet.from_future(future, resolve))


@pytest.fixture
def cloud(monkeypatch, tmp_path):
    cloud = Cloud()
    monkeypatch.setenv("QFRAUD_JOBS", str(tmp_path))
    monkeypatch.setenv("DWAVE_API_TOKEN", "secret-token")

    class Chip(MockDWaveSampler):
        def __init__(self, **_):
            super().__init__(topology_type="pegasus", topology_shape=[3])
            self.client = cloud
            self.solver = SimpleNamespace(estimate_qpu_access_time=lambda qubits, num_reads: 1e4 * num_reads)

        def sample(self, bqm, **options):
            return cloud.submit(super().sample(bqm, **options))

    class Hybrid(LeapHybridSampler):
        def __init__(self):
            self.client, self.solver = cloud, MockLeapHybridSolver()

        def sample(self, bqm):
            return cloud.submit(dimod.ExactSolver().sample(bqm).truncate(1))

    monkeypatch.setattr("dwave.system.samplers.clique.DWaveSampler", Chip)
    monkeypatch.setattr(annealer, "LeapHybridSampler", Hybrid)
    return cloud


@pytest.mark.parametrize("solver", ["qpu", "hybrid"])
def test_a_killed_run_collects_and_never_pays_twice(cloud, solver):
    cloud.on_result = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        Annealer(solver).sample(PROBLEM)
    cloud.on_result = None
    for _ in range(2):
        assert Annealer(solver, budget_seconds=1e-6).sample(PROBLEM).first.energy == LOWEST
    assert len(cloud.answers) == 1


@pytest.mark.parametrize("solver", ["qpu", "hybrid"])
def test_the_budget_refuses_before_submitting(cloud, solver):
    with pytest.raises(QfraudError, match="above the budget"):
        Annealer(solver, budget_seconds=0.5).sample(PROBLEM)
    assert not cloud.answers


def test_a_failed_job_is_an_error(cloud):
    cloud.on_result = SolverFailureError("overheated")
    with pytest.raises(QfraudError, match="Job 0 failed: overheated"):
        Annealer().sample(PROBLEM)
    cloud.on_result = None
    assert Annealer().sample(PROBLEM).first.energy == LOWEST


@pytest.mark.parametrize("sampler", [Annealer, DWaveCliqueSampler])
def test_a_qubo_too_large_for_the_chip(cloud, blobs, sampler):
    with pytest.raises(QfraudError, match=r"240 fully connected variables and the chip holds \d+.*hybrid"):
        QuboSVC(sampler=sampler()).fit(*blobs)
    assert not cloud.answers


@pytest.mark.parametrize("solver", ["qpu", "hybrid"])
def test_estimators_use_it(cloud, blobs, solver):
    X, y = blobs
    assert QBoostClassifier(8, Annealer(solver), 0).fit(X, y).score(X, y) > 0.9
    assert QuboSVC(sampler=Annealer(solver), random_state=0).fit(X[:6], y[:6]).score(X, y) > 0.8
    assert len(cloud.answers) == 2


def test_a_missing_token_never_falls_back_and_a_token_selects_nothing(cloud, monkeypatch):
    assert sampler_named("simulated", 1) is None
    monkeypatch.delenv("DWAVE_API_TOKEN")
    with pytest.raises(QfraudError, match="DWAVE_API_TOKEN"):
        Annealer().sample(PROBLEM)


def test_a_record_in_format_1_opens(cloud, tmp_path):
    shutil.copy(next(Path(__file__).parent.glob("format_1/dwave-*.json")), tmp_path)
    assert Annealer().sample(PROBLEM, num_reads=3).first.energy == LOWEST
    assert not cloud.answers
