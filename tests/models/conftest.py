import pytest

from qfraud.core.progress import inside_task


@pytest.fixture
def members_in_turn():
    """For tests with many tiny fits, where starting an ensemble's threads takes longer than its work."""
    token = inside_task.set(True)
    yield
    inside_task.reset(token)
