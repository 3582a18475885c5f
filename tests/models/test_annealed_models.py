from itertools import product

import dimod
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import rbf_kernel

from qfraud import QBoostClassifier, QuboSVC
from qfraud.annealing.qubo import qboost_qubo
from qfraud.models.relaxed_qubo_svm import RelaxedQuboSVC


def all_bits(size):
    return np.array(list(product((0, 1), repeat=size)))


@given(st.integers(0, 10**6), st.sampled_from([(1,), (1, 2), (0.5, 1, 2), (2, 4)]), st.booleans())
def test_qubo_svm_finds_the_brute_force_minimum(seed, precision, exact):
    X, y = np.random.default_rng(seed).normal(size=(4, 2)), np.array([1, -1, 1, -1])
    kernel = rbf_kernel(X, gamma=1 / (2 * 1.5**2))
    multipliers = all_bits(4 * len(precision)).reshape(-1, 4, len(precision)) @ precision
    dual = 0.5 * np.einsum("si,sj,ij->s", multipliers * y, multipliers * y, kernel) - multipliers.sum(axis=1)
    sampler = dimod.ExactSolver() if exact else None
    model = QuboSVC(1.5, None, sampler, 0, precision=precision, num_reads=30).fit(X, y)
    assert model.energy_ == pytest.approx(dual.min())
    sums = kernel @ (model.multipliers_ * y)
    np.testing.assert_allclose(model.decision_function(X), sums + (y - sums).mean(), atol=1e-9)
    assert RelaxedQuboSVC(1.5, None, precision=precision).fit(X, y).energy_ <= dual.min() + 1e-9


@given(st.integers(0, 10**6), st.floats(0, 1))
def test_qboost_qubo_equals_its_loss_on_every_state(seed, penalty):
    random = np.random.default_rng(seed)
    votes, y, weights = random.choice([-1.0, 1], (30, 6)), random.choice([-1.0, 1], 30), random.random(30)
    qubo = qboost_qubo(votes, y, weights, penalty)
    for bits in all_bits(6):
        loss = np.average((votes @ bits / 6 - y) ** 2, weights=weights) + penalty * bits.sum()
        assert bits @ qubo @ bits + 1 == pytest.approx(loss)


def test_qboost_selects_the_exact_optimum_and_fewer_trees_at_a_price(blobs):
    X, y = blobs[0], blobs[1] ^ (np.arange(120) % 7 == 0)
    annealed, exact = (QBoostClassifier(12, s, 0, max_depth=1).fit(X, y) for s in (None, dimod.ExactSolver()))
    assert annealed.energy_ == pytest.approx(exact.energy_)
    votes = np.mean([annealed.estimators_[index].predict(X) for index in annealed.kept_], axis=0)
    np.testing.assert_allclose(annealed.decision_function(X), votes)
    assert len(exact.kept_) > len(annealed.select(0.8).kept_) > 0


@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_on_many_rows_the_energy_is_true_and_as_low_as_annealing_them_all(monkeypatch, class_weight):
    random = np.random.default_rng(0)
    X = random.normal(size=(450, 3))
    y = X[:, 0] * X[:, 1] + random.normal(size=450) / 3 > 0.3
    monkeypatch.setattr("qfraud.models.qubo_svm.MOST_ROWS_ANNEALED_WHOLE", 400)
    model = QuboSVC(sigma=1.0, scaling=None, num_reads=3, class_weight=class_weight, random_state=0).fit(X, y)
    signed = model.multipliers_ * np.where(y, 1, -1)
    assert model.energy_ == pytest.approx(signed @ rbf_kernel(X, gamma=0.5) @ signed / 2 - model.multipliers_.sum())
    near_margin = model.energy_
    monkeypatch.setattr("qfraud.models.qubo_svm.MOST_ROWS_ANNEALED_WHOLE", 450)
    assert near_margin <= 0.995 * model.fit(X, y).energy_
