"""An operator's slips with the archive, the secret and Redis's data, and the ways out of them."""

import os
import shutil
import signal

import pytest

from stoneage.archive.files import MARK
from stoneage.store.deployment.marks import MARKS
from tests.support.api import RemoteGame
from tests.support.archiving import AT_ONCE, resigned, restarted, until_archived
from tests.support.operating import one_line_failure
from tests.support.processes import stoneage
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def refusal(server, *flags):
    return one_line_failure(server.command("up", "--port", 0, *flags))


def answer_to_a_move(server, game):
    again = RemoteGame(server.api, game.created)
    view = again.settled()
    return again.get("/moves", view["decision"]["seat"]).status_code


def test_every_command_notices_a_missing_archive(start_server, tmp_path):
    server = start_server(env=AT_ONCE)
    game = resigned(server)
    until_archived(server, game)
    with server.redis() as redis:
        redis.delete(*redis.keys(f"*{game.id}*"))
    mistyped = {"data": server.data, "archive": tmp_path / "mistyped"}
    for status, words in [
        (1, ("backup", tmp_path / "backup.gz")),
        (2, ("up", "--port", 0)),
        (2, ("up", "--port", 0, "--split")),
        (2, ("rebuild",)),
        (2, ("erase-name", "Ada")),
    ]:
        assert "STONEAGE_ARCHIVE" in one_line_failure(stoneage(*words, env=mistyped), status)
    status = stoneage("status", env=mistyped)
    assert (status.returncode, "STONEAGE_ARCHIVE" in status.stdout) == (1, True)
    assert stoneage("status", "--redis-url", server.redis_url).returncode == 0
    assert "stop the services" in one_line_failure(stoneage("adopt", "archive", env=mistyped))

    server.stop()
    shutil.rmtree(server.data / "archive")
    assert "stoneage adopt archive" in refusal(server)
    assert server.command("adopt", "archive").returncode == 0
    until_archived(server.start(), resigned(server))


def test_an_archive_outlives_its_redis(start_server):
    server = start_server(env=AT_ONCE)
    game = resigned(server)
    until_archived(server, game)
    server.stop()
    shutil.rmtree(server.data / "redis")
    assert "this Redis is empty" in refusal(server)
    assert server.command("adopt", "archive").returncode == 0
    assert RemoteGame(server.start().api, game.created).view()["status"] == "finished"


def test_the_secret_is_changed_only_on_purpose(start_server, tmp_path):
    server = start_server(env={"secret": "the first of two secrets"})
    game = server.api.create()
    server.stop()
    server.env["secret"] = "the second of two secrets"
    assert "stoneage adopt secret" in refusal(server)
    assert "STONEAGE_SECRET" in one_line_failure(server.command("backup", tmp_path / "b.gz"), 1)
    assert stoneage("restore", tmp_path / "b.gz", "--print-secrets").stdout == ""
    assert server.command("adopt", "secret").returncode == 0
    assert answer_to_a_move(server.start(), game) == 401


def test_tokens_from_after_a_flushall_outlast_a_kill(start_server):
    server = start_server()
    with server.redis() as redis:
        redis.flushall()
    game = server.api.create()
    server.stop(signal.SIGKILL)
    assert answer_to_a_move(server.start(), game) == 200


def test_lost_writes_are_said_at_start_and_by_status_until_they_are_accepted(start_server):
    server = start_server()
    server.stop()
    (log,) = server.data.glob("redis/appendonlydir/*.incr.aof")
    os.truncate(log, log.stat().st_size - 5)
    assert "cut short" in server.start().output
    status = restarted(server).command("status")
    assert (status.returncode, "cut short" in status.stdout) == (1, True)
    assert server.command("adopt", "data").returncode == 0
    assert server.command("status").returncode == 0


def test_status_says_that_files_were_deleted_under_redis(start_server):
    server = start_server()
    shutil.rmtree(server.data / "redis/appendonlydir")
    status = server.command("status")
    assert (status.returncode, "stoneage backup" in status.stdout) == (1, True)


def test_a_restore_says_if_the_archive_that_was_left_out_is_not_there(start_server, tmp_path):
    server = start_server(env=AT_ONCE)
    game = resigned(server)
    with server.redis() as redis:
        until(lambda: redis.hget(MARKS, "last_archived") == game.id, "the game to be archived")
    server.stop()
    file = tmp_path / "backup.gz"
    assert server.command("backup", file, "--no-archive").returncode == 0
    without = stoneage("restore", file, env={"data": tmp_path / "one"})
    assert (without.returncode, game.id in without.stderr) == (0, True)
    own = {"data": tmp_path / "other", "archive": server.data / "archive"}
    beside = stoneage("restore", file, env=own)
    assert (beside.returncode, beside.stderr) == (0, "")


def test_a_restore_takes_its_own_archive_or_an_unused_one(start_server, tmp_path):
    first, other, unused = (start_server(env=AT_ONCE) for _ in range(3))
    for server in (first, other):
        until_archived(server, resigned(server))
    assert first.command("backup", file := tmp_path / "backup.gz").returncode == 0
    foreign = {"data": tmp_path / "new", "archive": other.data / "archive"}
    assert "STONEAGE_ARCHIVE" in one_line_failure(stoneage("restore", file, env=foreign))
    unused.stop()
    assert unused.command("restore", file).returncode == 0
    assert (
        len({(each.data / "archive" / MARK).read_text() for each in (first, unused.start())}) == 1
    )


def test_the_release_backs_up_and_restores_a_marked_deployment(start_server, release, tmp_path):
    server = start_server(env={**AT_ONCE, "max_format": 1})
    until_archived(server, resigned(server))
    game, file = server.api.create(), tmp_path / "backup.gz"
    saved = release.stoneage("backup", file, "--data", server.data)
    assert (saved.returncode, "1 from the archive" in saved.stdout) == (0, True), saved
    assert release.stoneage("verify", server.data / "archive").returncode == 0
    assert server.command("backup", tmp_path / "ours.gz").returncode == 0
    server.stop()
    for backup, lost in ((file, "redis"), (tmp_path / "ours.gz", ".")):
        shutil.rmtree(server.data / lost, ignore_errors=True)
        restored = release.stoneage("restore", backup, "--data", server.data)
        assert restored.returncode == 0, restored
        assert answer_to_a_move(server.start(), game) == 200
        server.stop()
