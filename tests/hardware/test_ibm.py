import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import qiskit_ibm_runtime as runtime
import requests
from qiskit.circuit import Parameter, QuantumCircuit
from qiskit.circuit.library import PermutationGate
from qiskit.primitives import BackendSamplerV2
from qiskit_aer import AerSimulator
from qiskit_ibm_runtime.api.exceptions import RequestsApiError
from qiskit_ibm_runtime.exceptions import (
    IBMRuntimeError,
    RuntimeJobFailureError,
    RuntimeJobMaxTimeoutError,
    RuntimeJobNotFound,
)
from qiskit_ibm_runtime.fake_provider import FakeBelemV2, FakeMumbaiV2

from qfraud import IBMDevice, QfraudError, QuantumKernel, QuantumKernelSVC, VariationalClassifier
from qfraud.hardware import ibm
from qfraud.hardware.circuits import calibration
from qfraud.quantum.circuits.encodings import encoding_for
from qfraud.quantum.devices.readout import mitigate
from stages.ethereum.hardware.ibm import unpaid_seconds
from stages.ethereum.hardware.kernel import kernel_errors
from stages.ethereum.hardware.vqc import vqc_on_device

ENCODING = encoding_for("zz", 2)
MUMBAI = FakeMumbaiV2()
VALUES = np.arange(10.0).reshape(5, 2)


class Service:
    """Stands in for IBM: Mumbai's gates and couplings, with no noise."""

    def __init__(self):
        self.submitted, self.on_submit, self.on_result = {}, None, None
        self.on_send, self.deleted, self.device = None, set(), MUMBAI

    def __call__(self, **credentials):
        return self

    def saved_accounts(self):
        return {}

    def backend(self, name):
        return self.device

    def job(self, job_id):
        if job_id in self.deleted:
            raise RuntimeJobNotFound(f"Job not found: {job_id}")
        return self.submitted[job_id]

    def jobs(self, job_tags):
        return [job for job in self.submitted.values() if job.tags == job_tags]

    def sampler(self, mode, options):
        def run(pubs, shots):
            if self.on_send:
                raise self.on_send
            # The real Sampler takes these options.
            limit = runtime.SamplerV2(mode=mode, options=options).options.max_execution_time
            result = BackendSamplerV2(backend=AerSimulator(seed_simulator=1)).run(pubs, shots=shots).result()
            job_id = f"job{len(self.submitted)}"
            tags = options["environment"]["job_tags"]
            job = SimpleNamespace(job_id=lambda: job_id, tags=tags, pubs=pubs, result=lambda: self._give(result))
            job.limit = limit
            self.submitted[job_id] = job
            if self.on_submit:
                raise self.on_submit
            return job

        return SimpleNamespace(run=run)

    def _give(self, result):
        if self.on_result:
            raise self.on_result
        return result


@pytest.fixture
def service(monkeypatch, tmp_path):
    stub = Service()
    monkeypatch.setenv("QFRAUD_JOBS", str(tmp_path))
    monkeypatch.setenv("QISKIT_IBM_TOKEN", "secret-token")
    monkeypatch.setenv("QISKIT_IBM_INSTANCE", "free")
    monkeypatch.setattr(runtime, "QiskitRuntimeService", stub)
    monkeypatch.setattr(runtime, "Sampler", stub.sampler)
    return stub


def measure(**settings):
    return IBMDevice("ibm_stub", **settings).distributions(ENCODING.circuit, VALUES)


def assert_exact(measured):
    np.testing.assert_allclose(measured, np.abs(ENCODING.part_states(VALUES)[0].T) ** 2, atol=0.07)


@pytest.mark.parametrize(("encoding", "layout"), [("zz", [26, 24, 25]), ("amplitude", [25, 22])])
def test_noiseless_run_on_high_qubits_equals_exact(service, blobs, encoding, layout):
    X, y = blobs
    device = IBMDevice("ibm_stub", shots=4000, layout=layout)
    model = VariationalClassifier(encoding, max_iter=60, random_state=0).fit(X, y)
    exact = model.predict_proba(X[:8])
    np.testing.assert_allclose(model.set_params(device=device).predict_proba(X[:8]), exact, atol=0.035)
    measured = QuantumKernel(encoding, device=device).evaluate(X[:2], X[1:4])
    np.testing.assert_allclose(measured, QuantumKernel(encoding).evaluate(X[:2], X[1:4]), atol=0.035)


