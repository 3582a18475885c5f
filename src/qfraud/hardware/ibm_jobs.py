"""Paying for each request to a real IBM device once, and collecting its answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import numpy as np
from qiskit.circuit import QuantumCircuit

from qfraud.core.errors import needs_extra
from qfraud.hardware.budget import Spending
from qfraud.hardware.ibm_account import IBMAccount
from qfraud.hardware.records import JobRecord
from qfraud.quantum.devices.readout import outcome_shares

with needs_extra("ibm"):
    from qiskit_ibm_runtime import exceptions
    from qiskit_ibm_runtime.api.exceptions import RequestsApiError

JOB_FAILURES = (exceptions.RuntimeJobFailureError, exceptions.RuntimeInvalidStateError)
GONE_STATUSES = (404, 410)


@dataclass(frozen=True)
class Request:
    """The work of one job: a circuit at each row of `values`."""

    circuit: QuantumCircuit
    values: np.ndarray
    shots: int
    record: JobRecord

    @property
    def overruns(self) -> int:
        """How often the service has stopped this work at its time limit."""
        return self.record.fields.get("overruns", 0)


class IBMJobs:
    """The jobs of one real device and its copies."""

    def __init__(self, account: IBMAccount) -> None:
        self.account = account
        self.spending = Spending(account.device)

    def collect_earlier(self, requests: Sequence[Request]) -> list[Request]:
        """Wait for the jobs that earlier runs paid for, and return the requests that still need one."""
        for request in requests:
            record = request.record
            if record.status == "submitting":
                with self.spending.submission_lock():
                    self._refresh(record)
            try:
                self.collect(request)
            except exceptions.RuntimeJobNotFound as error:
                record.note_gone(self.account.describe(error))
            except RequestsApiError as error:
                if error.status_code not in GONE_STATUSES:
                    raise
                record.note_gone(self.account.describe(error))
        return [request for request in requests if not request.record.is_paid]

    def submit(
        self,
        requests: Sequence[Request],
        budget: float,
        estimate: Callable[[Request], int],
        send: Callable[[Request, dict[str, Any]], Any],
    ) -> None:
        """Each job is charged its estimate, and the service stops it there."""
        seconds = {request.record.key: estimate(request) for request in requests}
        with self.spending.submission_lock():
            for request in requests:
                self._refresh(request.record)
            unpaid = {request.record.key: request for request in requests if not request.record.is_paid}
            if not unpaid:
                return
            charges = {key: _charge_name(request.record) for key, request in unpaid.items()}
            self.spending.charge({name: seconds[key] for key, name in charges.items()}, budget)
            for key, request in unpaid.items():
                request.record.save("submitting", backend=self.account.device, shots=request.shots, charge=charges[key])
            for key, request in unpaid.items():
                job = send(request, {"max_execution_time": seconds[key], "environment": {"job_tags": [key]}})
                request.record.save("submitted", job_id=job.job_id())

    def collect(self, request: Request) -> None:
        record = request.record
        record.reload()
        if record.status != "submitted":
            return
        try:
            result = self.account.service.job(record.fields["job_id"]).result()
        except exceptions.RuntimeJobMaxTimeoutError:
            reason = "it ran past its estimated time, which is now doubled"
            raise record.failure(reason, overruns=request.overruns + 1) from None
        except JOB_FAILURES as error:
            raise record.failure(self.account.describe(error)) from None
        if result is None:
            raise record.failure("it returned no result")
        record.save("done", counts=(outcome_shares(result) * request.shots).round().astype(int).tolist())

    def _refresh(self, record: JobRecord) -> None:
        """A run that was cut off between submitting a job and saving its id left the job's tag."""
        record.reload()
        if record.status == "submitting":
            for job in self.account.service.jobs(job_tags=[record.key]):
                if job.job_id() not in record.fields.get("failed_ids", []):
                    record.save("submitted", job_id=job.job_id())
                    return


def _charge_name(record: JobRecord) -> str:
    """A submission that never reached the service keeps its charge for the next attempt."""
    if record.status == "submitting" and "charge" in record.fields:
        return record.fields["charge"]
    return uuid4().hex
