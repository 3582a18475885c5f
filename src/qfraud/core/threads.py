"""Blocks of NumPy work on several cores. It costs microseconds to start, where `parallel` takes milliseconds."""

from collections.abc import Callable, Sequence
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


def map_in_threads(function: Callable[[Any], Any], blocks: Sequence[Any], most: int, description: str) -> list[Any]:
    """It takes over the threads that matrix products may use, so inside a parallel task it starts none."""
    if len(blocks) < FEWEST_BLOCKS:
        return list(map(function, blocks))
    threads = min(most, min((library["num_threads"] for library in _matrix_libraries().info()), default=1))
    if threads == 1:
        return list(progress(map(function, blocks), description, len(blocks)))
    with _matrix_libraries().limit(limits=1), ThreadPoolExecutor(threads) as pool:
        return list(progress(pool.map(function, blocks), description, len(blocks)))
