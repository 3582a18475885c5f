"""Our COBYLA tries the points that SciPy's does."""

from contextlib import suppress

import numpy as np
import pytest
from scipy.optimize import minimize

from qfraud.quantum.training import cobyla

EVALUATIONS = 120


def points_tried(search, seed):
    random = np.random.default_rng(seed)
    size, points = random.integers(1, 14), []
    # As in a circuit, some weights have no effect.
    mixing, shift = random.normal(size=(5, size)) * (random.random(size) < 0.8), random.normal(size=5)

    def loss(point):
        if len(points) == EVALUATIONS:
            raise InterruptedError
        points.append(point.copy())
        return round(float(np.sin(mixing @ point + shift).sum()), 10)

    with suppress(InterruptedError):
        search(loss, random.uniform(size=size))
    return np.array(points)


@pytest.mark.parametrize("seed", range(16))
def test_the_points_are_scipys(seed):
    expected = points_tried(lambda loss, start: minimize(loss, start, method="COBYLA"), seed)
    np.testing.assert_allclose(points_tried(cobyla.minimise, seed), expected, atol=1e-7)


def test_a_flat_loss_ends_the_search():
    points = []
    cobyla.minimise(lambda point: points.append(point) or 1.0, np.zeros(3))
    assert 4 <= len(points) < 50
