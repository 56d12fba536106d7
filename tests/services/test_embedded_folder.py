"""A data folder keeps to its engine, and the embedded Redis never hides that data is gone."""

import os
from unittest.mock import AsyncMock, Mock

import pytest
import redis

from stoneage.cli.support.connecting import Storage
from stoneage.cli.support.hosting import hosting
from stoneage.config.settings import Settings
from stoneage.embedded.binary import PINNED
from stoneage.embedded.engine import Engine
from stoneage.embedded.errors import EmbeddedError
from stoneage.embedded.folder import RedisFolder
from stoneage.embedded.launcher import EmbeddedRedis
from stoneage.runtime import process
from tests.support.tools import tool

MANIFEST, LOG = "appendonly.aof.manifest", "appendonly.aof.1.incr.aof"


def use(data):
    """Starts Redis, and gives how often that has been done."""
    with EmbeddedRedis(data) as embedded, redis.from_url(embedded.url, protocol=2) as client:
        return client.incr("starts")


@pytest.fixture
def files(tmp_path):
    assert use(tmp_path) == 1
    return tmp_path / "redis" / "appendonlydir"


@pytest.mark.parametrize(
    ("name", "damage"),
    [(MANIFEST, os.unlink), (MANIFEST, lambda file: os.truncate(file, 0)), (LOG, os.unlink)],
)
def test_redis_is_not_started_without_all_its_files(tmp_path, files, name, damage):
    whole = (files / name).read_bytes()
    damage(files / name)
    with pytest.raises(EmbeddedError, match=f"{name} is missing"):
        use(tmp_path)
    (files / name).write_bytes(whole)
    assert use(tmp_path) == 2
    assert not RedisFolder(files.parent).has_lost_data


@pytest.mark.parametrize("where", ["between commands", "within one, after a crash"])
def test_a_file_that_was_cut_short_is_noted_until_that_is_accepted(tmp_path, files, where):
    length, folder = (files / LOG).stat().st_size, RedisFolder(files.parent)
    use(tmp_path)
    if "crash" in where:
        (files.parent / "lengths").unlink()
        length += 5
    os.truncate(files / LOG, length)
    assert (use(tmp_path), use(tmp_path), folder.has_lost_data) == (2, 3, True)
    folder.accept_loss()
    assert (use(tmp_path), folder.has_lost_data) == (4, False)


def test_a_snapshot_that_was_cut_short_is_named_as_that(tmp_path, files):
    os.truncate(next(files.glob("*.rdb")), 40)
    with pytest.raises(EmbeddedError, match="cut short or damaged"):
        use(tmp_path)


@pytest.mark.parametrize(
    ("reader", "writer", "able"),
    [
        ("Redis server v=8.8.0 sha=0", "REDIS0010\xfa\tredis-ver\x067.0.12", True),
        ("Redis server v=7.0.15 sha=0", "Redis 8.8", False),
        ("Valkey server v=9.1.0 sha=0", "Redis 7.2", True),
        ("Valkey server v=9.1.0 sha=0", "Redis 7.4", False),
        ("Server v=7.2.5 sha=0", "Valkey 7.2", True),
        ("Redis server v=10.0.0 sha=0", "VALKEY080\xfa\nvalkey-ver\x059.1.0", False),
    ],
)
def test_which_engine_reads_which(reader, writer, able):
    assert Engine.named_in(reader).can_read(Engine.named_in(writer)) == able


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Leaves one of the tools as the only server on PATH, or none."""

    def only(name):
        folder = tmp_path / f"path-{name}"
        if name and not folder.exists():
            folder.mkdir()
            (folder / f"{name.partition('-')[0]}-server").symlink_to(tool(name))
        monkeypatch.setenv("PATH", str(folder))

    return only


@pytest.mark.slow
@pytest.mark.parametrize("newcomer", ["redis-7.0", "valkey"])
@pytest.mark.parametrize("released", [False, True])
def test_a_folder_keeps_to_the_pinned_redis(tmp_path, install, newcomer, released):
    install(None)
    use(tmp_path)
    if released:
        (tmp_path / "redis" / "engine").unlink()
    install(newcomer)
    assert (use(tmp_path), RedisFolder(tmp_path / "redis").engine) == (2, PINNED)


@pytest.mark.slow
def test_a_folder_moves_to_a_newer_engine_when_its_own_is_gone_and_never_back(tmp_path, install):
    for starts, (name, engine) in enumerate(
        [("redis-7.0", "Redis 7.0"), (None, str(PINNED)), ("redis-7.0", str(PINNED))], 1
    ):
        install(name)
        assert (use(tmp_path), str(RedisFolder(tmp_path / "redis").engine)) == (starts, engine)


@pytest.mark.slow
def test_a_folder_that_nothing_here_can_read_names_its_engine(tmp_path, install):
    install("valkey")
    use(tmp_path)
    install("redis-8")
    with pytest.raises(EmbeddedError, match=r"written by Valkey 9\.1.*PATH"):
        use(tmp_path)


async def test_a_server_takes_over_from_a_redis_that_is_stopping(tmp_path_factory, monkeypatch):
    # A server changes how its whole process collects garbage.
    monkeypatch.setattr(process, "Collector", Mock(return_value=AsyncMock()))
    data = tmp_path_factory.mktemp("data")
    with EmbeddedRedis(data) as dying, EmbeddedRedis(data) as attached:
        dying.stop()
        async with hosting(Settings(data=data), Storage(attached.url, attached), []):
            assert attached.ours_and_running
