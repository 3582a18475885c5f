"""What a result is made of. Stages store a result under its design's name, and reports look it up by that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

TitleOf = Callable[[str], str]


@dataclass(frozen=True)
class Single:
    model: str
    # None is the one in params.yaml.
    feature_map: str | None = None

    @property
    def members(self) -> tuple[str, ...]:
        return (self.model,)

    @property
    def name(self) -> str:
        return self.model if self.feature_map is None else f"{self.model}_{self.feature_map}"

    def title(self, title_of: TitleOf) -> str:
        return title_of(self.name)


@dataclass(frozen=True)
class Bag:
    model: str
    voting: str

    @property
    def members(self) -> tuple[str, ...]:
        return (self.model,)

    @property
    def name(self) -> str:
        return f"{self.model} bag, {self.voting}"

    def title(self, title_of: TitleOf) -> str:
        return f"{title_of(self.model)} bag, {self.voting}"


@dataclass(frozen=True)
class Stack:
    bases: tuple[str, ...]
    meta: str
    # A three-level stack has models below its bases.
    below: tuple[str, ...] = ()

    @property
    def members(self) -> tuple[str, ...]:
        return (*self.below, *self.bases, self.meta)

    @property
    def name(self) -> str:
        return " > ".join(" + ".join(level) for level in self._levels())

    def title(self, title_of: TitleOf) -> str:
        return " → ".join(" + ".join(map(title_of, level)) for level in self._levels())

    def _levels(self) -> list[Sequence[str]]:
        return [level for level in (self.below, self.bases, [self.meta]) if level]


Design = Single | Bag | Stack
