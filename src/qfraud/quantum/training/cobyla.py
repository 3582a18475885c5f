"""COBYLA (Powell 1994) without constraints, with the rules and constants of SciPy's, which are Zhang's (2023).

The loss is modelled as a plane through n + 1 points. Without constraints the best step on that plane is straight
downhill, where SciPy solves a linear program in Python at several times the cost of our loss.
"""

from collections.abc import Callable

import numpy as np

Loss = Callable[[np.ndarray], float]

# The resolution is the least that the radius of a step may be. It falls from the first to the last.
FIRST_RESOLUTION, LAST_RESOLUTION = 1.0, 1e-4
# Shares of the gain that the plane promised.
POOR_GAIN, GOOD_GAIN = 0.1, 0.7
# A step that promises less than this, for each unit of the resolution, is not tried.
LEAST_PROMISE = 1e-6 * np.finfo(float).eps


class Simplex:
    """The best point so far, and the other points as columns of offsets from it. Its loss is the last in `losses`."""

    def __init__(self, loss: Loss, start: np.ndarray) -> None:
        self._loss, self.best = loss, np.array(start, float)
        self.offsets = FIRST_RESOLUTION * np.eye(len(start))
        self.losses = np.full(len(start) + 1, loss(self.best.copy()))
        for axis in range(len(start)):
            point = self.best + self.offsets[:, axis]
            self.losses[axis] = loss(point)
            if self.losses[axis] < self.losses[-1]:
                self.losses[[axis, -1]] = self.losses[[-1, axis]]
                self.best, self.offsets[axis, : axis + 1] = point, -FIRST_RESOLUTION
        self.inverse = np.linalg.inv(self.offsets)

    @property
    def slope(self) -> np.ndarray:
        return (self.losses[:-1] - self.losses[-1]) @ self.inverse

    @property
    def squared_distances(self) -> np.ndarray:
        return np.square(self.offsets).sum(axis=0)

    def is_within(self, radius: float) -> bool:
        return bool(self.squared_distances.max() <= 4 * radius**2)

    def take(self, step: np.ndarray, loss: float, near: float) -> None:
        """In place of the point that leaves the simplex widest, or of one that is far beyond `near`."""
        shares = self.inverse @ step
        if loss < self.losses[-1]:
            distances = np.append(np.square(self.offsets - step[:, None]).sum(axis=0), step @ step)
            volumes = np.abs(np.append(shares, 1 - shares.sum()))
        else:
            distances, volumes = self.squared_distances, np.abs(shares)
        self._replace(int((np.maximum(1, distances / near**2) * volumes).argmax()), step, loss)

    def pull_in_farthest(self, length: float) -> None:
        """Replace it with a point at right angles to the face of the others, on the downhill side."""
        farthest = int(self.squared_distances.argmax())
        step = length * (self.inverse[farthest] / np.linalg.norm(self.inverse[farthest]))
        step = -step if step @ self.slope > 0 else step
        self._replace(farthest, step, self._loss(self.best + step))

    def _replace(self, point: int, step: np.ndarray, loss: float) -> None:
        shares = self.inverse @ step
        if point == len(step):
            self.best = self.best + step
            self.offsets -= step[:, None]
            self.inverse += np.outer(shares, self.inverse.sum(axis=0) / (1 - sum(shares)))
        else:
            self.offsets[:, point] = step
            row = self.inverse[point] / (self.inverse[point] @ step)
            self.inverse -= np.outer(shares, row)
            self.inverse[point] = row
        self.losses[point] = loss
        if loss < self.losses[-1]:
            self.best = self.best + step
            self.offsets[:, point] = 0
            self.offsets -= step[:, None]
            self.inverse[point] = -self.inverse.sum(axis=0)
            self.losses[[point, -1]] = self.losses[[-1, point]]


def minimise(loss: Loss, start: np.ndarray) -> None:
    """Call `loss` at ever better points, until it raises or no step at the last resolution gains."""
    simplex = Simplex(loss, start)
    resolution = radius = FIRST_RESOLUTION
    while True:
        was_tight, slope = simplex.is_within(radius), simplex.slope
        length = gain = 0.0
        if np.linalg.norm(slope) * radius > LEAST_PROMISE * resolution:
            step = _downhill(slope, radius)
            length, reached = min(radius, float(np.linalg.norm(step))), loss(simplex.best + step)
            gain = simplex.losses[-1] - reached
            radius = _at_least(resolution, length * _growth(gain / -(step @ slope)))
            simplex.take(step, reached, near=max(resolution, radius / 10))
        else:
            radius = _at_least(resolution, 0.1 * radius)
        if gain > 0:
            continue
        if not was_tight:
            if not simplex.is_within(radius):
                simplex.pull_in_farthest(radius / 2)
        elif max(radius, length) <= resolution:
            if resolution <= LAST_RESOLUTION:
                return
            finer = _finer(resolution)
            resolution, radius = finer, max(resolution / 2, finer)


def _downhill(slope: np.ndarray, radius: float) -> np.ndarray:
    """-radius * slope / |slope|, by plane rotations from the last axis to the first.

    That rounds as SciPy does. The last bits decide among points that are equally far, and so the rest of the search.
    """
    tails = np.hypot.accumulate(slope[::-1])[::-1]
    pairs = np.column_stack([slope[:-1], tails[1:]])
    lengths = np.sqrt(np.vecdot(pairs, pairs)).clip(np.finfo(float).tiny)
    cosines, sines = (pairs / lengths[:, None]).T
    unit = np.append(cosines, 1.0)
    for axis in reversed(range(len(sines))):
        unit[axis + 1 :] *= sines[axis]
    direction = -1 / tails[0] * unit
    square = direction @ direction
    return np.sqrt(square * (radius * radius)) / square * direction


def _growth(share_of_promise: float) -> float:
    if share_of_promise <= POOR_GAIN:
        return 0.5
    return 1.0 if share_of_promise <= GOOD_GAIN else 2.0


def _at_least(resolution: float, radius: float) -> float:
    """A radius that is nearly the resolution becomes it."""
    return resolution if radius <= 1.5 * resolution else radius


def _finer(resolution: float) -> float:
    way_left = resolution / LAST_RESOLUTION
    if way_left > 250:
        return 0.1 * resolution
    return LAST_RESOLUTION if way_left <= 16 else way_left**0.5 * LAST_RESOLUTION
