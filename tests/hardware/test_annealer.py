import json
import pickle
import shutil
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import dimod
import numpy as np
import pytest
import requests
from dwave.cloud import Client
from dwave.cloud.exceptions import (
    ProblemUploadError,
    SolverError,
    SolverFailureError,
    SolverNotFoundError,
    SolverOfflineError,
)
from dwave.system import DWaveCliqueSampler, LeapHybridSampler
from dwave.system.testing import MockDWaveSampler, MockLeapHybridSolver

from qfraud import Annealer, QBoostClassifier, QfraudError, QuboSVC
from qfraud.hardware import annealer
from qfraud.hardware.annealer_labels import keeps_labels, problem_labelled
from qfraud.hardware.annealer_rehearsal import run_within_budget
from qfraud.hardware.solvers import sampler_named

PROBLEM = dimod.BQM(np.array([[-1.0, 2, 0.5], [0, -1.5, -1], [0, 0, 0.25]]), "BINARY")
LOWEST = dimod.ExactSolver().sample(PROBLEM).first.energy


class Cloud:
    """Keeps the answers of Ocean's mocks by id, and gives them out later, as the service does."""

    def __init__(self):
        self.answers, self.on_result = [], None
        self.on_send, self.on_reply, self.gone, self.labels = None, None, {}, {}

    def submit(self, answer, label=None):
        if self.on_send:
            raise self.on_send
        self.labels[label] = str(len(self.answers))
        self.answers.append(answer)
        if self.on_reply:
            raise self.on_reply
        return self.retrieve_answer(str(len(self.answers) - 1)).sampleset

    def retrieve_answer(self, job_id):
        def resolve(_):
            if job_id in self.gone:
                raise self.gone[job_id]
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
            self.client, self.lock = cloud, threading.Lock()
            self.solver = SimpleNamespace(estimate_qpu_access_time=lambda qubits, num_reads: 1e4 * num_reads)

        def sample(self, bqm, **options):
            return cloud.submit(super().sample(bqm, **options), options.get("label"))

    class Hybrid(LeapHybridSampler):
        def __init__(self):
            self.client, self.solver = cloud, MockLeapHybridSolver()

        def sample(self, bqm, label=None):
            return cloud.submit(dimod.ExactSolver().sample(bqm).truncate(1), label)

    monkeypatch.setattr("dwave.system.samplers.clique.DWaveSampler", Chip)
    monkeypatch.setattr(annealer, "LeapHybridSampler", Hybrid)
    monkeypatch.setattr(annealer, "keeps_labels", lambda client: True)
    monkeypatch.setattr(annealer, "problem_labelled", lambda client, label: cloud.labels.get(label))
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


def test_a_broken_configuration_file_is_not_quoted(cloud, monkeypatch, tmp_path):
    (tmp_path / "dwave.conf").write_text("token = secret-token")
    monkeypatch.setenv("DWAVE_CONFIG_FILE", str(tmp_path / "dwave.conf"))
    with pytest.raises(QfraudError, match="configuration file can't be read") as caught:
        Annealer().sample(PROBLEM)
    assert "secret-token" not in "".join(traceback.format_exception(caught.value))


def test_a_record_in_format_1_opens(cloud, tmp_path):
    shutil.copy(next(Path(__file__).parent.glob("format_1/dwave-*.json")), tmp_path)
    assert Annealer().sample(PROBLEM, num_reads=3).first.energy == LOWEST
    assert not cloud.answers


@pytest.mark.parametrize(
    "fault",
    [SolverNotFoundError("no such graph"), SolverOfflineError("offline"), SolverError("expired", error_code=404)],
)
def test_a_job_that_is_gone_is_submitted_anew(cloud, fault):
    cloud.on_result = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        Annealer().sample(PROBLEM)
    cloud.on_result, cloud.gone = None, {"0": fault}
    assert Annealer().sample(PROBLEM).first.energy == LOWEST
    assert len(cloud.answers) == 2


@pytest.mark.parametrize(
    ("moment", "fault"),
    [
        ("on_send", ProblemUploadError("secret-token")),
        ("on_send", ConnectionError("secret-token")),
        ("on_reply", requests.ConnectionError("secret-token")),
        ("on_result", requests.ConnectionError("secret-token")),
        ("on_result", SolverError("secret-token", error_code=503)),
    ],
)
def test_a_network_fault_is_one_line_and_costs_nothing_more(cloud, moment, fault):
    sampler = Annealer(budget_seconds=1)
    setattr(cloud, moment, fault)
    for _ in range(1 if moment == "on_reply" else 2):
        with pytest.raises(QfraudError, match=r"^D-Wave: \[token\]"):
            sampler.sample(PROBLEM)
    setattr(cloud, moment, None)
    assert sampler.sample(PROBLEM).first.energy == LOWEST
    assert (len(cloud.answers), sampler.spent_seconds) == (1, 1)


def test_a_fitted_model_pickles_without_its_token_and_shares_its_budget(cloud, blobs):
    model = QBoostClassifier(8, Annealer(budget_seconds=0.3), 0).fit(*blobs)
    assert b"secret-token" not in pickle.dumps(model)
    copy = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(copy.predict(blobs[0]), model.predict(blobs[0]))
    with pytest.raises(QfraudError, match="above the budget"):
        copy.set_params(random_state=1).fit(*blobs)


def test_identical_problems_at_once_are_paid_for_once(cloud):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: Annealer().sample(PROBLEM).first.energy, range(4))) == {LOWEST}
    assert len(cloud.answers) == 1


def test_threads_take_turns_at_oceans_clique_files(cloud, monkeypatch):
    clique, in_use = DWaveCliqueSampler.clique, threading.Lock()

    def one_at_a_time(sampler, variables):
        assert in_use.acquire(blocking=False)
        time.sleep(0.05)
        embedding = clique(sampler, variables)
        in_use.release()
        return embedding

    monkeypatch.setattr(DWaveCliqueSampler, "clique", one_at_a_time)
    sampler = Annealer()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda seed: sampler.sample(PROBLEM, seed=seed), range(3)))
    assert len(cloud.answers) == 3


def test_work_is_refused_whole_and_only_for_what_is_unpaid(cloud):
    def work(sampler):
        return [sampler.sample(PROBLEM, seed=seed).first.energy for seed in range(3)]

    with pytest.raises(QfraudError, match=r"about 3\.00 s"):
        run_within_budget(work, Annealer(budget_seconds=2))
    assert not cloud.answers
    Annealer().sample(PROBLEM, seed=1)
    for budget in (2, 1e-6):
        assert run_within_budget(work, Annealer(budget_seconds=budget)) == [LOWEST] * 3
    assert len(cloud.answers) == 3


def test_oceans_own_client_finds_a_problem_by_its_label():
    common = {"type": "ising", "solver": {"name": "chip"}, "status": "PENDING", "submitted_on": "2026-01-01T00:00:00Z"}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "application/vnd.dwave.sapi.problems+json; version=3.0.0")
            self.end_headers()
            self.wfile.write(
                json.dumps([common | {"id": f"id-{name}", "label": name} for name in ("ab", "a")]).encode()
            )

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with Client(endpoint=f"http://127.0.0.1:{server.server_port}", token="secret-token") as client:
            assert keeps_labels(client)
            assert [problem_labelled(client, label) for label in ("a", "b")] == ["id-a", None]
        server.shutdown()