@pytest.mark.parametrize(
    ("name", "encoding"), [("fake_belem", "amplitude"), ("fake_geneva", "zz"), ("fake_mumbai", "zz")]
)
def test_every_instruction_is_supported_and_none_is_broken(name, encoding):
    device = IBMDevice(name)
    physical, target = device.transpile(encoding_for(encoding, 7).circuit), device.backend.target
    for circuit in (physical, calibration(physical, ones=True)):
        for step in circuit.data:
            qubits = tuple(circuit.find_bit(qubit).index for qubit in step.qubits)
            assert step.name == "barrier" or target.instruction_supported(step.name, qubits)
            assert step.name != "cx" or target["cx"][qubits].error < 1


@pytest.mark.parametrize("moment", ["on_submit", "on_result"])
def test_a_killed_run_collects_and_never_pays_twice(service, moment):
    setattr(service, moment, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        measure()
    setattr(service, moment, None)
    assert_exact(measure(budget_seconds=0.001))
    assert len(service.submitted) == 1
    service.submitted.clear()
    assert_exact(measure())
    assert not service.submitted


def test_a_failed_job_is_an_error_that_hides_the_token(service, tmp_path):
    service.on_result = RuntimeJobFailureError("bad token secret-token")
    with pytest.raises(QfraudError, match=r"Job job0 failed: .*\[token\]"):
        measure()
    assert not any("secret-token" in path.read_text() for path in tmp_path.iterdir())
    service.on_result = None
    assert_exact(measure())
    assert len(service.submitted) == 2


def test_the_budget_refuses_before_submitting(service, blobs):
    with pytest.raises(QfraudError, match=r"about 5\.00 s on ibm_stub, above the budget"):
        measure(budget_seconds=4)
    with pytest.raises(QfraudError, match="above the budget"):
        VariationalClassifier(device=IBMDevice("ibm_stub"), train_on_device=True).fit(*blobs)
    assert not service.submitted


def test_the_budget_covers_all_calls(service):
    device = IBMDevice("ibm_stub", budget_seconds=6)
    device.distributions(ENCODING.circuit, VALUES)
    with pytest.raises(QfraudError, match="above the budget"):
        device.distributions(ENCODING.circuit, VALUES + 1)


def test_work_is_split_to_fit_the_job_limit(service, monkeypatch):
    monkeypatch.setattr(ibm, "MAX_EXECUTIONS", 4 * 1024)
    assert_exact(measure())
    assert [len(job.pubs[0][1]) for job in service.submitted.values()] == [2, 2, 1]


def test_training_on_the_device_takes_a_job_for_each_evaluation(service, blobs):
    device = IBMDevice("ibm_stub", shots=64)
    VariationalClassifier(max_iter=3, device=device, train_on_device=True).fit(blobs[0][:6], blobs[1][:6])
    assert len(service.submitted) == 3


@pytest.mark.parametrize("variable", ["QISKIT_IBM_TOKEN", "QISKIT_IBM_INSTANCE"])
def test_missing_credentials_never_fall_back(service, monkeypatch, variable):
    monkeypatch.delenv(variable)
    with pytest.raises(QfraudError, match=variable):
        measure()


def test_a_record_in_format_1_opens_and_a_later_format_is_refused(service, tmp_path):
    stored = next(Path(__file__).parent.glob("format_1/ibm-*.json"))
    (tmp_path / stored.name).write_text(stored.read_text())
    assert_exact(measure())
    assert not service.submitted
    (tmp_path / stored.name).write_text(json.dumps({"format_version": 99}))
    with pytest.raises(QfraudError, match="format 99"):
        measure()


def test_a_circuit_of_composite_gates_keeps_the_key_of_its_released_records(service):
    layer = QuantumCircuit(2)
    layer.ry(Parameter("x"), 0)
    layer.cx(0, 1)
    circuit = QuantumCircuit(2)
    circuit.append(layer.to_gate(), [0, 1])
    QuantumKernel(circuit, device=IBMDevice("ibm_stub")).evaluate(np.array([[1.0], [2.0]]))
    assert service.submitted["job0"].tags == ["qfraud-3c8ee31a86c28ce9c5064f78"]


def test_simulated_noise_is_repeatable_and_mitigation_helps(monkeypatch, tmp_path):
    monkeypatch.setenv("QISKIT_IBM_TOKEN", "ignored")
    monkeypatch.setenv("QFRAUD_JOBS", str(tmp_path))
    exact = np.abs(ENCODING.part_states(VALUES)[0].T) ** 2
    raw, again, mitigated = (
        IBMDevice("fake_belem", 20_000, mitigation=on).distributions(ENCODING.circuit, VALUES)
        for on in (False, False, True)
    )
    np.testing.assert_array_equal(raw, again)
    assert np.abs(mitigated - exact).mean() < 0.7 * np.abs(raw - exact).mean()
    assert not list(tmp_path.iterdir())


def test_mitigation_inverts_known_errors():
    confusion = np.kron([[0.9, 0.2], [0.1, 0.8]], [[0.97, 0.05], [0.03, 0.95]])
    truth = np.array([[0.1, 0.2, 0.3, 0.4]])
    np.testing.assert_allclose(mitigate(truth @ confusion.T, confusion[:, 0], confusion[:, 3]), truth)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"backend": "FakeBelemV2"}, "named like 'fake_belem'"),
        ({"mitigation": "false"}, "mitigation must be"),
        ({"layout": [0]}, "layout must be 2 different qubits from 0 to 4"),
        ({"layout": [1, 1]}, "layout must be"),
        ({"layout": [0, 5]}, "layout must be"),
    ],
)
def test_wrong_settings(settings, cause):
    with pytest.raises(QfraudError, match=cause):
        IBMDevice(**{"backend": "fake_belem"} | settings).transpile(ENCODING.circuit)


