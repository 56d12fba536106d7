"""A backup is tested by restoring it and playing on."""

import gzip
import io
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import redis
from standardwebhooks.webhooks import Webhook

from stoneage.backup.errors import BackupError
from stoneage.backup.file_format import check
from stoneage.embedded.launcher import EmbeddedRedis
from stoneage.proof.export import parse_export
from stoneage.proof.verdict import audit
from stoneage.store.deployment.registry import PARTITIONS
from stoneage.store.keys import keys_of
from stoneage.store.notices import watchlist
from stoneage.store.partitions import META
from tests.support.api import RemoteGame, bearer
from tests.support.operating import BOTS, archived, one_line_failure
from tests.support.platforms import Platform, Receiver, add_key
from tests.support.processes import STONEAGE, Server, environment, stoneage
from tests.support.waiting import until

SECRETS = {"secret": "a secret for tokens", "signing_key": "a-secret-for-signatures"}
ODD_BYTES = bytes(range(256))
WARNING_MS = 10**13

pytestmark = pytest.mark.slow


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
        key = add_key(server.redis_url)
        api, file = server.api, folder / "backup.gz"
        ended = api.create(BOTS)
        archived(server, ended)
        playing = api.create([{"name": "Åse 石"}, {"bot": "greedy"}])
        playing.play(stop=lambda view: view["round"] == 2)
        waiting = api.create([{"name": "Ada"}, {}], public=True)
        clocked, doomed = api.create(clock={"seconds": 600}), api.create()
        views = {game.id: game.settled() for game in (playing, clocked)}
        plant_a_key_of_each_type(server)
        racing = [api.create(BOTS)]
        with ThreadPoolExecutor() as threads:
            backup = threads.submit(server.command, "backup", file)
            while racing[-1].view_when(lambda view: view["round"] > 2) and not backup.done():
                racing.append(api.create(BOTS))
        assert backup.result().returncode == 0
        doomed.post("/resign", 0).raise_for_status()
        archived(server, doomed)
        export, signing_keys = ended.export(), api.get("/v1/signing-keys").json()
        for game in racing:
            game.ended()
        return SimpleNamespace(**locals(), histories={game.id: game.events() for game in racing})
    finally:
        server.stop()


def plant_a_key_of_each_type(server):
    with server.redis() as client:
        name = keys_of(META).named
        client.set(name("x:string"), ODD_BYTES, ex=3600)
        client.hset(name("x:hash"), ODD_BYTES, ODD_BYTES)
        client.sadd(name("x:set"), "one", "two")
        client.zadd(name("x:zset"), {"near": 0.1, "far": float("inf")})
        client.rpush(name("x:list"), "b", "a", "b")
        client.xadd(name("x:stream"), {"field": ODD_BYTES}, id="7-7")
        client.zadd(watchlist.key_of(0), {"0-slow": WARNING_MS})


def lines_of(file):
    return [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]


@pytest.fixture(scope="module")
def restored(saved, tmp_path_factory):
    """Another server, running on from that backup."""
    server = Server(tmp_path_factory.mktemp("restored"), env={"archive_after_seconds": 0})
    done = server.command("restore", saved.file)
    assert done.returncode == 0, done.stderr
    yield server.start()
    server.stop()


def test_play_goes_on_from_a_backup_with_the_old_tokens(saved, restored):
    assert saved.file.stat().st_mode & 0o077 == 0
    api = restored.api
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
    assert restored.redis().zscore(PARTITIONS, "count") == 3

    # The time that the server was away is not taken from the player.
    before = saved.views[clocked.id]
    after = clocked.view_when(lambda view: view["seq"] > before["seq"])
    assert after["decision"]["id"] == before["decision"]["id"]
    assert after["clock"]["deadline"] > before["clock"]["deadline"]

    playing.play(stop=lambda view: view["round"] == 3)
    playing.post("/resign", 0).raise_for_status()
    archived(restored, playing)
    assert audit(parse_export(playing.get("/export").text)).fault is None


def test_games_saved_between_two_commits_end_as_they_did_the_first_time(saved, restored):
    kinds = {line["id"]: line["kind"] for line in lines_of(saved.file) if "entries" in line}
    racing = [game for game in saved.racing if game.id in kinds]
    assert "live" in {kinds[game.id] for game in racing}
    for old in racing:
        game = RemoteGame(restored.api, old.created)
        assert game.ended()["status"] == "finished"
        assert game.events() == saved.histories[game.id]


def test_keys_of_every_type_come_back_byte_for_byte(restored):
    name = keys_of(META).named
    with redis.from_url(restored.redis_url, protocol=2) as client:
        assert client.get(name("x:string")) == ODD_BYTES
        assert 0 < client.ttl(name("x:string")) <= 3600
        assert client.hgetall(name("x:hash")) == {ODD_BYTES: ODD_BYTES}
        assert client.smembers(name("x:set")) == {b"one", b"two"}
        assert client.zmscore(name("x:zset"), ["near", "far"]) == [0.1, float("inf")]
        assert client.lrange(name("x:list"), 0, -1) == [b"b", b"a", b"b"]
        assert client.xrange(name("x:stream")) == [(b"7-7", {b"field": ODD_BYTES})]


