"""IBM devices, and simulations of their noise, through qiskit-ibm-runtime's Sampler."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from qiskit.circuit import QuantumCircuit
from qiskit.providers.exceptions import QiskitBackendNotFoundError
from qiskit.transpiler import generate_preset_pass_manager

from qfraud.core.errors import QfraudError, check_count, check_number, needs_extra
from qfraud.hardware.circuits import calibration, describe, working_part
from qfraud.hardware.readout import frequencies, mitigate
from qfraud.hardware.records import JobRecord, approve

with needs_extra("ibm"):
    import qiskit_ibm_runtime as runtime
    from qiskit_ibm_runtime import exceptions, fake_provider

# From IBM's documentation.
MAX_EXECUTIONS = 10_000_000
SECONDS_PER_JOB, SECONDS_PER_EXECUTION = 2.0, 0.00035
# Every job also measures all zeros and all ones, on the qubits that it uses.
CALIBRATIONS = 2
JOB_FAILURES = (
    exceptions.RuntimeJobFailureError,
    exceptions.RuntimeInvalidStateError,
    exceptions.RuntimeJobMaxTimeoutError,
)


class IBMDevice:
    """Runs circuits for `VariationalClassifier` and `QuantumKernelSVC`.

    Parameters
    ----------
    backend : a name that starts with "fake_" simulates that device's noise, at no cost. Any other name
        is a real device, reached with QISKIT_IBM_TOKEN and QISKIT_IBM_INSTANCE or the saved account.
    budget_seconds : the most estimated QPU time that this object may submit in all.
    mitigation : whether to undo readout errors. Switching it reuses the last measurements.
    layout : the physical qubits to use; None lets the transpiler choose.
    """

    def __init__(
        self,
        backend: str = "fake_mumbai",
        shots: int = 1024,
        budget_seconds: float = 600,
        mitigation: bool = False,
        seed: int = 0,
        layout: list[int] | None = None,
    ) -> None:
        check_count("shots", shots)
        check_number("shots", shots, below=MAX_EXECUTIONS / (1 + CALIBRATIONS))
        check_number("budget_seconds", budget_seconds)
        self.name, self.shots, self.budget_seconds = str(backend), shots, budget_seconds
        self.mitigation, self.seed, self.layout = mitigation, seed, layout
        self.spent_seconds = 0.0
        self._last: dict[str, np.ndarray] = {}
        self._transpiled: dict[str, QuantumCircuit] = {}

    def __deepcopy__(self, memo: Any) -> "IBMDevice":
        # Clones of an estimator share one device, and so one budget.
        return self

    @property
    def is_simulated(self) -> bool:
        return self.name.startswith("fake_")

    @cached_property
    def _service(self) -> Any:
        if not (os.environ.get("QISKIT_IBM_TOKEN") or runtime.QiskitRuntimeService.saved_accounts()):
            raise QfraudError(f"{self.name} is a real device. Set QISKIT_IBM_TOKEN and QISKIT_IBM_INSTANCE.")
        saved = runtime.QiskitRuntimeService.saved_accounts().values()
        instance = os.environ.get("QISKIT_IBM_INSTANCE")
        if not instance and (os.environ.get("QISKIT_IBM_TOKEN") or not all(a.get("instance") for a in saved)):
            raise QfraudError("Set QISKIT_IBM_INSTANCE. Without it, IBM may choose a paid plan.")
        token = os.environ.get("QISKIT_IBM_TOKEN")
        return runtime.QiskitRuntimeService(channel="ibm_quantum_platform", token=token, instance=instance)

    @cached_property
    def backend(self) -> Any:
        if not self.is_simulated:
            with _service_errors():
                return self._service.backend(self.name)
        stem = "Fake" + self.name.removeprefix("fake_").title()
        found = getattr(fake_provider, stem + "V2", None) or getattr(fake_provider, stem, None)
        if found is None:
            raise QfraudError(f"qiskit-ibm-runtime has no noise model named {self.name!r}.")
        return found()

    @property
    def qubits(self) -> int:
        return self.backend.num_qubits

    def __getstate__(self) -> dict[str, Any]:
        # A service holds a token and open connections, so a worker makes its own.
        return {name: value for name, value in vars(self).items() if name not in ("_service", "backend")}

    def _seconds(self, circuits: int) -> float:
        jobs = -(-circuits // self._circuits_per_job)
        return jobs * SECONDS_PER_JOB + (circuits + jobs * CALIBRATIONS) * self.shots * SECONDS_PER_EXECUTION

    @property
    def _circuits_per_job(self) -> int:
        return MAX_EXECUTIONS // self.shots - CALIBRATIONS

    def check_budget(self, circuits: int, jobs: int = 1) -> None:
        if not self.is_simulated:
            approve(self.name, self.spent_seconds + jobs * self._seconds(circuits), self.budget_seconds)

    def transpile(self, circuit: QuantumCircuit) -> QuantumCircuit:
        description = describe(circuit)
        if description not in self._transpiled:
            if circuit.num_qubits > self.qubits:
                raise QfraudError(
                    f"The circuit has {circuit.num_qubits} qubits and {self.name} has {self.qubits}. "
                    'Use a larger device, or feature_map="amplitude".'
                )
            manager = generate_preset_pass_manager(
                2, target=working_part(self.backend.target), initial_layout=self.layout, seed_transpiler=0
            )
            self._transpiled[description] = manager.run(circuit.measure_all(inplace=False))
        return self._transpiled[description]

    def distributions(self, circuit: QuantumCircuit, values: np.ndarray) -> np.ndarray:
        """Outcome probabilities, of shape (rows of values, 2**qubits)."""
        size = self._circuits_per_job
        parts = [values[start : start + size] for start in range(0, len(values), size)]
        settings = f"{self.name} {self.shots} {self.layout} {self.seed} {describe(circuit)}"
        records = [JobRecord("ibm", settings, (part.round(9) + 0.0).tobytes()) for part in parts]
        if list(self._last) != [record.key for record in records]:
            measure = self._simulate if self.is_simulated else self._run_on_device
            self._last = dict(zip((record.key for record in records), measure(circuit, parts, records)))
        return np.vstack(
            [
                mitigate(shares[:-CALIBRATIONS], *shares[-CALIBRATIONS:]) if self.mitigation else shares[:-CALIBRATIONS]
                for shares in self._last.values()
            ]
        )

    def _submit(self, circuit: QuantumCircuit, values: np.ndarray, options: dict[str, Any]) -> Any:
        physical = self.transpile(circuit)
        # The transpiler may drop parameters, so bind by name.
        places = {parameter.name: place for place, parameter in enumerate(circuit.parameters)}
        bound = values[:, [places[parameter.name] for parameter in physical.parameters]]
        pubs = [(physical, bound), *((calibration(physical, ones),) for ones in (False, True))]
        return runtime.Sampler(mode=self.backend, options=options).run(pubs, shots=self.shots)

    def _simulate(self, circuit: QuantumCircuit, parts: list[np.ndarray], records: list[JobRecord]) -> list[Any]:
        seeds = [{"simulator": {"seed_simulator": int(record.key[-7:], 16)}} for record in records]
        return [self._shares(self._submit(circuit, part, seed).result()) for part, seed in zip(parts, seeds)]

    def _run_on_device(self, circuit: QuantumCircuit, parts: list[np.ndarray], records: list[JobRecord]) -> list[Any]:
        with _service_errors():
            for record in records:
                self._find_unrecorded(record)
            unpaid = [(part, record) for part, record in zip(parts, records) if not record.is_paid]
            seconds = sum(self._seconds(len(part)) for part, _ in unpaid)
            if unpaid:
                approve(self.name, self.spent_seconds + seconds, self.budget_seconds)
                self.transpile(circuit)
                self.spent_seconds += seconds
            for part, record in unpaid:
                record.save("submitting", backend=self.name, shots=self.shots)
                job = self._submit(circuit, part, {"environment": {"job_tags": [record.key]}})
                record.save("submitted", job_id=job.job_id())
            return [self._collect(record) for record in records]

    def _find_unrecorded(self, record: JobRecord) -> None:
        """A run killed between submitting a job and saving its id left the job's tag."""
        if record.status == "submitting":
            for job in self._service.jobs(job_tags=[record.key]):
                if job.job_id() not in record.fields.get("failed_ids", []):
                    record.save("submitted", job_id=job.job_id())

    def _collect(self, record: JobRecord) -> np.ndarray:
        if record.status != "done":
            try:
                result = self._service.job(record.fields["job_id"]).result()
            except JOB_FAILURES as error:
                raise record.failure(_without_token(error)) from None
            if result is None:
                raise record.failure("it returned no result")
            record.save("done", counts=(self._shares(result) * self.shots).round().astype(int).tolist())
        return np.array(record.fields["counts"]) / self.shots

    def _shares(self, result: Any) -> np.ndarray:
        shares = []
        for pub in result:
            bits = pub.join_data().to_bool_array(order="little")
            outcomes = bits.reshape(-1, *bits.shape[-2:]) @ 2 ** np.arange(bits.shape[-1])
            shares.append(frequencies(outcomes, bits.shape[-1]))
        return np.vstack(shares)


def _without_token(error: Exception) -> str:
    return str(error).replace(os.environ.get("QISKIT_IBM_TOKEN") or "\0", "[token]")


@contextmanager
def _service_errors() -> Iterator[None]:
    try:
        yield
    except (exceptions.IBMError, QiskitBackendNotFoundError) as error:
        raise QfraudError(f"IBM Quantum: {_without_token(error)}") from None