def test_too_many_qubits():
    with pytest.raises(QfraudError, match="7 qubits and fake_belem has 5"):
        IBMDevice("fake_belem").transpile(QuantumCircuit(7))


@pytest.mark.parametrize(("delay", "seconds"), [(250e-6, 5), (4000e-6, 32)])
def test_the_estimate_follows_the_delay_and_the_service_enforces_it(service, delay, seconds):
    service.device = FakeMumbaiV2()
    service.device.default_rep_delay = delay
    with pytest.raises(QfraudError, match="above the budget"):
        measure(budget_seconds=seconds - 0.5)
    measure(budget_seconds=seconds)
    assert service.submitted["job0"].limit == seconds


def test_a_job_that_ran_out_of_time_gets_twice_as_much_within_the_budget(service):
    service.on_result = RuntimeJobMaxTimeoutError("ran too long")
    with pytest.raises(QfraudError, match="ran past its estimated time"):
        measure()
    service.on_result = None
    with pytest.raises(QfraudError, match="above the budget"):
        measure(budget_seconds=9)
    assert_exact(measure(budget_seconds=10))
    assert [job.limit for job in service.submitted.values()] == [5, 10]


def test_a_long_circuit_costs_its_duration(service):
    circuit = ENCODING.circuit.copy()
    circuit.delay(1, 0, unit="ms")
    assert list(IBMDevice("ibm_stub").unpaid_seconds(circuit, VALUES).values()) == [12]


def test_threads_and_pickled_copies_share_one_budget(service):
    device = IBMDevice("ibm_stub", budget_seconds=12)

    def attempt(shift):
        with suppress(QfraudError):
            pickle.loads(pickle.dumps(device)).distributions(ENCODING.circuit, VALUES + shift)

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(attempt, range(5)))
    assert (len(service.submitted), device.spent_seconds) == (2, 10)


def test_identical_requests_at_once_are_paid_for_once(service):
    with ThreadPoolExecutor(4) as pool:
        for measured in pool.map(lambda _: measure(), range(4)):
            assert_exact(measured)
    assert len(service.submitted) == 1


def test_a_copy_that_cannot_see_the_spending_pays_for_nothing(service, tmp_path):
    sent = pickle.dumps(IBMDevice("ibm_stub"))
    shutil.rmtree(tmp_path)
    with pytest.raises(QfraudError, match="can't be held here"):
        pickle.loads(sent).distributions(ENCODING.circuit, VALUES)
    assert not service.submitted and not tmp_path.exists()


