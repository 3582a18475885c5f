"""A claim under each of its readings."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from stages.report.claims import Claim, Kind, Paper
from stages.report.readings import Reading
from stages.report.rules import CONSISTENT, HOLDS, NOT_TESTABLE, Finding, across_parts, across_readings
from stages.runner.study import Study


@dataclass(frozen=True)
class Outcome:
    reading: Reading
    findings: list[Finding]

    @cached_property
    def verdict(self) -> str:
        return across_parts([finding.verdict for finding in self.findings])

    @cached_property
    def weakest(self) -> Finding:
        """The part that decides the verdict."""
        deciding = [finding for finding in self.findings if finding.verdict == self.verdict]
        return min(deciding, key=lambda finding: finding.effect.value)


@dataclass(frozen=True)
class Judgement:
    claim: Claim
    # The first reading comes first.
    outcomes: list[Outcome]
    source: str
    # Whether the data is the paper's, or the claim needs none.
    is_comparable: bool

    @property
    def is_tested(self) -> bool:
        return self.is_comparable and bool(self.outcomes)

    @property
    def verdict(self) -> str:
        if not self.is_tested:
            return NOT_TESTABLE
        verdict = across_readings([outcome.verdict for outcome in self.outcomes])
        return CONSISTENT if verdict == HOLDS and self.claim.is_fitted else verdict

    @property
    def tally(self) -> Counter[str]:
        return Counter(outcome.verdict for outcome in self.outcomes)

    @property
    def depends_on(self) -> list[str]:
        """The topics that alone change the verdict between two readings, the most frequent first."""
        changes: Counter[str] = Counter()
        for one, other in combinations(self.outcomes, 2):
            topics = {alternative.topic for alternative in set(one.reading) ^ set(other.reading)}
            if len(topics) == 1 and one.verdict != other.verdict:
                changes.update(topics)
        return [topic for topic, _ in changes.most_common()] if self.is_tested else []


def judge(claim: Claim, study: Study) -> Judgement:
    outcomes = [Outcome(reading, claim.measure(study, reading)) for reading in claim.readings]
    measured = [outcome for outcome in outcomes if outcome.findings]
    return Judgement(claim, measured, study.source, study.is_published or not claim.needs_published)


@dataclass(frozen=True)
class JudgedPaper:
    paper: Paper
    judgements: list[Judgement]

    def of_kind(self, kind: Kind) -> list[Judgement]:
        return [judged for judged in self.judgements if judged.claim.kind == kind]

    @property
    def counted(self) -> list[Judgement]:
        return self.of_kind(Kind.AUTHORS)
