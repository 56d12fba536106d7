"""A server that platforms may call back on loopback, keys for it, and receivers of our own."""

from contextlib import ExitStack

import pytest

from tests.platform.parties import Platform, Receiver
from tests.support.processes import Server


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """Has two partitions, and archives a game as soon as it ends."""
    settings = {
        "webhooks_allow_private": "true",
        "archive_after_seconds": 0,
        "embed_origins": "https://portal.example",
    }
    shared = Server(tmp_path_factory.mktemp("host"), env=settings)
    assert shared.command("partitions", "2").returncode == 0
    yield shared.start()
    shared.stop()


@pytest.fixture
def platform(host):
    return Platform.of(host)


@pytest.fixture
def rival(host):
    return Platform.of(host)


@pytest.fixture
def new_receiver():
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Receiver(**options))


@pytest.fixture
def receiver(new_receiver):
    return new_receiver()