def test_a_copy_keeps_its_records_where_the_original_finds_them(service, monkeypatch, tmp_path):
    device = IBMDevice("ibm_stub")
    monkeypatch.setenv("QFRAUD_JOBS", str(tmp_path / "a worker's own"))
    pickle.loads(pickle.dumps(device)).distributions(ENCODING.circuit, VALUES)
    monkeypatch.setenv("QFRAUD_JOBS", str(tmp_path))
    assert_exact(measure())
    assert len(service.submitted) == 1


def test_a_deleted_job_is_submitted_anew(service):
    service.on_result = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        measure()
    service.on_result, service.deleted = None, {"job0"}
    assert_exact(measure())
    assert len(service.submitted) == 2


@pytest.mark.parametrize("moment", ["on_send", "on_submit", "on_result"])
@pytest.mark.parametrize("fault", [requests.ConnectionError, TimeoutError, IBMRuntimeError, RequestsApiError])
def test_a_network_fault_is_one_line_and_costs_nothing_more(service, moment, fault):
    device = IBMDevice("ibm_stub", budget_seconds=5)
    setattr(service, moment, fault("no route\nfor secret-token"))
    for _ in range(2):
        with pytest.raises(QfraudError, match=r"^IBM Quantum: .*no route.*for \[token\]"):
            device.distributions(ENCODING.circuit, VALUES)
        if moment == "on_submit":
            break
    setattr(service, moment, None)
    assert_exact(device.distributions(ENCODING.circuit, VALUES))
    assert len(service.submitted) == 1
    assert b"secret-token" not in pickle.dumps(device)


def test_the_estimate_covers_all_the_work_and_then_nothing(service, blobs):
    X, y = blobs[0][:6, :2], blobs[1][:6]
    vqc, qsvm = VariationalClassifier(max_iter=3, train_on_device=True), QuantumKernelSVC()
    for budget, estimate in {27: 27, 0.001: 0}.items():
        device = IBMDevice("ibm_stub", shots=64, budget_seconds=budget)
        assert unpaid_seconds(vqc, qsvm, device, range(2), X, y, X + 1, 2) == estimate
        for seed in range(2):
            vqc_on_device(vqc, device, seed, X, y, X + 1)
        kernel_errors(qsvm, device, X, 2)
        assert device.spent_seconds == estimate
    assert len(service.submitted) == 9


def test_training_is_refused_whole_though_other_jobs_are_on_record(service, blobs):
    measure()
    model = VariationalClassifier(max_iter=3, device=IBMDevice("ibm_stub", 64, 8), train_on_device=True)
    with pytest.raises(QfraudError, match=r"about 9\.00 s"):
        model.fit(blobs[0][:6], blobs[1][:6])
    assert len(service.submitted) == 1


def test_backend_objects_are_told_apart_by_what_they_are():
    by_name, by_object = IBMDevice("fake_belem"), pickle.loads(pickle.dumps(IBMDevice(FakeBelemV2())))
    np.testing.assert_array_equal(*(one.distributions(ENCODING.circuit, VALUES) for one in (by_name, by_object)))
    assert_exact(IBMDevice(AerSimulator()).distributions(ENCODING.circuit, VALUES))
    configuration = FakeBelemV2().configuration()
    real = IBMDevice(runtime.IBMBackend(configuration, SimpleNamespace(token="secret-token"), None, "plan"))
    assert real.name.startswith("fake_") and not real.is_simulated
    assert b"secret-token" not in pickle.dumps(real)
    with pytest.raises(QfraudError, match="backend must be"):
        IBMDevice(FakeBelemV2)


def test_gates_without_a_definition_get_their_own_records(service):
    for pattern, outcome in {(1, 2, 0): 4, (2, 0, 1): 2}.items():
        circuit = QuantumCircuit(3)
        circuit.x(0)
        circuit.append(PermutationGate(list(pattern)), range(3))
        assert IBMDevice("ibm_stub").distributions(circuit, np.zeros((1, 0)))[0, outcome] == 1
