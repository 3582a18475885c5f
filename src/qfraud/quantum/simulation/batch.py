"""Rows that go through a circuit in blocks, at one set of weights after another."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

import numpy as np

from qfraud.core.arrays import keep_freed_memory
from qfraud.core.threads import map_in_threads
from qfraud.quantum.simulation.limits import block_rows, require_states, rows_that_fit
from qfraud.quantum.simulation.observables import Observables
from qfraud.quantum.simulation.parts import Part
from qfraud.quantum.simulation.program import BoundProgram

# Each part's states, for the rows of one block.
States = list[np.ndarray]
# Beside a state for each layer, a block needs a few to work with.
WORKING_COPIES = 4
# The amplitudes of a dense matrix product that take as long as one pass over the states.
DENSE_PASS = 7
# The step that takes the weights off a break in an angle's formula.
NUDGE = 1e-8


class AsMatrix:
    """A program as its unitary, which is quicker where gates are many and the rows outnumber the amplitudes."""

    def __init__(self, bound: BoundProgram, size: int, for_gradient: bool) -> None:
        identity = np.eye(size, dtype=complex)
        self._bound, self._trace = bound, bound.trace(identity) if for_gradient else [bound.evolve(identity)]

    def evolve(self, states: np.ndarray) -> np.ndarray:
        return self._trace[-1] @ states

    def trace(self, states: np.ndarray) -> list[np.ndarray]:
        return [states, self.evolve(states)]

    def slopes(self, trace: list[np.ndarray], pull: np.ndarray) -> np.ndarray:
        """The pull on the unitary."""
        return pull @ trace[0].conj().T

    def gradient(self, slopes: np.ndarray) -> np.ndarray:
        return self._bound.gradient(self._bound.slopes(self._trace, slopes))


class Batch:
    """`beginning` gives the states of some rows of X before any weight acts. With `keep`, they are made once."""

    def __init__(
        self, parts: Sequence[Part], beginning: Callable[[np.ndarray], States], X: np.ndarray, keep: bool
    ) -> None:
        keep_freed_memory()
        self._parts, self._beginning, self._X = parts, beginning, X
        self._amplitudes = sum(part.size for part in parts)
        self._layers = max(len(part.beginning.program.layers) + len(part.rest.program.layers) for part in parts)
        if rows_that_fit(self._amplitudes * (self._layers + WORKING_COPIES)) == 1:
            require_states(max(len(part.qubits) for part in parts), self._layers // 2 + WORKING_COPIES)
        step = block_rows(max(part.size for part in parts), len(parts) * (self._layers + WORKING_COPIES))
        self._blocks = [slice(start, start + step) for start in range(0, len(X), step)]
        self._blocks_at_once = max(1, rows_that_fit(self._amplitudes * (self._layers + WORKING_COPIES)) // step)
        self._kept_rows = rows_that_fit(self._amplitudes) if keep else 0
        self._kept: dict[int, States] = {}

    def map(self, function: Callable[[States, slice], Any], weights: np.ndarray) -> list[Any]:
        """`function` of each block's final states and of its rows."""
        shared = self._bind_shared(weights, for_gradient=False)

        def one_block(rows: slice) -> Any:
            programs = self._programs(shared, weights, rows)
            return function([program.evolve(states) for program, states in zip(programs, self._first(rows))], rows)

        return list(self._each_block(one_block))

    def expectations(self, observables: Observables, weights: np.ndarray) -> np.ndarray:
        return np.vstack(self.map(lambda states, rows: observables.values(observables.part_means(states)), weights))

    def gradient(self, pulls_on: Callable[[States, slice], States], weights: np.ndarray) -> np.ndarray:
        """The gradient in the weights of a loss, of which `pulls_on` gives the pull on each block's final states."""
        weights = off_breaks(self._parts, weights)
        shared = self._bind_shared(weights, for_gradient=True)

        def one_block(rows: slice) -> list[np.ndarray]:
            programs = self._programs(shared, weights, rows)
            traces = [program.trace(states) for program, states in zip(programs, self._first(rows))]
            pulls = pulls_on([trace[-1] for trace in traces], rows)
            slopes = [program.slopes(trace, pull) for program, trace, pull in zip(programs, traces, pulls)]
            # What all blocks share is finished once, on the sum of their slopes.
            return [
                own if common else program.gradient(own).sum(axis=1, keepdims=True)
                for common, program, own in zip(shared, programs, slopes)
            ]

        gradient = np.zeros(self._X.shape[1] + len(weights))
        totals = reduce(lambda sums, more: list(map(np.add, sums, more)), self._each_block(one_block))
        for part, common, total in zip(self._parts, shared, totals):
            gradient[part.rest.places] += (common.gradient(total) if common else total)[:, 0]
        return gradient[self._X.shape[1] :]

    def expectations_and_gradient(
        self, observables: Observables, weights: np.ndarray, slopes_at: Callable[[np.ndarray, slice], np.ndarray]
    ) -> tuple[np.ndarray, np.ndarray]:
        """For a loss that is a sum over rows. `slopes_at` gives its slope in each expectation of some rows."""
        values: dict[int, np.ndarray] = {}

        def pulls_on(states: States, rows: slice) -> States:
            means = observables.part_means(states)
            values[rows.start] = observables.values(means)
            return observables.pulls(states, means, slopes_at(values[rows.start], rows))

        gradient = self.gradient(pulls_on, weights)
        return np.vstack([values[rows.start] for rows in self._blocks]), gradient

    def _each_block(self, function: Callable[[slice], Any]) -> Iterator[Any]:
        return map_in_threads(function, self._blocks, self._blocks_at_once, "simulating")

    def _first(self, rows: slice) -> States:
        states = self._kept.get(rows.start) or self._beginning(self._X[rows])
        if rows.stop <= self._kept_rows:
            self._kept[rows.start] = states
        return states

    def _bind_shared(self, weights: np.ndarray, for_gradient: bool) -> list[Any]:
        """The rest of each part at these weights, or None where it differs from row to row."""
        return [None if part.rest.has_inputs else self._bind_once(part, weights, for_gradient) for part in self._parts]

    def _bind_once(self, part: Part, weights: np.ndarray, for_gradient: bool) -> BoundProgram | AsMatrix:
        program, rows = part.rest.program, len(self._X)
        bound = program.bind(weights[part.rest.places])
        gates = sum(layer.cost for layer in program.layers)
        is_quicker = part.size * gates + rows * part.size / DENSE_PASS < rows * gates
        fits = part.size <= rows_that_fit(part.size * len(program.layers) + 1)
        return AsMatrix(bound, part.size, for_gradient) if is_quicker and fits else bound

    def _programs(self, shared: list[Any], weights: np.ndarray, rows: slice) -> list[Any]:
        if all(shared):
            return shared
        values = with_weights(self._X[rows], weights)
        return [
            common or part.rest.program.bind(values[:, part.rest.places]) for part, common in zip(self._parts, shared)
        ]


def with_weights(X: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.hstack([X, np.broadcast_to(weights, (len(X), len(weights)))])


def off_breaks(parts: Sequence[Part], weights: np.ndarray) -> np.ndarray:
    """An RV gate is smooth, but the formulas of its angles have no derivative where one of its values is exactly 0."""
    if not any(part.rest.program.table.has_breaks for part in parts):
        return weights
    return weights + NUDGE * np.random.default_rng(0).uniform(1, 2, len(weights))
