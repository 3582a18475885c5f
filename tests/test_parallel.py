import warnings

import pytest

from qfraud.core.parallel import stream_tasks


@pytest.mark.parametrize("threads", [True, False])
def test_stopping_early_says_nothing(threads):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        results = stream_tasks(abs, [(-number,) for number in range(1, 500)], threads=threads)
        assert next(results) == 1
        results.close()
    assert [str(warning.message) for warning in said] == []
