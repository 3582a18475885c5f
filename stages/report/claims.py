"""What a paper claims, and what would bear it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from stages.report.readings import FIRST_READING, Reading
from stages.report.rules import Finding
from stages.runner.study import Study


class Kind(Enum):
    """Only the authors' claims are counted for or against a paper."""

    AUTHORS = auto()
    OUR_CHECK = auto()
    # The authors timed their code and we time ours, so this may change from run to run.
    TIMING = auto()


@dataclass(frozen=True)
class Evidence:
    """Where a claim's numbers come from."""

    study: str
    stages: tuple[str, ...]
    parameters: tuple[str, ...]


@dataclass(frozen=True)
class Claim:
    key: str
    # Short enough for a row of the forest plot.
    text: str
    section: str
    # What the paper says in more words, with its numbers, and how we take it.
    statement: str
    evidence: Evidence
    # No findings means that the results at hand can't test it.
    measure: Callable[[Study, Reading], list[Finding]]
    readings: Sequence[Reading] = (FIRST_READING,)
    kind: Kind = Kind.AUTHORS
    needs_published: bool = True
    # We built the model to match the paper here, so a match replicates nothing.
    is_fitted: bool = False


@dataclass(frozen=True)
class Paper:
    authors: str
    heading: str
    # What holds in each claim's first reading.
    first_reading: str
    claims: Sequence[Claim]
