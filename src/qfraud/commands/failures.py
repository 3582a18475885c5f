"""Ending the command with one line, unless the cause is a bug."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from qfraud.core.errors import plain_failure


@contextmanager
def one_line_failures() -> Iterator[None]:
    """Libraries report Ctrl-C as errors of many kinds, so it is the signal that tells."""
    received: list[int] = []

    def interrupt(number: int, frame: Any) -> None:
        received.append(number)
        # A second Ctrl-C must not stop the clearing up.
        signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, interrupt)
    try:
        yield
    except BaseException as error:
        if received:
            print("Interrupted.", file=sys.stderr, flush=True)
            sys.exit(128 + received[0])
        if (line := plain_failure(error)) is None:
            raise
        sys.exit(f"Error: {line}")
