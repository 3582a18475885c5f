"""The stacks in a study's tables."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Stack:
    """The names of a stack's models, from its base level to its meta model."""

    levels: list[list[str]]

    @classmethod
    def stored_as(cls, name: str) -> "Stack":
        """The name, such as "lgbm + qsvm > logistic", is all that a stage stores of a stack's shape."""
        return cls([level.split(" + ") for level in name.split(" > ")])

    @property
    def members(self) -> list[str]:
        return [model for level in self.levels for model in level]

    @property
    def meta_model(self) -> str:
        return self.members[-1]

    def title(self, title_of: Callable[[str], str]) -> str:
        return " → ".join(" + ".join(map(title_of, level)) for level in self.levels)
