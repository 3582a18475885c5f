"""Ray's stacks and bags, as their stages stored them."""

from dataclasses import dataclass
from typing import Any

from qfraud.models.ensembles.bagging import VOTINGS
from stages.ethereum.report.models import QUANTUM, QUANTUM_KINDS, title
from stages.report.stacks import Stack
from stages.runner.study import Study

STACK_FAMILIES = ("stack", "stack_qubo")


@dataclass(frozen=True)
class Ensemble:
    name: str
    family: str
    title: str
    members: list[str]
    metrics: dict[str, Any]

    @property
    def holds_quantum_model(self) -> bool:
        return any(member in QUANTUM for member in self.members)


def stacks(study: Study) -> list[Ensemble]:
    found = []
    for family in STACK_FAMILIES:
        for row in study.rows(family).to_dict("records"):
            stack = Stack.stored_as(row["model"])
            found.append(Ensemble(row["model"], family, stack.title(title), stack.members, row))
    return found


def bags(study: Study) -> list[Ensemble]:
    found = []
    for model in QUANTUM_KINDS:
        family = f"bag_{model}"
        titles = {f"{model} bag, {voting}": f"{title(model)} bag, {voting}" for voting in VOTINGS}
        for row in study.rows(family).to_dict("records"):
            found.append(Ensemble(row["model"], family, titles[row["model"]], [model], row))
    return found