def test_a_warning_of_a_deadline_is_still_due_after_a_restore(restored):
    with restored.redis() as client:
        assert client.zscore(watchlist.key_of(0), "0-slow") == WARNING_MS


def test_a_restore_is_refused_beside_running_services(saved, restored):
    assert "stop the services" in one_line_failure(restored.command("restore", saved.file))


def test_a_game_that_the_surviving_archive_has_seen_end_is_not_played_again(saved, target):
    target.env["archive"] = saved.server.data / "archive"
    assert "Left as the archive has them" in target.command("restore", saved.file).stdout
    assert RemoteGame(target.start().api, saved.doomed.created).view()["status"] == "finished"


def test_a_damaged_file_in_the_archive_is_mended_from_the_backup(saved, target):
    damaged = target.data / "archive" / saved.ended.id[-2:] / f"{saved.ended.id}.jsonl.gz"
    damaged.parent.mkdir(parents=True)
    damaged.write_bytes(b"not gzip")
    assert target.command("restore", saved.file).returncode == 0
    assert RemoteGame(target.start().api, saved.ended.created).export() == saved.export


def test_a_damaged_backup_changes_nothing(saved, target, tmp_path):
    whole = saved.file.read_bytes()
    text = gzip.decompress(whole)
    damaged = [
        (whole[:-30], "cut short"),
        (gzip.compress(text[: text.rindex(b'{"kind":"end"')]), "cut short"),
        (whole[:-8] + bytes(4) + whole[-4:], "damaged"),
        (
            gzip.compress(re.sub(rb'"format":\d', b'"format":99', text, count=1)),
            "needs a newer stoneage",
        ),
        (b"", "not a backup"),
        (b"Ada's shopping list", "not a backup"),
    ]
    for content, complaint in damaged:
        file = io.BytesIO(content)
        with pytest.raises(BackupError, match=complaint):
            check(file)
    (tmp_path / "bad").write_bytes(damaged[0][0])
    with EmbeddedRedis(target.data), target.redis() as client:
        assert "cut short" in one_line_failure(target.command("restore", tmp_path / "bad"))
        assert client.dbsize() == 0
    assert not (target.data / "archive").exists()


def test_an_interrupted_restore_can_be_run_again_but_a_whole_one_cannot(saved, target):
    blocked = target.data / "archive" / saved.ended.id[-2:]
    blocked.parent.mkdir(parents=True)
    blocked.touch()
    assert "archive" in one_line_failure(target.command("restore", saved.file))
    assert "partly restored" in one_line_failure(target.command("up", "--port", 0))
    blocked.unlink()
    assert target.command("restore", saved.file).returncode == 0
    refusal = one_line_failure(target.command("restore", saved.file))
    assert f"{target.data} holds a server's data" in refusal
    assert list(target.data.glob(f"archive/*/{saved.ended.id}.*"))


def test_a_backup_replaces_no_file_and_says_what_it_could_not_find(saved, tmp_path):
    server = saved.server
    assert "exists already" in one_line_failure(server.command("backup", saved.file))
    assert "cannot write" in one_line_failure(server.command("backup", tmp_path / "no" / "file"))
    elsewhere = {"archive": tmp_path / "elsewhere", "data": server.data}
    done = stoneage("backup", tmp_path / "partial.gz", env=elsewhere)
    assert "STONEAGE_ARCHIVE" in one_line_failure(done, 1)
    assert stoneage("backup", tmp_path / "live.gz", "--no-archive", env=elsewhere).returncode == 0
    assert {path.name for path in tmp_path.iterdir()} == {"live.gz", "partial.gz"}


@pytest.fixture
def receiver():
    with Receiver(status=500) as failing:
        yield failing


def test_secrets_from_the_environment_still_open_seats_and_sign_what_a_platform_is_owed(
    start_server, target, receiver, tmp_path
):
    settings = SECRETS | {"webhooks_allow_private": "true"}
    server = start_server(env=settings)
    platform = Platform.of(server)
    hook, game = platform.hook(receiver.url, events=["game.started"]), platform.create()
    until(lambda: platform.failures(hook), "a delivery to fail")
    server.stop()
    forgetful = stoneage("backup", tmp_path / "forgetful.gz", "--data", server.data)
    assert "STONEAGE_SECRET" in one_line_failure(forgetful, 1)
    keyless = {"data": server.data, "secret": SECRETS["secret"]}
    noted = stoneage("backup", tmp_path / "keyless.gz", env=keyless)
    assert (noted.returncode, "STONEAGE_SIGNING_KEY" in noted.stderr) == (0, True)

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
    target.env |= settings
    receiver.status = 204
    again = RemoteGame(target.start().api, game.created)
    assert again.move(*again.turn()).status_code == 200
    receiver.wait_for("game.started")
    heard = receiver.heard[-1]
    assert Webhook(hook["secret"]).verify(heard.body, heard.headers)["data"]["game"] == game.id
