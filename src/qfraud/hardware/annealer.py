"""D-Wave's annealers and hybrid solver as one dimod sampler, with a budget and job records."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import uuid4

import dimod

from qfraud.annealing.solve import require_fit
from qfraud.core.errors import QfraudError, check_choice, check_number, needs_extra
from qfraud.hardware.annealer_labels import keeps_labels, problem_labelled
from qfraud.hardware.budget import Spending, approve
from qfraud.hardware.faults import NETWORK_FAULTS, RUN_AGAIN, without_tokens
from qfraud.hardware.records import JobRecord

with needs_extra("dwave"):
    from dwave.cloud import exceptions
    from dwave.cloud.api.exceptions import RequestError, ResourceNotFoundError
    from dwave.cloud.config import load_config
    from dwave.embedding import embed_bqm, unembed_sampleset
    from dwave.system import DWaveCliqueSampler, LeapHybridSampler

JOB_FAILURES = (exceptions.SolverFailureError, exceptions.SolverOfflineError, exceptions.CanceledFutureError)
# These say that the service took no problem, so nothing was paid.
REFUSALS = (
    *JOB_FAILURES,
    exceptions.ProblemUploadError,
    exceptions.InvalidProblemError,
    exceptions.SolverAuthenticationError,
    ResourceNotFoundError,
)
GONE_STATUSES = (404, 410)


@dataclass(frozen=True)
class Submission:
    """A problem as the solver takes it. On a chip, `chains` holds each variable's qubits."""

    problem: Any
    options: dict[str, int]
    seconds: float
    chains: list[list[int]] | None = None


