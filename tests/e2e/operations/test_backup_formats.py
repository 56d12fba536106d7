"""Backups and archive files between releases: what is too new is named, and left alone."""

import gzip
import json
from types import SimpleNamespace

import pytest

from stoneage.embedded.launcher import EmbeddedRedis
from tests.support.api import RemoteGame
from tests.support.archiving import restarted
from tests.support.operating import archived, one_line_failure
from tests.support.processes import Server
from tests.support.recording import resigned

NEWER = "needs a newer stoneage"
pytestmark = pytest.mark.slow

HOUSE_RULES = {"must_feed": True}


def lines_of(file):
    return [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]


def write_lines(file, lines):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode()))
    return file


def archive_file(data, game):
    return data / "archive" / game.id[-2:] / f"{game.id}.jsonl.gz"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """Backups of one server: all in format 1, and with a newer game in the archive or in Redis."""
    folder = tmp_path_factory.mktemp("formats")
    server = Server(folder, env={"archive_after_seconds": 0, "max_format": 1}).start()

    def backup(name, *flags):
        done = server.command("backup", folder / name, *flags)
        assert done.returncode == 0, done.stderr
        return folder / name

    try:
        ended, playing = resigned(server.api.create()), server.api.create()
        archived(server, ended)
        plain = backup("plain.gz")
        restarted(server, max_format="")
        archived(server, resigned(server.api.create(house_rules=HOUSE_RULES)))
        in_archive = backup("in-archive.gz")
        ruled = server.api.create(house_rules=HOUSE_RULES)
        in_redis = backup("in-redis.gz", "--no-archive")
        return SimpleNamespace(**locals())
    finally:
        server.stop()


def test_a_backup_has_the_highest_format_of_its_games(made, tmp_path):
    backups = (made.plain, made.in_archive, made.in_redis)
    assert [lines_of(file)[0]["format"] for file in backups] == [1, 2, 2]
    target = Server(tmp_path)
    assert target.command("restore", made.in_redis).returncode == 0
    try:
        game = RemoteGame(target.start().api, made.ruled.created)
        assert game.view()["house_rules"] == HOUSE_RULES
        assert game.move(*game.turn()).status_code == 200
    finally:
        target.stop()


@pytest.mark.slow
def test_the_last_release_restores_a_backup_unless_it_has_house_rules(made, release, tmp_path):
    target = Server(tmp_path, program=release.program)
    for backup in (made.in_archive, made.in_redis):
        assert "needs a newer release" in one_line_failure(target.command("restore", backup))
    assert not target.data.exists()
    assert target.command("restore", made.plain).returncode == 0
    try:
        game = RemoteGame(target.start().api, made.playing.created)
        assert game.move(*game.turn()).status_code == 200
        assert RemoteGame(target.api, made.ended.created).view()["status"] == "finished"
    finally:
        target.stop()


def with_a_newer_game(lines):
    game = next(line for line in lines if line["kind"] == "live")
    game["entries"][0][0] = json.dumps({"format": 99})
    return lines


@pytest.mark.parametrize(
    "changed",
    [
        lambda lines: [lines[0] | {"format": 99}, *lines[1:]],
        lambda lines: [{"kind": "stoneage-backup", "format": 99, "id": {"a": 1}}, ["no", "object"]],
        lambda lines: [*lines[:-1], {"kind": "account", "name": "Ada"}, lines[-1]],
        with_a_newer_game,
    ],
    ids=["its number", "other shapes", "another kind of line", "a game"],
)
def test_a_newer_backup_is_refused_before_anything_is_written(made, stoneage, tmp_path, changed):
    backup = write_lines(tmp_path / "newer.gz", changed(lines_of(made.plain)))
    status, _, err = stoneage("restore", backup, "--data", tmp_path / "data")
    assert status == 2
    assert NEWER in err
    assert not (tmp_path / "data").exists()


def test_a_file_of_another_program_is_not_taken_for_a_newer_backup(stoneage, tmp_path):
    other = write_lines(tmp_path / "other.gz", [{"kind": "recipe", "format": 99}])
    assert "is not a backup" in stoneage("restore", other, "--data", tmp_path / "data").err


@pytest.mark.parametrize(
    "changed",
    [
        lambda lines: [*lines[:-1], {"stored": {"format": 99, "record": []}}],
        lambda lines: [{"format": 99, "seq": 1, "blocks": []}, {"trailer": 1}],
    ],
    ids=["its last line", "its commits"],
)
def test_a_newer_archive_file_is_named_by_each_command_and_left_alone(
    made, stoneage, tmp_path, changed
):
    data = tmp_path / "data"
    lines = changed(lines_of(archive_file(made.server.data, made.ended)))
    file = write_lines(archive_file(data, made.ended), lines)
    before = file.read_bytes()
    commands = [("restore", made.plain), ("backup", tmp_path / "out.gz"), ("rebuild",)]
    with EmbeddedRedis(data), Server(tmp_path).redis() as client:
        for words in (*commands, ("erase-name", "Ada")):
            assert NEWER in one_line_failure(Server(tmp_path).command(*words)), words
        assert client.dbsize() == 0
    for command in ("verify", "replay"):
        status, out, err = stoneage(command, file)
        assert (status, NEWER in out + err) == (2, True), command
    assert file.read_bytes() == before
    assert not (tmp_path / "out.gz").exists()
