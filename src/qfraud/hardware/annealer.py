"""D-Wave's annealers and hybrid solver as one dimod sampler, with a budget and job records."""

import os
from functools import cached_property
from typing import Any

import dimod

from qfraud.annealing.solve import require_fit
from qfraud.core.errors import QfraudError, check_choice, check_number, needs_extra
from qfraud.hardware.records import JobRecord, approve

with needs_extra("dwave"):
    from dwave.cloud import exceptions
    from dwave.cloud.api.exceptions import RequestError
    from dwave.cloud.config import load_config
    from dwave.embedding import embed_bqm, unembed_sampleset
    from dwave.system import DWaveCliqueSampler, LeapHybridSampler


class Annealer(dimod.Sampler):
    """A `sampler` for `QuboSVC` and `QBoostClassifier`, reached with DWAVE_API_TOKEN or Ocean's own settings.

    Parameters
    ----------
    solver : "qpu" for a quantum annealer, or "hybrid" for Leap's hybrid solver, which takes larger problems.
    budget_seconds : the most estimated solver time that this object may submit in all.
    """

    parameters: dict[str, list[str]] = {"num_reads": [], "seed": []}
    properties: dict[str, Any] = {}

    def __init__(self, solver: str = "qpu", budget_seconds: float = 60) -> None:
        check_choice("solver", solver, ("qpu", "hybrid"))
        check_number("budget_seconds", budget_seconds)
        self.solver, self.budget_seconds = solver, budget_seconds
        self.spent_seconds = 0.0

    def __deepcopy__(self, memo: Any) -> "Annealer":
        # Clones of an estimator share one annealer, and so one budget.
        return self

    @cached_property
    def _sampler(self) -> Any:
        if not load_config().get("token"):
            raise QfraudError(f"The {self.solver} solver is D-Wave's service. Set DWAVE_API_TOKEN.")
        return DWaveCliqueSampler() if self.solver == "qpu" else LeapHybridSampler()

    def sample(self, bqm: Any, num_reads: int = 100, seed: int | None = None) -> Any:
        """The device takes no seed. It only tells repeated runs apart in the records."""
        variables = list(bqm.variables)
        vectors = bqm.to_numpy_vectors(variables, sort_indices=True)
        content = (part.astype(float).round(9).tobytes() for part in (vectors[0], *vectors[1]))
        record = JobRecord("dwave", f"{self.solver} {bqm.vartype.name} {num_reads} {seed}", *content)
        if record.status != "done":
            try:
                self._solve(
                    bqm.relabel_variables({v: i for i, v in enumerate(variables)}, inplace=False), num_reads, record
                )
            except (exceptions.SolverFailureError, exceptions.CanceledFutureError) as error:
                if not record.is_paid:
                    raise QfraudError(f"D-Wave refused the problem: {_without_token(error)}") from None
                raise record.failure(_without_token(error)) from None
            except RequestError as error:
                raise QfraudError(f"D-Wave: {_without_token(error)}") from None
        return dimod.SampleSet.from_samples_bqm((record.fields["samples"], variables), bqm)

    def _solve(self, bqm: Any, reads: int, record: JobRecord) -> None:
        if record.is_paid:
            service = self._sampler.child if self.solver == "qpu" else self._sampler
            answer = service.client.retrieve_answer(record.fields["job_id"]).sampleset
        else:
            answer, chains = self._submit_to_qpu(bqm, reads) if self.solver == "qpu" else self._submit_to_hybrid(bqm)
            job_id = answer.wait_id() or answer.info.get("problem_id")
            record.save("submitted", job_id=job_id, solver=self.solver, chains=chains)
        answer.resolve()
        if chains := record.fields["chains"]:
            answer = unembed_sampleset(answer, dict(enumerate(chains)), bqm.change_vartype("SPIN", inplace=False))
        answer = answer.change_vartype(bqm.vartype)
        order = [answer.variables.index(variable) for variable in range(bqm.num_variables)]
        record.save("done", samples=answer.record.sample[:, order].tolist())

    def _spend(self, seconds: float) -> None:
        approve(f"D-Wave's {self.solver} solver", self.spent_seconds + seconds, self.budget_seconds)
        self.spent_seconds += seconds

    def _submit_to_hybrid(self, bqm: Any) -> tuple[Any, None]:
        self._spend(self._sampler.min_time_limit(bqm))
        return self._sampler.sample(bqm), None

    def _submit_to_qpu(self, bqm: Any, reads: int) -> tuple[Any, list[list[int]]]:
        """Embeds here, as a resumed run gets back physical qubits and needs the chains to read them."""
        require_fit(bqm.num_variables, self._sampler.largest_clique_size)
        embedding = self._sampler.clique(range(bqm.num_variables))
        physical = embed_bqm(bqm.change_vartype("SPIN", inplace=False), embedding, self._sampler.target_graph)
        chip = self._sampler.child
        self._spend(chip.solver.estimate_qpu_access_time(physical.num_variables, num_reads=reads) / 1e6)
        chains = [[int(qubit) for qubit in embedding[variable]] for variable in range(bqm.num_variables)]
        return chip.sample(physical, num_reads=reads), chains


def _without_token(error: Exception) -> str:
    return str(error).replace(os.environ.get("DWAVE_API_TOKEN") or "\0", "[token]")
