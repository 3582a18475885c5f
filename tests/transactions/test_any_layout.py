"""One ledger, however it was exported, gives the features of a plain loop."""

from random import Random

import numpy as np
import pytest

from qfraud import account_features
from tests.transactions.ledgers import EXPORTERS, plain_features, random_ledger


def assert_features(folder, calls):
    expected, table = (
        plain_features(calls),
        account_features(folder, seven=True).set_index("account").drop(columns="history"),
    )
    assert list(table.index) == list(expected)
    np.testing.assert_allclose(table, list(expected.values()), rtol=1e-12)


def export_overlapping(folder, random, names):
    """A file for each name, of a random range of blocks. Returns the calls that any of them lists."""
    ledger, listed = random_ledger(random), set()
    for number, name in enumerate(names):
        first = random.randint(1, 4)
        blocks = range(first, first + random.randint(2, 5))
        listed.update(EXPORTERS[name].write(folder / str(number), [call for call in ledger if call.block in blocks]))
    return listed


@pytest.mark.parametrize("name", EXPORTERS)
def test_overlapping_files_in_one_layout(name, tmp_path):
    assert_features(tmp_path, export_overlapping(tmp_path, Random(name), [name] * 4))


@pytest.mark.parametrize("seed", range(25))
def test_a_few_layouts_together(seed, tmp_path):
    random = Random(seed)
    assert_features(tmp_path, export_overlapping(tmp_path, random, random.sample(list(EXPORTERS), 2 + seed % 4)))


@pytest.mark.parametrize("seed", range(3))
def test_every_layout_together(seed, tmp_path):
    assert_features(tmp_path, export_overlapping(tmp_path, Random(seed), EXPORTERS))
