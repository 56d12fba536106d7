import pytest

from tests.support.moderation import Moderator
from tests.support.people import sign_up


@pytest.fixture(scope="session")
def moderator(server):
    return Moderator(server)


@pytest.fixture(scope="session")
def ada(server):
    """An account that nobody does anything to."""
    return sign_up(server)


@pytest.fixture
def troll(server):
    return sign_up(server)
