import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qfraud import QfraudError
from qfraud.core.study_data import UNKNOWN
from qfraud.datasets.splits import balanced_test, share_split, sized_split, temporal_split, with_validation
from qfraud.datasets.synthetic import generate_network

LABELS = np.resize([1, 0, 0, 0, UNKNOWN], 500).astype(np.int8)
STEP = np.arange(500) // 50 + 1


def assert_sound(split):
    rows = np.concatenate([split.train, split.validation, split.test, split.hidden])
    assert len(set(rows)) == len(rows)
    assert not set(split.bag) & set(split.test)
    assert (split.known[split.test] == UNKNOWN).all()
    assert (LABELS[np.concatenate([split.train, split.validation, split.test])] != UNKNOWN).all()
    assert (split.known[split.train] == LABELS[split.train]).all()


@given(st.integers(0, 10**6))
def test_parts_are_disjoint_and_test_labels_stay_out(seed):
    split = sized_split(LABELS, (10, 20), (30, 100), 5, seed)
    assert [np.bincount(LABELS[rows]).tolist() for rows in (split.train, split.bag, split.test)] == [
        [20, 10],
        [100, 10],
        [100, 30],
    ]
    balanced = balanced_test(LABELS, split, 40, seed)
    assert np.bincount(LABELS[balanced.test]).tolist() == [20, 20]
    for drawn in (split, balanced, with_validation(LABELS, share_split(LABELS, 0.2, seed), 0.2, seed)):
        assert_sound(drawn)
    assert set(split.train) != set(sized_split(LABELS, (10, 20), (30, 100), 5, seed + 1).train)


def test_time_steps_and_hidden_nodes():
    split = temporal_split(LABELS, STEP, (6, 1, 2), 0.3, 0)
    assert_sound(split)
    assert [set(STEP[rows]) for rows in (split.train, split.validation, split.test)] == [set(range(1, 7)), {7}, {8, 9}]
    assert STEP[split.hidden].max() == 6
    assert len(split.hidden) == pytest.approx(90, abs=25)


def test_refusals():
    with pytest.raises(QfraudError, match="needs 110 fraud rows and the data has 100"):
        sized_split(LABELS, (10, 10), (100, 10))
    with pytest.raises(QfraudError, match="validation split has no fraud row"):
        temporal_split(np.where(STEP == 7, 0, LABELS), STEP, (6, 1, 2), 0, 0)
    with pytest.raises(QfraudError, match="needs 49 time steps and the data has 10"):
        temporal_split(LABELS, STEP, (29, 5, 15), 0, 0)


def test_synthetic_network_is_seeded_and_has_the_asked_shape():
    first, again, other = (generate_network(1000, 5000, 0.05, steps=7, seed=seed) for seed in (0, 0, 1))
    assert (len(first.sender), first.is_fraud.sum(), len(set(first.sender) | set(first.receiver))) == (5000, 50, 1000)
    assert (first.step[first.sender] == first.step[first.receiver]).all()
    assert np.array_equal(first.ether, again.ether) and not np.array_equal(first.ether, other.ether)
