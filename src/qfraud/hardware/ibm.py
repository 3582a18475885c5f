"""IBM devices, and simulations of their noise, through qiskit-ibm-runtime's Sampler."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np
from qiskit.circuit import QuantumCircuit
from qiskit.transpiler import generate_preset_pass_manager

from qfraud.core.errors import QfraudError, check_choice, check_count, check_number, needs_extra
from qfraud.hardware.budget import approve
from qfraud.hardware.circuits import calibration, describe, working_part
from qfraud.hardware.ibm_account import IBMAccount
from qfraud.hardware.ibm_backends import is_fake, is_real, noise_model_named
from qfraud.hardware.ibm_cost import job_seconds
from qfraud.hardware.ibm_jobs import IBMJobs, Request
from qfraud.hardware.noisy_simulation import DeviceNoise
from qfraud.hardware.records import JobRecord, jobs_folder
from qfraud.quantum.devices.device import values_for
from qfraud.quantum.devices.readout import mitigate, outcome_shares, require_outcomes

with needs_extra("ibm"):
    import qiskit_ibm_runtime as runtime

# From IBM's documentation.
MAX_EXECUTIONS = 10_000_000
# Every job also measures all zeros and all ones, on the qubits that it uses.
CALIBRATIONS = 2
SIMULATOR_SEEDS = 2**28


class IBMDevice:
    """Runs circuits for the quantum models.

    Parameters
    ----------
    backend : a backend object, or its name. Qiskit's simulators and fake backends, whose names start with "fake_",
        cost nothing. Any other name is a real device, reached with QISKIT_IBM_TOKEN and QISKIT_IBM_INSTANCE or the
        saved account.
    budget_seconds : the most QPU time that this object and all of its copies may use together.
    mitigation : whether to undo readout errors. Switching it reuses the last measurements.
    seed : seeds simulated noise. A real device takes none, so there it only makes a repeated request a new job.
    layout : the physical qubits to use; None lets the transpiler choose.
    """

    def __init__(
        self,
        backend: Any = "fake_mumbai",
        shots: int = 1024,
        budget_seconds: float = 600,
        mitigation: bool = False,
        seed: int = 0,
        layout: list[int] | None = None,
    ) -> None:
        check_count("shots", shots)
        check_number("shots", shots, below=MAX_EXECUTIONS / (1 + CALIBRATIONS))
        check_number("budget_seconds", budget_seconds)
        check_choice("mitigation", mitigation, (True, False))
        self.is_simulated = not is_real(backend)
        given = None if isinstance(backend, str) else backend
        self.name: str = backend if given is None else given.name
        self.shots, self.budget_seconds = shots, budget_seconds
        self.mitigation, self.seed, self.layout = mitigation, seed, layout
        self._jobs = None if self.is_simulated else IBMJobs(IBMAccount(self.name, given))
        self._given_simulator = given if self.is_simulated else None
        self._simulator = self._given_simulator
        self._last_simulated: dict[str, np.ndarray] = {}
        self._transpiled: dict[str, QuantumCircuit] = {}
        self._calls_ahead = 0

    def __deepcopy__(self, memo: Any) -> "IBMDevice":
        # Clones of an estimator share one connection.
        return self

    def __getstate__(self) -> dict[str, Any]:
        # A named noise model is quicker to load than to send.
        return vars(self) | {"_simulator": self._given_simulator}

    def __repr__(self) -> str:
        kind = "simulated" if self.is_simulated else f"budget_seconds={self.budget_seconds}"
        return f"<IBMDevice {self.name}, shots={self.shots}, {kind}>"

    @property
    def backend(self) -> Any:
        if self._jobs is not None:
            return self._jobs.account.backend
        if self._simulator is None:
            self._simulator = noise_model_named(self.name)
        return self._simulator

    @property
    def qubits(self) -> int:
        with self._plain_errors():
            return self.backend.num_qubits

    @property
    def spent_seconds(self) -> float:
        return 0.0 if self._jobs is None else self._jobs.spending.total

    def check_budget(self, circuits: int, jobs: int = 1) -> None:
        """Announce `jobs` calls of `distributions`, to be refused before any is paid for if they cost too much."""
        if self.is_simulated:
            return
        # With records about, only the requests can tell what is paid for already, so `distributions` decides.
        if not any(self._folder.glob("ibm-*.json")):
            with self._plain_errors():
                sizes = [len(range(circuits)[part]) for part in self._parts(circuits)]
                self.approve(jobs * sum(job_seconds(self.backend, self._shots_for(size)) for size in sizes))
        self._calls_ahead = jobs

    def approve(self, seconds: float) -> None:
        """Refuse this much more work if it would pass the budget."""
        if seconds:
            approve(self.name, self.spent_seconds + seconds, self.budget_seconds)

    def transpile(self, circuit: QuantumCircuit) -> QuantumCircuit:
        description = f"{self.layout} {describe(circuit)}"
        if description not in self._transpiled:
            if circuit.num_qubits > self.qubits:
                raise QfraudError(
                    f"The circuit has {circuit.num_qubits} qubits and {self.name} has {self.qubits}. "
                    'Use a larger device, or feature_map="amplitude".'
                )
            self._check_layout(circuit.num_qubits)
            with self._plain_errors():
                target = working_part(self.backend.target)
            manager = generate_preset_pass_manager(2, target=target, initial_layout=self.layout, seed_transpiler=0)
            self._transpiled[description] = manager.run(circuit.measure_all(inplace=False))
        return self._transpiled[description]

    def distributions(self, circuit: QuantumCircuit, values: np.ndarray) -> np.ndarray:
        """Outcome probabilities, of shape (rows of values, 2**qubits)."""
        requests = self._requests(circuit, values)
        measured = self._simulate(requests) if self._jobs is None else self._run_paid(self._jobs, requests)
        return np.vstack([self._without_calibrations(shares) for shares in measured])

    def unpaid_seconds(self, circuit: QuantumCircuit, values: np.ndarray) -> dict[str, int]:
        """The time of each job that `distributions` would have to pay for, by its record's key."""
        if self._jobs is None:
            return {}
        with self._plain_errors():
            unpaid = self._jobs.collect_earlier(self._requests(circuit, values))
            return {request.record.key: self._seconds(request) for request in unpaid}

    @property
    def _folder(self) -> Path:
        return jobs_folder() if self._jobs is None else self._jobs.spending.folder

    def _check_layout(self, qubits: int) -> None:
        if not isinstance(self.layout, list | tuple):
            return
        if len(self.layout) != qubits or len(set(self.layout) & set(range(self.qubits))) != qubits:
            raise QfraudError(
                f"layout must be {qubits} different qubits from 0 to {self.qubits - 1}; got {self.layout}."
            )

    def _plain_errors(self) -> AbstractContextManager[None]:
        return nullcontext() if self._jobs is None else self._jobs.account.plain_errors()

    def _parts(self, circuits: int) -> list[slice]:
        size = MAX_EXECUTIONS // self.shots - CALIBRATIONS
        return [slice(start, start + size) for start in range(0, circuits, size)]

    def _shots_for(self, circuits: int) -> int:
        return (circuits + CALIBRATIONS) * self.shots

    def _seconds(self, request: Request) -> int:
        estimate = job_seconds(self.backend, self._shots_for(len(request.values)), self.transpile(request.circuit))
        # With the same limit again, a job that was stopped would be paid for and stopped at every run.
        return estimate * 2**request.overruns

    def _requests(self, circuit: QuantumCircuit, values: np.ndarray) -> list[Request]:
        require_outcomes(len(values), circuit.num_qubits)
        settings = f"{self.name} {self.shots} {self.layout} {self.seed} {describe(circuit)}"
        parts = [values[part] for part in self._parts(len(values))]
        return [
            Request(
                circuit, part, self.shots, JobRecord(self._folder, "ibm", settings, (part.round(9) + 0.0).tobytes())
            )
            for part in parts
        ]

    def _send(self, request: Request, options: dict[str, Any]) -> Any:
        physical = self.transpile(request.circuit)
        pubs = [
            (physical, values_for(physical, request.circuit, request.values)),
            *((circuit,) for circuit in _calibrations(physical)),
        ]
        return runtime.Sampler(mode=self.backend, options=options).run(pubs, shots=self.shots)

    def _draw_shots(self, request: Request) -> np.ndarray:
        seed, physical = int(request.record.digest, 16) % SIMULATOR_SEEDS, self.transpile(request.circuit)
        noise = DeviceNoise(self.backend.target) if is_fake(self.backend) else None
        if noise is None or not noise.takes(physical):
            return outcome_shares(self._send(request, {"simulator": {"seed_simulator": seed}}).result())
        exact = [noise.distributions(physical, values_for(physical, request.circuit, request.values))]
        exact += [noise.distributions(circuit, np.zeros((1, 0))) for circuit in _calibrations(physical)]
        # Rounding hides the last bits, which differ between machines and would change the draws.
        shares = np.vstack(exact).round(12)
        counts = np.random.default_rng(seed).multinomial(self.shots, shares / shares.sum(axis=1, keepdims=True))
        return counts / self.shots

    def _simulate(self, requests: list[Request]) -> list[np.ndarray]:
        earlier, measured = self._last_simulated, {}
        for request in requests:
            key = request.record.key
            measured[key] = earlier[key] if key in earlier else self._draw_shots(request)
        self._last_simulated = measured
        return [measured[request.record.key] for request in requests]

    def _run_paid(self, jobs: IBMJobs, requests: list[Request]) -> list[np.ndarray]:
        calls_ahead, self._calls_ahead = self._calls_ahead, 0
        with self._plain_errors():
            if unpaid := jobs.collect_earlier(requests):
                if calls_ahead > 1:
                    self.approve(calls_ahead * sum(map(self._seconds, unpaid)))
                jobs.submit(unpaid, self.budget_seconds, self._seconds, self._send)
            elif calls_ahead:
                self._calls_ahead = calls_ahead - 1
            for request in requests:
                jobs.collect(request)
                if request.record.status != "done":
                    raise QfraudError("The job failed in another run that shared it. Running again submits it anew.")
        return [np.array(request.record.fields["counts"]) / self.shots for request in requests]

    def _without_calibrations(self, shares: np.ndarray) -> np.ndarray:
        if self.mitigation:
            return mitigate(shares[:-CALIBRATIONS], *shares[-CALIBRATIONS:])
        return shares[:-CALIBRATIONS]


def _calibrations(physical: QuantumCircuit) -> list[QuantumCircuit]:
    return [calibration(physical, ones) for ones in (False, True)]
