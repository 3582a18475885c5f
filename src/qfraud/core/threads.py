"""Blocks of NumPy work on several cores. It costs microseconds to start, where `parallel` takes milliseconds."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

from qfraud.core.progress import progress

# Fewer blocks than this are over before the threads pay.
FEWEST_BLOCKS = 4


@cache
def _matrix_libraries() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def map_in_threads(function: Callable[[Any], Any], blocks: Sequence[Any], most: int, description: str) -> Iterator[Any]:
    """It takes over the threads that matrix products may use, so inside a parallel task it starts none."""
    if len(blocks) < FEWEST_BLOCKS:
        yield from map(function, blocks)
        return
    threads = min(most, min((library["num_threads"] for library in _matrix_libraries().info()), default=1))
    if threads == 1:
        yield from progress(map(function, blocks), description, len(blocks))
        return
    with _matrix_libraries().limit(limits=1), ThreadPoolExecutor(threads) as pool:
        try:
            yield from progress(pool.map(function, blocks), description, len(blocks))
        finally:
            # After Ctrl-C or an error, the blocks that have not begun are dropped.
            pool.shutdown(cancel_futures=True)
