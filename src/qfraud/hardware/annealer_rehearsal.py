"""Finding what a piece of work would cost on D-Wave, by doing it without paying."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import dimod

if TYPE_CHECKING:
    # Ocean's cloud client is slow to import, and simulated runs never need it.
    from qfraud.hardware.annealer import Annealer

Result = TypeVar("Result")


def run_within_budget(work: Callable[[Any], Result], annealer: "Annealer") -> Result:
    """`work(annealer)`, refused before its first job if all that it has yet to pay for passes the budget."""
    rehearsal = AnnealerRehearsal(annealer)
    work(rehearsal)
    annealer.approve(sum(rehearsal.unpaid.values()))
    return work(annealer)


class AnnealerRehearsal(dimod.Sampler):
    """Answers paid problems from their records, and only prices the others."""

    parameters: dict[str, list[str]] = {"num_reads": [], "seed": []}
    properties: dict[str, Any] = {}

    def __init__(self, annealer: "Annealer") -> None:
        self.annealer = annealer
        self.unpaid: dict[str, float] = {}

    def __deepcopy__(self, memo: Any) -> "AnnealerRehearsal":
        return self

    def sample(self, bqm: Any, **options: Any) -> Any:
        unpaid = self.annealer.unpaid_seconds(bqm, **options)
        if not unpaid:
            return self.annealer.sample(bqm, **options)
        self.unpaid |= unpaid
        # With every bit set no model comes out empty, so the work goes on to its last problem.
        return dimod.SampleSet.from_samples_bqm(dict.fromkeys(bqm.variables, 1), bqm)
