"""Working on many rows within memory."""

from collections.abc import Callable
from functools import cache

import numpy as np
import psutil

from qfraud.core.errors import QfraudError

# Blocks of this many numbers stay in the processor's cache.
BLOCK_CELLS = 2**16


def require_memory(size: float, what: str, remedy: str) -> None:
    available = psutil.virtual_memory().available
    if size > available:
        raise QfraudError(
            f"{what} would need {size / 1e9:.3g} GB of memory and {available / 1e9:.3g} GB is free. {remedy}"
        )


def blocks(rows: int, width: int, least: int = 1) -> list[slice]:
    """Slices that cover `rows` rows, where each row needs `width` numbers of workspace."""
    step = max(least, BLOCK_CELLS // max(width, 1))
    return [slice(start, start + step) for start in range(0, rows, step)]


def distinct_rows(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows, and each original row's position among them."""
    X = np.ascontiguousarray(X)
    as_bytes = X.view(np.dtype((np.void, X.itemsize * X.shape[1]))).ravel()
    _, first, position = np.unique(as_bytes, return_index=True, return_inverse=True)
    return X[first], position


def first_copies(position: np.ndarray) -> np.ndarray:
    """From the positions that `distinct_rows` gives, the row where each distinct one first stands."""
    return np.unique(position, return_index=True)[1]


def map_rows(function: Callable[[np.ndarray], np.ndarray], X: np.ndarray, width: int, least: int = 1) -> np.ndarray:
    """Apply a row-wise function in blocks, once for each distinct row."""
    keep_freed_memory()
    rows, position = distinct_rows(X)
    return np.concatenate([function(rows[block]) for block in blocks(len(rows), width, least)])[position]


@cache
def keep_freed_memory() -> None:
    """Linux's malloc hands freed arrays back to the system, and fetching them again takes as long as the arithmetic.

    It keeps twice the largest block that it has seen freed, up to 32 MB (M_MMAP_THRESHOLD in `man mallopt`).
    """
    np.empty(31 * 2**20, np.uint8)
