"""A reading is one way to settle all that a paper leaves open."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product


@dataclass(frozen=True)
class Alternative:
    """One departure from a claim's first reading."""

    name: str
    # What a verdict is said to depend on.
    topic: str
    meaning: str


Reading = tuple[Alternative, ...]
FIRST_READING: Reading = ()


def crossed(*groups: Sequence[Alternative]) -> list[Reading]:
    """Every reading with at most one alternative of each group, from the first reading on."""
    picks = product(*([None, *group] for group in groups))
    return [tuple(alternative for alternative in pick if alternative is not None) for pick in picks]


def label(reading: Reading) -> str:
    return ", ".join(alternative.name for alternative in reading) or "first reading"
