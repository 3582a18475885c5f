"""How measurements become verdicts."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from qfraud.evaluation.intervals import Estimate, exactly

HOLDS = "holds"
FAILS = "does not hold"
DEPENDS = "depends on the reading"
INCONCLUSIVE = "inconclusive"
CONSISTENT = "consistent"
NOT_TESTABLE = "not testable with this data"


@dataclass(frozen=True)
class Finding:
    """A measurement, and the side of a bound on which the claim puts it."""

    label: str
    estimate: Estimate
    side: Literal["above", "below"]
    bound: float = 0
    # For a claim to be the best: falling short by less than this is a near tie, which refutes nothing.
    tie: float = 0

    @property
    def effect(self) -> Estimate:
        """How far the measurement lies on the claim's side."""
        bound = exactly(self.bound)
        return self.estimate - bound if self.side == "above" else bound - self.estimate

    @property
    def verdict(self) -> str:
        low, high = self.effect.interval
        if low > 0:
            return HOLDS
        return FAILS if high <= -self.tie else INCONCLUSIVE

    @property
    def requirement(self) -> str:
        return f"{self.side} {self.bound:g}" + (f"; tie {self.tie:g}" if self.tie else "")


def across_parts(verdicts: Collection[str]) -> str:
    """Under one reading, a claim holds if all its parts do, and fails if any one does."""
    if FAILS in verdicts:
        return FAILS
    return HOLDS if set(verdicts) == {HOLDS} else INCONCLUSIVE


def across_readings(verdicts: Collection[str]) -> str:
    """A verdict stands only if every reading gives it."""
    return next(iter(verdicts)) if len(set(verdicts)) == 1 else DEPENDS
