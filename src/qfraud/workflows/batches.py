"""A stream of batches through a saved model, on all cores."""

import pickle
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

import numpy as np

from qfraud.core.columns import FeatureRows
from qfraud.core.parallel import stream_tasks
from qfraud.storage.saved_model import SavedModel
from qfraud.tables.matrix import Batch

# Threads wait for each other between NumPy's calls. From this many batches on, processes repay their start.
MANY_BATCHES = 4
# Workers don't wait for a slow reader of their results, so they get only this many batches at a time.
BATCHES_PER_ROUND = 64


def with_log_odds(model: SavedModel, batches: Iterator[Batch]) -> Iterator[tuple[Batch, np.ndarray]]:
    """Each batch in turn, with its rows' log-odds."""
    pickled_model = pickle.dumps(model)
    while first := list(islice(batches, MANY_BATCHES)):
        one_round = islice(chain(first, batches), BATCHES_PER_ROUND)
        yield from _scored(pickled_model, one_round, threads=len(first) < MANY_BATCHES)


def _scored(pickled_model: bytes, batches: Iterator[Batch], threads: bool) -> Iterator[tuple[Batch, np.ndarray]]:
    """Only the numbers go to the workers, as text is slow to send."""
    under_way: deque[Batch] = deque()

    def tasks() -> Iterator[tuple[bytes, np.ndarray]]:
        for batch in batches:
            under_way.append(batch)
            yield pickled_model, batch.numbers

    for odds in stream_tasks(_log_odds, tasks(), threads=threads):
        yield under_way.popleft(), odds


def _log_odds(pickled_model: bytes, X: np.ndarray) -> np.ndarray:
    model = _unpickled(pickled_model)
    return model.log_odds(FeatureRows(X, model.detector.features))


@lru_cache(maxsize=1)
def _unpickled(pickled_model: bytes) -> SavedModel:
    """A worker keeps its copy from one batch to the next, with the trees and circuits that it has prepared."""
    return pickle.loads(pickled_model)
