import pytest

from tests.faults.rig.processes import Spawner


@pytest.fixture
def spawner(tmp_path):
    """Whatever it starts ends with the test."""
    with Spawner(tmp_path) as own:
        yield own
