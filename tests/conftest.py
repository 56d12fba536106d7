"""Real servers for every folder of tests."""

from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("tests.support", "tests.platform.parties")

from tests.support.processes import Fleet, Server  # noqa: E402
from tests.support.redis_server import real_redis  # noqa: E402


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One `stoneage up` that tests share, with the default settings."""
    shared = Server(tmp_path_factory.mktemp("server")).start()
    yield shared
    shared.stop()


@pytest.fixture
def start_server(tmp_path_factory):
    """`start_server(*flags, env={"idle_seconds": 1})` gives a test a server of its own."""
    with ExitStack() as stack:

        def start(*flags, env=None):
            own = Server(tmp_path_factory.mktemp("server"), flags, env)
            stack.callback(own.stop)
            return own.start()

        yield start


@pytest.fixture
def redis_url(tmp_path_factory):
    """An empty Redis."""
    with real_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def fleet(tmp_path, redis_url):
    """No service yet: `fleet.start("gateway", "table")` gives each a process."""
    services = Fleet(tmp_path, redis_url)
    yield services
    services.stop()
