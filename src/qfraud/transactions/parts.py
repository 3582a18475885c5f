"""Where the queries run. On one machine the only part is the database itself; `cluster` has the other kind."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from qfraud.tables.database import Connection

Result = TypeVar("Result")


class Parts:
    """A step is a function of a part's database. It runs on every part, and returns no more than a few facts.

    In a part, `part_number()` is its own, and `is_ours(key)` says which accounts' features it makes. `desk` is the
    database of the caller, which opens the files.
    """

    count = 1

    def __init__(self, desk: Connection, bar: Any) -> None:
        self.desk, self._bar = desk, bar
        define_part(desk, 0, 1)

    def ask(self, step: Callable[..., Result], *arguments: Any) -> list[Result]:
        """For a step that changes nothing."""
        return self.change(step, *arguments)

    def fetch(self, query: str) -> list[Any]:
        """The rows that a query gives in all the parts."""
        return [row for rows in self.ask(_rows_of, query) for row in rows]

    def sums(self, query: str) -> list[int]:
        """Each column of a query of counts, added up over the parts."""
        return [sum(column) for column in zip(*self.fetch(query))]

    def change(self, step: Callable[..., Result], *arguments: Any) -> list[Result]:
        return self.deal(step, [arguments] * self.count)

    def deal(self, step: Callable[..., Result], shares: Sequence[tuple[Any, ...]]) -> list[Result]:
        """Like `change`, with other arguments for each part."""
        (arguments,) = shares
        result = step(self.desk, *arguments)
        self._bar.update()
        return [result]

    def regroup(self, **keys: str | list[str]) -> None:
        """Bring together the rows of each table that have the same key. With a list, a row goes to each one's part."""


def _rows_of(database: Connection, query: str) -> list[Any]:
    return database.execute(query).fetchall()


def define_part(database: Connection, number: int, count: int) -> None:
    database.execute(f"""
        CREATE MACRO part_number() AS {number};
        CREATE MACRO is_ours(own) AS {count} = 1 OR own % {count} = {number}""")
