import gzip
import os
import re

import pytest

from stoneage.archive.files import Archive, ArchiveError, pack, unpack
from stoneage.history.commit import Entry
from stoneage.history.record import Record
from stoneage.history.stored_game import StoredGame
from tests.support.api import RemoteGame, problem
from tests.support.archiving import (
    AT_ONCE,
    BOTS,
    NEVER,
    archive_now,
    in_redis,
    metric,
    resigned,
    until_archived,
)
from tests.support.operating import one_line_failure
from tests.support.processes import stoneage as run_command
from tests.support.samples import plain
from tests.support.seaweed import BUCKET, NO_LISTING, real_s3
from tests.support.waiting import until


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        with real_s3(tmp_path_factory.mktemp("s3")) as (variables, files):
            for name, value in variables.items():
                patch.setenv(name, value)
            yield files


@pytest.fixture(params=["folder", pytest.param("s3", marks=pytest.mark.slow)])
def location(request, tmp_path):
    if request.param == "folder":
        return str(tmp_path / "archive")
    request.getfixturevalue("s3")
    return f"s3://{BUCKET}/{tmp_path.name}"


def everything_about(game, seat, move):
    last = game.ended()["seq"]
    rival = {**move, "move": {"type": "starve"}}
    return {
        "views": [game.view(viewer, at=at) for viewer in (None, 0) for at in (1, last // 2, last)],
        "view": game.view(0),
        "moves": game.get("/moves", 0).json(),
        "commits": game.commits(),
        "late commits": game.get("/events", after=last - 3).json(),
        "luck": game.get("/luck").json(),
        "export": game.get("/export").content,
        "repeated move": game.move(seat, move).raise_for_status().json(),
        "rival move": problem(game.move(seat, rival)),
        "new move": problem(game.move(seat, {**move, "decision": 99_999})),
    }


@pytest.mark.slow
def test_an_archived_game_answers_just_as_it_did_from_redis(
    start_server, location, stoneage, saved
):
    server = start_server(env={**NEVER, "archive": location})
    game = server.api.create([{"name": "Ada"}, *BOTS])
    seat, move = game.turn()
    game.move(seat, move)
    until(lambda: game.post("/resign", 0).status_code == 200)
    game.ended()
    until(lambda: "signature" in game.export()[-1])
    before = everything_about(game, seat, move)

    archive_now(server, game)
    game = RemoteGame(server.api, game.created)
    assert everything_about(game, seat, move) == before
    with server.redis() as redis:
        assert all(redis.ttl(key) > 0 for key in redis.keys(f"*{game.id}*"))
    rebuilt = server.command("rebuild")
    assert (rebuilt.returncode, "1 archived" in rebuilt.stdout) == (0, True), rebuilt
    assert game.view(0) == before["view"]
    assert problem(server.api.get(f"/v1/games/0-{'a' * 24}"))[0] == 404

    assert f"{game.id} seat 0" in server.command("erase-name", "Ada").stdout
    assert game.view()["players"][0]["name"] is None
    key = game.export()[-1]["signature"]["key"]
    kept = saved(pack(Archive(location).read(game.id)), "game.jsonl.gz")
    assert stoneage("verify", kept, "--key", key).status == 0


@pytest.mark.slow
def test_a_game_stays_in_redis_while_the_archive_fails_and_moves_once_it_works(
    start_server, tmp_path, stoneage
):
    archive = tmp_path / "archive"
    archive.mkdir()
    server = start_server(env={**AT_ONCE, "archive": archive})
    away = archive.rename(tmp_path / "away")
    archive.write_text("a file where the folder should be")
    game = resigned(server)
    server.wait_for_line("could not archive")
    assert in_redis(server, game)
    assert "signature" in game.export()[-1]
    assert metric(server, "stoneage_archive_failures_total") >= 1
    archive.unlink()
    away.rename(archive)
    until_archived(server, game)
    assert ": verified" in stoneage("verify", archive).out


def a_stored_game():
    record = Record({"seq": str(plain().game.seq), "players": "3", "name:0": "Ada\n\u2028李"})
    return StoredGame(f"0-{'a' * 24}", record, plain().entries)


def test_a_game_reads_back_with_its_private_fields(location):
    archive, game = Archive(location), a_stored_game()
    assert (archive.read(game.id), list(archive.games())) == (None, [])
    archive.write(game)
    assert (archive.read(game.id), list(archive.games())) == (game, [game.id])


@pytest.mark.parametrize("lost", ["everything", "a commit"])
def test_a_copy_that_does_not_read_back_the_same_is_no_copy(tmp_path, monkeypatch, lost):
    short = pack(a_stored_game()._replace(entries=plain().entries[1:]))

    def faulty_disk(descriptor):
        for draft in tmp_path.rglob("*.draft"):
            draft.write_bytes(b"" if lost == "everything" else short)

    monkeypatch.setattr(os, "fsync", faulty_disk)
    with pytest.raises(ArchiveError):
        Archive(str(tmp_path)).write(a_stored_game())


@pytest.mark.slow
def test_an_archive_that_refuses_us_is_not_taken_for_an_empty_one(s3, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    monkeypatch.setattr(type(s3), "cachable", False)
    archive = Archive(f"s3://{BUCKET}/refused")
    with pytest.raises(ArchiveError, match="cannot read"):
        archive.read(f"0-{'a' * 24}")
    with pytest.raises(ArchiveError, match="cannot list the archive"):
        list(archive.games())


@pytest.mark.slow
def test_no_server_starts_on_a_bucket_that_it_cannot_use(s3, tmp_path, monkeypatch):
    def refusal(bucket):
        words = ("up", "--port", 0, "--data", tmp_path / bucket)
        return one_line_failure(run_command(*words, env={"archive": f"s3://{bucket}/games"}))

    assert "create it, or correct STONEAGE_ARCHIVE" in refusal("mistyped")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", NO_LISTING)
    assert "allow s3:ListBucket" in refusal(BUCKET)


def test_the_archive_leaves_out_the_hashes_that_follow_and_keeps_a_damaged_log_as_it_is():
    game = a_stored_game()
    assert gzip.decompress(pack(game)).count(b'"hash"') == 2
    for damage in (b"not JSON", game.entries[3].commit, game.entries[9].commit.replace(b"1", b"2")):
        damaged = game._replace(entries=[*game.entries[:9], Entry(damage), *game.entries[10:]])
        assert unpack(game.id, pack(damaged)) == damaged


def test_a_change_to_an_abridged_commit_is_caught(stoneage, saved):
    text = gzip.decompress(pack(a_stored_game()))
    assert stoneage("verify", saved(text, "sound.jsonl")).status == 0
    lines = text.split(b"\n")
    lines[5] = re.sub(rb'"at":"[^"]*"', re.search(rb'"at":"[^"]*"', lines[4])[0], lines[5])
    assert lines != text.split(b"\n")
    assert stoneage("verify", saved(b"\n".join(lines), "changed.jsonl")).status == 1
