"""Fixtures for every folder of tests: real servers, platforms and the `stoneage` command."""

from contextlib import ExitStack, closing
from typing import NamedTuple

import pytest

from stoneage.cli.main import main
from stoneage.config.settings import Settings
from stoneage.database.access import Database
from stoneage.database.location import Location

pytest.register_assert_rewrite("tests.support", "tests.faults.rig")

from tests.support import release as last_release  # noqa: E402
from tests.support.notices import PostOffice  # noqa: E402
from tests.support.order import put_in_order  # noqa: E402
from tests.support.paths import ROOT  # noqa: E402
from tests.support.platforms import Platform, Receiver  # noqa: E402
from tests.support.postgres import Postgres  # noqa: E402
from tests.support.prerequisites import missing  # noqa: E402
from tests.support.processes import Fleet, Server  # noqa: E402
from tests.support.redis_server import real_redis  # noqa: E402

# `make test` runs every test that is not marked `slow`. These folders need more than Python,
# and are marked as a whole.
SLOW_FOLDERS = [ROOT / "tests" / name for name in ("browser", "deploy")]


def pytest_itemcollected(item):
    in_slow_folder = any(item.path.resolve().is_relative_to(folder) for folder in SLOW_FOLDERS)
    if in_slow_folder or item.get_closest_marker("long"):
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    put_in_order(items)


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

        def start(*flags, **options):
            own = Server(tmp_path_factory.mktemp("server"), flags, **options)
            stack.callback(own.stop)
            return own.start()

        yield start


@pytest.fixture
def redis_url(tmp_path_factory):
    """An empty Redis."""
    with real_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture(scope="session")
def postgres():
    """A shared PostgreSQL. A test that stops one makes its own."""
    with Postgres() as shared:
        yield shared


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.sqlite"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(database_url):
    location = Location(Settings(database_url=database_url))
    location.create()
    with closing(Database(location)) as opened:
        yield opened


@pytest.fixture
def fleet(tmp_path, redis_url):
    """No service yet: `fleet.start("gateway", "table")` gives each a process."""
    services = Fleet(tmp_path, redis_url)
    yield services
    services.stop()


@pytest.fixture(scope="session")
def post():
    """A shared mail server."""
    with PostOffice() as office:
        yield office


@pytest.fixture(scope="session")
def host(tmp_path_factory, post):
    """A shared server for platforms: it may call loopback, and archives a game once it ends."""
    settings = {
        "webhooks_allow_private": "true",
        "smtp_url": post.url,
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


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The last release, installed beside this checkout."""
    if not last_release.in_history():
        missing(f"the released commit {last_release.COMMIT} is not here: git fetch --unshallow")
    return last_release.Release(tmp_path_factory.mktemp("release"))


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def stoneage(capsys):
    """Runs a command that needs no server in this process, which is quick."""

    def run(*words):
        return Ran(main([str(word) for word in words]), *capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    """Writes bytes to a file of that name, and returns its path."""

    def save(data, name="game.jsonl"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        return path

    return save
