"""Exact squared overlaps of encoded states, with no more of them in memory than fit."""

from math import prod

import numpy as np

from qfraud.core.arrays import blocks, distinct_rows
from qfraud.core.progress import progress
from qfraud.quantum.circuits.encodings import CircuitEncoding
from qfraud.quantum.simulation.batch import States
from qfraud.quantum.simulation.limits import rows_that_fit
from qfraud.quantum.simulation.program import probabilities

# Matrix products need this many rows to run at full speed.
PRODUCT_ROWS = 256
# The rows of an observable that are applied at a time.
BAND = 32


def _squared_overlaps(kets: States, bras: States) -> np.ndarray:
    """The bras are conjugated already. The states of independent parts overlap by the product of their overlaps."""
    first, *others = (probabilities(ket.T @ bra) for ket, bra in zip(kets, bras))
    return prod(others, start=first)


class Overlaps:
    """With the states of the rows Y. These come in panels, of which the first is held and the others are made anew."""

    def __init__(self, encoding: CircuitEncoding, Y: np.ndarray) -> None:
        self._encoding, self._Y = encoding, Y
        self.amplitudes = sum(part.size for part in encoding.simulator.parts)
        self._panel_rows = rows_that_fit(self.amplitudes)
        self._panels = [slice(start, start + self._panel_rows) for start in range(0, len(Y), self._panel_rows)]
        self._held: States | None = None
        # How many other rows to take at a time.
        self.step = min(PRODUCT_ROWS, len(Y), self._panel_rows)
        self.outnumber_amplitudes = len(encoding.simulator.parts) == len(self._panels) == 1 and self.amplitudes < len(Y)

    def _bras(self, panel: slice) -> States:
        return [np.conjugate(states, out=states) for states in self._encoding.part_states(self._Y[panel])]

    def of(self, X: np.ndarray) -> np.ndarray:
        self._held = self._held or self._bras(self._panels[0])
        kets = self._encoding.part_states(X)
        later = [_squared_overlaps(kets, self._bras(panel)) for panel in self._panels[1:]]
        return np.hstack([_squared_overlaps(kets, self._held), *later])

    def weighted_sums(self, X: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """`of(X) @ weights`. The weighted sum of projectors is one observable, smaller than the list of states."""
        (bras,) = self._bras(self._panels[0])
        observable = (bras.conj() * weights) @ bras.T
        # It is Hermitian, so its lower triangle tells all. Bands of that take little more than half the arithmetic.
        lower = 2 * np.tril(observable, -1) + np.diag(observable.diagonal())
        bands = [slice(start, start + BAND) for start in range(0, len(lower), BAND)]

        def means(states: States, rows: slice) -> np.ndarray:
            (own,), applied = states, np.empty(states[0].shape, complex)
            for band in bands:
                np.matmul(lower[band, : band.stop], own[: band.stop], out=applied[band])
            products = np.einsum("ij,ij->j", own.view(float), applied.view(float))
            return products[0::2] + products[1::2]

        rows, position = distinct_rows(X)
        batch = self._encoding.simulator.batch(self._encoding.simulator_rows(rows))
        return np.concatenate(batch.map(means, np.zeros(0)))[position]

    def gram(self) -> np.ndarray:
        gram = np.empty((len(self._Y), len(self._Y)))
        for place, panel in enumerate(progress(self._panels, "kernel")):
            bras = self._bras(panel)
            _fill_symmetric(gram[panel, panel], bras)
            for later in self._panels[place + 1 :]:
                gram[later, panel] = _squared_overlaps(self._encoding.part_states(self._Y[later]), bras)
                gram[panel, later] = gram[later, panel].T
        return gram


def _fill_symmetric(gram: np.ndarray, bras: States) -> None:
    for block in blocks(len(gram), len(gram), least=PRODUCT_ROWS):
        kets = [states[:, block].conj() for states in bras]
        upper = _squared_overlaps(kets, [states[:, block.start :] for states in bras])
        gram[block, block.start :] = upper
        gram[block.start :, block] = upper.T
