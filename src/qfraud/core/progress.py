"""Progress bars."""

import threading
from collections.abc import Iterable
from contextvars import ContextVar
from typing import Any

from tqdm import tqdm

# Whether this is one of many parallel tasks, which share their caller's bar.
inside_task = ContextVar("inside_task", default=False)
# tqdm's own lock is a semaphore, which an interrupted worker would leak.
tqdm.set_lock(threading.RLock())


def progress(items: Iterable[Any] | None, description: str, total: int | None = None, **options: Any) -> Any:
    """A progress bar that appears once the work has taken two seconds."""
    hidden = inside_task.get() or not description
    return tqdm(items, description, total, delay=2, mininterval=1, leave=False, disable=hidden, **options)
