"""Signs that work is going on: progress bars, and a clock."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from tqdm import tqdm

DELAY_SECONDS = 2
# Whether this is one of many parallel tasks, which share their caller's bar.
inside_task = ContextVar("inside_task", default=False)
# tqdm's own lock is a semaphore, which an interrupted worker would leak.
tqdm.set_lock(threading.RLock())


def progress(items: Iterable[Any] | None, description: str, total: int | None = None, **options: Any) -> Any:
    """A progress bar that appears once the work has taken two seconds."""
    hidden = inside_task.get() or not description
    return tqdm(items, description, total, delay=DELAY_SECONDS, mininterval=1, leave=False, disable=hidden, **options)


@contextmanager
def clock(description: str) -> Iterator[None]:
    """At a terminal, a line that counts the seconds. It goes on during one long call, when the bars stand still."""
    # The cursor goes back, so that a message takes the line's place.
    layout = description + ": {elapsed}\r"
    line = tqdm(bar_format=layout, delay=DELAY_SECONDS, leave=False, disable=not sys.stderr.isatty())
    done = threading.Event()

    def tick() -> None:
        while not done.wait(1):
            line.update()

    ticking = threading.Thread(target=tick, daemon=True)
    ticking.start()
    try:
        yield
    finally:
        done.set()
        ticking.join()
        line.close()
