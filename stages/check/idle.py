"""Parameters that act only together with another one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from qfraud.core.errors import QfraudError
from stages.runner.params import param


@dataclass(frozen=True)
class Conditional:
    """While `key` doesn't act, it must keep the `resting` value that params.yaml comes with."""

    key: str
    resting: Any
    acts: bool
    needs: str


def refuse_idle(rules: Iterable[Conditional]) -> None:
    for rule in rules:
        if not rule.acts and param(rule.key) != rule.resting:
            raise QfraudError(
                f"{rule.key} does nothing without {rule.needs}. Set that too, or put {rule.key} back to {rule.resting}."
            )


def paid_seeds_of(annealer: str) -> Conditional:
    is_paid = param(f"{annealer}.solver") != "simulated"
    return Conditional(f"{annealer}.paid_seeds", 1, acts=is_paid, needs=f"a paid {annealer}.solver")
