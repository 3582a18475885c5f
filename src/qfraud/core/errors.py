"""The one error that users see without a traceback, and checks that raise it."""

import errno
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any


class QfraudError(ValueError):
    """Input that qfraud cannot use. The message names the cause."""


class Unclear(QfraudError):
    """Only the user can say. At a terminal, the answer to `question` becomes the argument named `setting`."""

    def __init__(self, message: str, setting: str = "", question: str = "", takes_list: bool = False) -> None:
        super().__init__(message)
        self.setting, self.question, self.takes_list = setting, question, takes_list


def check_choice(name: str, value: Any, choices: Collection[Any]) -> None:
    if value not in list(choices):
        raise QfraudError(f"{name} must be one of {', '.join(map(str, choices))}; got {value!r}.")


def check_count(name: str, value: Any, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise QfraudError(f"{name} must be a whole number of at least {least}; got {value!r}.")


def check_number(name: str, value: Any, above: float = 0, below: float = float("inf")) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not above < float(value) < below:
        ceiling = "" if below == float("inf") else f" and below {below:g}"
        raise QfraudError(f"{name} must be a number above {above:g}{ceiling}; got {value!r}.")


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise QfraudError(
            f'{error.name} is not installed. In a clone of qfraud, run: pip install ".[{extra}]"'
        ) from error


def plain_failure(error: BaseException) -> str | None:
    """The one line to show for a failure that is no bug of ours, or None if it needs its traceback."""
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted."
    if isinstance(error, MemoryError):
        return "The machine ran out of memory."
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "The disk is full."
    if isinstance(error, QfraudError | OSError):
        return " ".join(str(error).splitlines())
    return None