class Annealer(dimod.Sampler):
    """A `sampler` for `QuboSVC` and `QBoostClassifier`, reached with DWAVE_API_TOKEN or Ocean's own settings.

    Parameters
    ----------
    solver : "qpu" for a quantum annealer, or "hybrid" for Leap's hybrid solver, which takes larger problems.
    budget_seconds : the most estimated solver time that this object and all of its copies may submit together.
    """

    parameters: dict[str, list[str]] = {"num_reads": [], "seed": []}
    properties: dict[str, Any] = {}

    def __init__(self, solver: str = "qpu", budget_seconds: float = 60) -> None:
        check_choice("solver", solver, ("qpu", "hybrid"))
        check_number("budget_seconds", budget_seconds)
        self.solver, self.budget_seconds = solver, budget_seconds
        self._spending = Spending(f"D-Wave's {solver} solver")

    def __deepcopy__(self, memo: Any) -> "Annealer":
        # Clones of an estimator share one connection.
        return self

    def __getstate__(self) -> dict[str, Any]:
        # Ocean's sampler holds the token, threads and open connections.
        return {name: value for name, value in vars(self).items() if name != "_sampler"}

    def __repr__(self) -> str:
        return f"Annealer({self.solver!r}, budget_seconds={self.budget_seconds})"

    @property
    def spent_seconds(self) -> float:
        return self._spending.total

    def approve(self, seconds: float) -> None:
        """Refuse this much more work if it would pass the budget."""
        if seconds:
            approve(self._spending.device, self.spent_seconds + seconds, self.budget_seconds)

    def sample(self, bqm: Any, num_reads: int = 100, seed: int | None = None) -> Any:
        """The device takes no seed. It only tells repeated runs apart in the records."""
        record, numbered = self._record(bqm, num_reads, seed), _numbered(bqm)
        with self._plain_errors():
            self._collect_earlier(numbered, record)
            if record.status != "done":
                self._solve(numbered, num_reads, record)
        return dimod.SampleSet.from_samples_bqm((record.fields["samples"], list(bqm.variables)), bqm)

    def unpaid_seconds(self, bqm: Any, num_reads: int = 100, seed: int | None = None) -> dict[str, float]:
        """The time that `sample` would have to pay for, by its record's key. It is empty if there is none."""
        record, numbered = self._record(bqm, num_reads, seed), _numbered(bqm)
        with self._plain_errors():
            self._collect_earlier(numbered, record)
            return {} if record.is_paid else {record.key: self._prepare(numbered, num_reads).seconds}

    def _record(self, bqm: Any, reads: int, seed: int | None) -> JobRecord:
        vectors = bqm.to_numpy_vectors(list(bqm.variables), sort_indices=True)
        content = (part.astype(float).round(9).tobytes() for part in (vectors.linear_biases, *vectors.quadratic))
        return JobRecord(self._spending.folder, "dwave", f"{self.solver} {bqm.vartype.name} {reads} {seed}", *content)

    @cached_property
    def _sampler(self) -> Any:
        if not _token():
            raise QfraudError(f"The {self.solver} solver is D-Wave's service. Set DWAVE_API_TOKEN.")
        return DWaveCliqueSampler() if self.solver == "qpu" else LeapHybridSampler()

    @property
    def _service(self) -> Any:
        return self._sampler.child if self.solver == "qpu" else self._sampler

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (*REFUSALS, exceptions.PollingTimeout, *NETWORK_FAULTS) as error:
            self._disconnect()
            raise QfraudError(f"D-Wave: {_describe(error)}. {RUN_AGAIN}") from None

    def _disconnect(self) -> None:
        """The next problem then goes to a solver that is online, as its graph is by then."""
        self.__dict__.pop("_sampler", None)

    def _collect_earlier(self, bqm: Any, record: JobRecord) -> None:
        if record.status == "submitting":
            with self._spending.submission_lock():
                self._refresh(record)
        if record.status != "submitted":
            return
        # Outside the `try`: that no solver is online just now says nothing of this job.
        client = self._service.client
        try:
            self._save_answer(client.retrieve_answer(record.fields["job_id"]).sampleset, bqm, record)
        except (RequestError, *JOB_FAILURES) as error:
            if _is_gone(error):
                record.note_gone(_describe(error))
                self._disconnect()
            elif isinstance(error, JOB_FAILURES):
                raise record.failure(_describe(error)) from None
            else:
                raise

    def _refresh(self, record: JobRecord) -> None:
        """A run that was cut off between submitting a problem and saving its id left the problem's label."""
        record.reload()
        if record.status == "submitting" and keeps_labels(self._service.client):
            if job_id := problem_labelled(self._service.client, record.fields["label"]):
                record.save("submitted", job_id=job_id)
            else:
                self._spending.refund(record.fields["label"])

    def _solve(self, bqm: Any, reads: int, record: JobRecord) -> None:
        submission = self._prepare(bqm, reads)
        with self._spending.submission_lock():
            self._refresh(record)
            answer = None if record.is_paid else self._submit(submission, record)
        if record.status == "done":
            return
        try:
            if answer is None:
                answer = self._service.client.retrieve_answer(record.fields["job_id"]).sampleset
            self._save_answer(answer, bqm, record)
        except JOB_FAILURES as error:
            self._disconnect()
            raise record.failure(_describe(error)) from None

    def _prepare(self, bqm: Any, reads: int) -> Submission:
        if self.solver == "hybrid":
            # The solver is given this limit by default, and stops at it.
            return Submission(bqm, options={}, seconds=float(self._sampler.min_time_limit(bqm)))
        # Embeds here, as a resumed run gets back physical qubits and needs the chains to read them.
        # Ocean keeps its cliques in files, and fails when two threads read them at once.
        with self._spending.submission_lock():
            require_fit(bqm.num_variables, self._sampler.largest_clique_size)
            embedding = self._sampler.clique(range(bqm.num_variables))
        physical = embed_bqm(bqm.change_vartype("SPIN", inplace=False), embedding, self._sampler.target_graph)
        microseconds = self._service.solver.estimate_qpu_access_time(physical.num_variables, num_reads=reads)
        chains = [[int(qubit) for qubit in embedding[variable]] for variable in range(bqm.num_variables)]
        return Submission(physical, options={"num_reads": reads}, seconds=microseconds / 1e6, chains=chains)

    def _submit(self, submission: Submission, record: JobRecord) -> Any:
        label = f"qfraud-{uuid4().hex}"
        self._spending.charge({label: submission.seconds}, self.budget_seconds)
        record.save("submitting", solver=self.solver, chains=submission.chains, label=label)
        labelling = {"label": label} if keeps_labels(self._service.client) else {}
        try:
            answer = self._service.sample(submission.problem, **submission.options, **labelling)
            # A submission that failed has no id, and reading `info` raises its error.
            job_id = answer.wait_id() or answer.info.get("problem_id")
        except REFUSALS:
            self._spending.refund(label)
            raise
        record.save("submitted", job_id=job_id)
        return answer

    def _save_answer(self, answer: Any, bqm: Any, record: JobRecord) -> None:
        answer.resolve()
        if chains := record.fields["chains"]:
            answer = unembed_sampleset(answer, dict(enumerate(chains)), bqm.change_vartype("SPIN", inplace=False))
        answer = answer.change_vartype(bqm.vartype)
        order = [answer.variables.index(variable) for variable in range(bqm.num_variables)]
        record.save("done", samples=answer.record.sample[:, order].tolist())


def _numbered(bqm: Any) -> Any:
    return bqm.relabel_variables({variable: place for place, variable in enumerate(bqm.variables)}, inplace=False)


def _is_gone(error: Exception) -> bool:
    """Ocean finds no solver for an answer once that solver is offline or its graph has changed."""
    if isinstance(error, ResourceNotFoundError | exceptions.SolverOfflineError):
        return True
    return isinstance(error, RequestError) and error.error_code in GONE_STATUSES


def _token() -> str | None:
    try:
        return load_config().get("token")
    except exceptions.ConfigFileError:
        # Ocean's own message may quote the line that holds the token.
        raise QfraudError("Ocean's configuration file can't be read. `dwave config ls` shows where it is.") from None


def _describe(error: Exception) -> str:
    return without_tokens(error, [os.environ.get("DWAVE_API_TOKEN"), _token()])
