"""How measurements become verdicts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

from qfraud.evaluation.intervals import Estimate
from stages.runner.study import Study

HOLDS = "holds"
FAILS = "does not hold"
INCONCLUSIVE = "inconclusive"
NOT_TESTABLE = "not testable with this data"
# F-scores this close count as the same.
MARGIN = 0.02


@dataclass(frozen=True)
class Finding:
    """A measurement, and the open range in which the claim says it lies."""

    label: str
    estimate: Estimate
    above: float = -inf
    below: float = inf
    digits: int = 3

    @property
    def verdict(self) -> str:
        low, high = self.estimate.interval
        if self.above < low and high < self.below:
            return HOLDS
        return FAILS if high <= self.above or low >= self.below else INCONCLUSIVE

    @property
    def requirement(self) -> str:
        if self.above > -inf and self.below < inf:
            return f"{self.above:g} to {self.below:g}"
        return f"above {self.above:g}" if self.above > -inf else f"below {self.below:g}"


def combined(findings: Sequence[Finding]) -> str:
    """A claim holds if all its parts do, and fails if any one does."""
    verdicts = {finding.verdict for finding in findings}
    if FAILS in verdicts:
        return FAILS
    return HOLDS if verdicts == {HOLDS} else INCONCLUSIVE


@dataclass(frozen=True)
class Claim:
    key: str
    study: str
    text: str
    # The paper's numbers, or where it makes the claim.
    paper: str
    measure: Callable[[Study], list[Finding]]
    needs_published: bool = True
    # Verdicts on speed are about our implementation, and may change from run to run.
    is_timed: bool = False

    def judge(self, study: Study) -> "Judgement":
        is_comparable = study.is_published or not self.needs_published
        return Judgement(self, self.measure(study), study.source, is_comparable)


@dataclass(frozen=True)
class Judgement:
    claim: Claim
    findings: list[Finding]
    source: str
    # Whether the findings can stand beside the paper's numbers.
    is_comparable: bool

    @property
    def verdict(self) -> str:
        return combined(self.findings) if self.findings and self.is_comparable else NOT_TESTABLE


@dataclass(frozen=True)
class Paper:
    heading: str
    note: str
    claims: Sequence[Claim]
