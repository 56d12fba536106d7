"""A backup is tested by restoring it and playing on."""

import gzip
import json
import subprocess
from types import SimpleNamespace

import pytest

from stoneage.embedded.launcher import EmbeddedRedis
from stoneage.proof.export import parse_export
from stoneage.proof.verdict import audit
from stoneage.store.keys import META, keys_of
from tests.operations.chores import BOTS, archived, one_line_failure
from tests.support.api import RemoteGame, bearer
from tests.support.processes import STONEAGE, Server, environment, stoneage

SECRETS = {"secret": "a secret for tokens", "signing_key": "a-secret-for-signatures"}
ODD_BYTES = bytes(range(256))


@pytest.fixture
def target(tmp_path):
    """A server that has not been started yet."""
    server = Server(tmp_path, env={"archive_after_seconds": 0})
    yield server
    if server.process:
        server.stop()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup made during play, of a server that has since gone on and then stopped."""
    folder = tmp_path_factory.mktemp("saved")
    server = Server(folder, env={"archive_after_seconds": 0}).start()
    try:
        assert server.command("partitions", 3).returncode == 0
        key = server.command("keys", "add", "portal").stdout.strip()
        api, file = server.api, folder / "backup.gz"
        ended = api.create(BOTS)
        archived(server, ended)
        playing = api.create([{"name": "Åse 石"}, {"bot": "greedy"}])
        playing.play(stop=lambda view: view["round"] == 2)
        waiting = api.create([{"name": "Ada"}, {}], public=True)
        clocked, doomed = api.create(clock={"seconds": 600}), api.create()
        views = {game.id: game.settled() for game in (playing, clocked)}
        plant_a_key_of_each_type(server)
        with subprocess.Popen([STONEAGE, "backup", file, "--data", server.data]) as backup:
            racing = [api.create(BOTS)]
            while backup.poll() is None:
                racing[-1].view_when(lambda view: view["round"] > 4)
                racing.append(api.create(BOTS))
        assert backup.returncode == 0
        doomed.post("/resign", 0).raise_for_status()
        archived(server, doomed)
        export, signing_keys = ended.export(), api.get("/v1/signing-keys").json()
        for game in racing:
            game.ended()
        return SimpleNamespace(**locals(), histories={game.id: game.events() for game in racing})
    finally:
        server.stop()


def plant_a_key_of_each_type(server):
    with server.redis() as redis:
        name = keys_of(META).named
        redis.set(name("x:string"), ODD_BYTES, ex=3600)
        redis.hset(name("x:hash"), ODD_BYTES, ODD_BYTES)
        redis.sadd(name("x:set"), "one", "two")
        redis.zadd(name("x:zset"), {"near": 0.1, "far": float("inf")})
        redis.rpush(name("x:list"), "b", "a", "b")
        redis.xadd(name("x:stream"), {"field": ODD_BYTES}, id="7-7")


def lines_of(file):
    return [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]


def saved_keys(file):
    return {
        line["name"]: (line["type"], bool(line["expires_ms"]), line["items"])
        for line in lines_of(file)
        if line["kind"] == "key" and line["name"].startswith("x:")
    }


def test_play_goes_on_from_a_backup_with_the_old_tokens(saved, target):
    assert saved.file.stat().st_mode & 0o077 == 0
    restored = target.command("restore", saved.file)
    assert restored.returncode == 0, restored.stderr
    api = target.start().api
    ended, playing, waiting, clocked = (
        RemoteGame(api, game.created)
        for game in (saved.ended, saved.playing, saved.waiting, saved.clocked)
    )

    assert ended.export() == saved.export
    assert playing.view() == saved.views[playing.id]
    assert [game["id"] for game in api.get("/v1/lobby").json()["games"]] == [waiting.id]
    waiting.join(1)
    assert waiting.move(*waiting.turn()).status_code == 200
    assert api.post("/v1/games", json={"seats": BOTS}, headers=bearer(saved.key)).status_code == 201
    assert api.get("/v1/signing-keys").json() == saved.signing_keys
    assert "3" in target.command("partitions").stdout

    # The time that the server was away is not taken from the player.
    before = saved.views[clocked.id]
    after = clocked.view_when(lambda view: view["seq"] > before["seq"])
    assert after["decision"]["id"] == before["decision"]["id"]
    assert after["clock"]["deadline"] > before["clock"]["deadline"]

    playing.play(stop=lambda view: view["round"] == 3)
    playing.post("/resign", 0).raise_for_status()
    archived(target, playing)
    assert audit(parse_export(playing.get("/export").text)).fault is None


def test_games_saved_between_two_commits_end_as_they_did_the_first_time(saved, target):
    kinds = {line["id"]: line["kind"] for line in lines_of(saved.file) if "entries" in line}
    racing = [game for game in saved.racing if game.id in kinds]
    assert "live" in {kinds[game.id] for game in racing}
    assert target.command("restore", saved.file).returncode == 0
    target.start()
    for old in racing:
        game = RemoteGame(target.api, old.created)
        assert game.ended()["status"] == "finished"
        assert game.events() == saved.histories[game.id]


def test_keys_of_every_type_come_back_byte_for_byte(saved, target, tmp_path):
    assert target.command("restore", saved.file).returncode == 0
    with EmbeddedRedis(target.data):
        assert target.command("backup", tmp_path / "again.gz").returncode == 0
        with target.redis() as redis:
            name = keys_of(META).named
            assert redis.strlen(name("x:string")) == len(ODD_BYTES)
            assert 0 < redis.ttl(name("x:string")) <= 3600
            assert redis.lrange(name("x:list"), 0, -1) == ["b", "a", "b"]
            assert redis.zscore(name("x:zset"), "near") == 0.1
    assert len(saved_keys(saved.file)) == 6
    assert saved_keys(tmp_path / "again.gz") == saved_keys(saved.file)


def test_a_game_that_the_surviving_archive_has_seen_end_is_not_played_again(saved, target):
    target.env["archive"] = saved.server.data / "archive"
    assert "Left as the archive has them" in target.command("restore", saved.file).stdout
    assert RemoteGame(target.start().api, saved.doomed.created).view()["status"] == "finished"


def test_a_damaged_backup_changes_nothing(saved, target, tmp_path):
    whole = saved.file.read_bytes()
    text = gzip.decompress(whole)
    damaged = [
        (whole[:-30], "cut short"),
        (gzip.compress(text[: text.rindex(b'{"kind":"end"')]), "cut short"),
        (whole[:-8] + bytes(4) + whole[-4:], "damaged"),
        (gzip.compress(text.replace(b'"format":1', b'"format":2', 1)), "newer release"),
        (b"", "not a backup"),
        (b"Ada's shopping list", "not a backup"),
    ]
    with EmbeddedRedis(target.data), target.redis() as redis:
        for content, complaint in damaged:
            (tmp_path / "bad").write_bytes(content)
            assert complaint in one_line_failure(target.command("restore", tmp_path / "bad"))
        assert redis.dbsize() == 0
    assert not (target.data / "archive").exists()


def test_an_interrupted_restore_can_be_run_again_but_a_whole_one_cannot(saved, target):
    blocked = target.data / "archive" / saved.ended.id[-2:]
    blocked.parent.mkdir(parents=True)
    blocked.touch()
    assert "archive" in one_line_failure(target.command("restore", saved.file))
    blocked.unlink()
    assert target.command("restore", saved.file).returncode == 0
    assert "holds a server's data" in one_line_failure(target.command("restore", saved.file))
    target.start()
    assert "stop the services" in one_line_failure(target.command("restore", saved.file))
    assert RemoteGame(target.api, saved.ended.created).export() == saved.export


def test_a_backup_replaces_no_file_and_says_what_it_could_not_find(saved, tmp_path):
    server = saved.server
    assert "exists already" in one_line_failure(server.command("backup", saved.file))
    assert "cannot write" in one_line_failure(server.command("backup", tmp_path / "no" / "file"))
    elsewhere = {"archive": tmp_path / "elsewhere", "data": server.data}
    done = stoneage("backup", tmp_path / "partial.gz", env=elsewhere)
    assert "STONEAGE_ARCHIVE" in one_line_failure(done, 1)
    assert stoneage("backup", tmp_path / "live.gz", "--no-archive", env=elsewhere).returncode == 0
    assert {path.name for path in tmp_path.iterdir()} == {"live.gz", "partial.gz"}


def test_secrets_from_the_environment_travel_through_a_pipe(start_server, target, tmp_path):
    server = start_server(env=SECRETS)
    game = server.api.create()
    game.settled()
    forgetful = stoneage("backup", tmp_path / "forgetful.gz", "--data", server.data)
    assert "STONEAGE_SECRET" in one_line_failure(forgetful, 1)

    def piped(*words, content=None, **settings):
        env = environment(**settings)
        return subprocess.run([STONEAGE, *words], input=content, env=env, capture_output=True)

    backup = piped("backup", "-", data=server.data, **SECRETS).stdout
    assert piped(
        "restore", "-", "--print-secrets", content=backup
    ).stdout.decode().splitlines() == [
        "STONEAGE_SECRET='a secret for tokens'",
        "STONEAGE_SIGNING_KEY=a-secret-for-signatures",
    ]
    for wrong in ({}, {"secret": "another secret altogether"}):
        refused = piped("restore", "-", content=backup, data=target.data, **wrong)
        assert b"STONEAGE_SECRET" in one_line_failure(refused)
    assert piped("restore", "-", content=backup, data=target.data, **SECRETS).returncode == 0
    target.env |= SECRETS
    again = RemoteGame(target.start().api, game.created)
    assert again.move(*again.turn()).status_code == 200
