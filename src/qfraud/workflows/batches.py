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


def with_log_odds(model: SavedModel, batches: Iterator[Batch]) -> Iterator[tuple[Batch, np.ndarray]]:
    """Each batch in turn, with its rows' log-odds. Only the numbers go to the workers, as text is slow to send."""
    first, pickled_model = list(islice(batches, MANY_BATCHES)), pickle.dumps(model)
    under_way: deque[Batch] = deque()

    def tasks() -> Iterator[tuple[bytes, np.ndarray]]:
        for batch in chain(first, batches):
            under_way.append(batch)
            yield pickled_model, batch.numbers

    for odds in stream_tasks(_log_odds, tasks(), threads=len(first) < MANY_BATCHES):
        yield under_way.popleft(), odds


def _log_odds(pickled_model: bytes, X: np.ndarray) -> np.ndarray:
    model = _unpickled(pickled_model)
    return model.log_odds(FeatureRows(X, model.detector.features))


@lru_cache(maxsize=1)
def _unpickled(pickled_model: bytes) -> SavedModel:
    """A worker keeps its copy from one batch to the next, with the trees and circuits that it has prepared."""
    return pickle.loads(pickled_model)
