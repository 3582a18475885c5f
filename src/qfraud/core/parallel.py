"""Independent tasks on all cores, or on a Dask cluster."""

import os
import signal
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from itertools import islice
from typing import Any

import joblib
from threadpoolctl import threadpool_limits

from qfraud.core.errors import QfraudError, needs_extra
from qfraud.core.garbage import collect_less_often
from qfraud.core.progress import inside_task, progress

SCHEDULER_VARIABLE = "QFRAUD_SCHEDULER"


def run_tasks(
    function: Callable[..., Any],
    tasks: Iterable[tuple[Any, ...]],
    description: str = "",
    *,
    threads: bool = False,
    here: bool = False,
    scheduler: str | None = None,
) -> list[Any]:
    """`function(*task)` for each task, in order.

    Each task runs on one core, so results don't depend on the number of workers. `threads` spares the start of local
    processes, for work that is short or releases the GIL. `here` runs them in turn, as tasks that share a budget need.
    """
    tasks = list(tasks)
    if here:
        return [_run(function, task, limit=True) for task in progress(tasks, description)]
    results = _results(function, tasks, threads or len(tasks) < 2, scheduler, mmap_mode="c")
    return list(progress(results, description, len(tasks)))


def stream_tasks(
    function: Callable[..., Any], tasks: Iterable[tuple[Any, ...]], *, threads: bool = False
) -> Iterator[Any]:
    """Like `run_tasks`, holding only a few tasks at a time."""
    # joblib would keep each large array in shared memory until the last task ends.
    return _results(function, tasks, threads, scheduler=None, max_nbytes=None)


def _results(
    function: Callable[..., Any], tasks: Iterable[tuple[Any, ...]], threads: bool, scheduler: str | None, **sharing: Any
) -> Iterator[Any]:
    if inside_task.get():
        yield from (function(*task) for task in tasks)
        return
    address = scheduler or os.environ.get(SCHEDULER_VARIABLE)
    if address:
        yield from _stream_on_cluster(address, function, iter(tasks))
        return
    # Thread limits are global to a process, so threads share one that is set here.
    with threadpool_limits(1) if threads else nullcontext():
        backend = "threading" if threads else "loky"
        parallel = joblib.Parallel(
            -1, backend=backend, return_as="generator", initializer=collect_less_often, **sharing
        )
        with nullcontext() if threads else _deaf_to_ctrl_c():
            results = parallel(joblib.delayed(_run)(function, task, not threads) for task in tasks)
        # Where the caller stops early, for Ctrl-C or an error, joblib would add advice on tuning to its last words.
        warnings.filterwarnings("ignore", ".*You could benefit from adjusting the input task", module="joblib")
        yield from results


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers that start meanwhile inherit this. Each would print a traceback, and joblib ends them anyway."""
    if threading.current_thread() is not threading.main_thread() or joblib.cpu_count() == 1:
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _stream_on_cluster(address: str, function: Callable[..., Any], tasks: Iterator[tuple[Any, ...]]) -> Iterator[Any]:
    client = _client(address)
    # joblib's Dask backend returns whole lists only, so a long stream goes in rounds.
    while batch := list(islice(tasks, 16 * max(1, sum(client.nthreads().values())))):
        with joblib.parallel_config("dask", client=client):
            results = joblib.Parallel(-1)(joblib.delayed(_Sealed(function, task))() for task in batch)
        yield from results


class _Sealed:
    """A task with its arguments. joblib would scatter bare arrays, and those die with their worker."""

    def __init__(self, function: Callable[..., Any], task: tuple[Any, ...]) -> None:
        self.function, self.task = function, task

    def __call__(self) -> Any:
        return _run(self.function, self.task, limit=True)


@cache
def _client(address: str) -> Any:
    with needs_extra("dask"):
        from distributed import Client
    try:
        return Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise QfraudError(f"No Dask scheduler answers at {address}.") from error


@contextmanager
def _as_task() -> Iterator[None]:
    token = inside_task.set(True)
    try:
        yield
    finally:
        inside_task.reset(token)


def _run(function: Callable[..., Any], task: tuple[Any, ...], limit: bool) -> Any:
    with _as_task(), threadpool_limits(1) if limit else nullcontext():
        return function(*task)
