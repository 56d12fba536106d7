"""What a release left behind opens whole: its data folder, its backup and its exports."""

import gzip
import json
import shutil

import pytest
from standardwebhooks.webhooks import Webhook

from tests.support.api import RemoteGame
from tests.support.platforms import Platform
from tests.support.processes import Server
from tests.support.recording import (
    NEVER_EXPIRE,
    RELEASES,
    holds,
    keen_buyer,
    record,
    recorded_receiver,
    signed,
)
from tests.support.waiting import until

KEPT = sorted(folder.name for folder in RELEASES.iterdir() if folder.is_dir())


@pytest.fixture(scope="module", params=[*KEPT, pytest.param("afresh", marks=pytest.mark.long)])
def recording(request, tmp_path_factory):
    """Each kept recording, and a new one, which shows that `make fixtures` works."""
    if request.param in KEPT:
        return RELEASES / request.param
    folder = tmp_path_factory.mktemp("recording") / "afresh"
    record(request.getfixturevalue("release"), folder)
    return folder


@pytest.fixture
def known(recording):
    return json.loads((recording / "known.json").read_text(encoding="utf-8"))


@pytest.fixture
def receiver():
    with recorded_receiver() as listening:
        yield listening


@pytest.fixture
def reopened(tmp_path, receiver):
    """A server that is not started yet. It stops before the receiver gives up its port."""
    # An older Redis on the PATH could not read the files of the one that stoneage installs.
    server = Server(tmp_path, env={**NEVER_EXPIRE, "webhooks_allow_private": "true"})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", "")
        yield server
    if server.process:
        server.stop()


def games_of(server, known):
    games = {}
    for name, recorded in known["games"].items():
        games[name] = RemoteGame(server.api, recorded["created"])
        games[name].tokens = recorded["tokens"]
    return games


def assert_views_are_as_recorded(games, known):
    for name, game in games.items():
        for viewer, old in known["games"][name]["views"].items():
            new = game.view(None if viewer == "spectator" else int(viewer))
            if name == "clocked":
                # After an outage, one more commit starts the open clock afresh.
                assert new["clock"]["banks_ms"] == old["clock"]["banks_ms"]
                old = {key: old[key] for key in old.keys() - {"seq", "hash", "clock"}}
            assert holds(old, new), (name, viewer, old, new)


def assert_the_key_and_its_webhook_work(server, games, known, receiver):
    platform, webhook = Platform(server.url, known["key"]), known["webhook"]
    listed = platform.get("/v1/games").raise_for_status().json()["games"]
    assert {game["ref"]: game["id"] for game in listed} == {
        "first": games["archived"].id,
        "second": games["keyed"].id,
        "third": games["finished"].id,
    }
    results = platform.results(2)["results"]
    assert [result["ref"] for result in results[:2]] == ["first", "third"]
    assert platform.get("/v1/games?ref=first&status=" + results[0]["status"]).json()["games"]
    platform.post(f"/v1/webhooks/{webhook['id']}/resend").raise_for_status()
    (owed,) = receiver.wait_for("game.ended")
    assert owed["data"]["game"] == games["finished"].id
    new = platform.create()
    assert [event["data"]["game"] for event in receiver.wait_for("game.started")] == [new.id]
    for heard in receiver.heard:
        assert Webhook(webhook["secret"]).verify(heard.body, heard.headers) == heard.event


def assert_an_archived_game_can_be_forked(game):
    at = max(each["seq"] for each in game.commits() if each["events"][-1].get("decision"))
    before = game.view(at=at)
    seats = [{"name": f"Seat {each['seat']}"} for each in before["players"]]
    created = game.post("/fork", body={"at": at, "seats": seats}).raise_for_status().json()
    view = RemoteGame(game.api, created).settled()
    assert (view["fork"]["hash"], view["spots"]) == (before["hash"], before["spots"])


def assert_every_game_ends_and_verifies(server, games, known, stoneage, saved):
    lobby = server.api.get("/v1/lobby").json()["games"]
    assert [game["id"] for game in lobby] == [games["waiting"].id]
    games["waiting"].join(1, nonce="at-last")
    games["waiting"].move(*games["waiting"].turn()).raise_for_status()
    games["waiting"].settled()
    games["waiting"].post("/resign", 0).raise_for_status()
    for name in ("running", "clocked", "keyed"):
        assert games[name].play(keen_buyer())["result"]["reason"] in ("cards", "buildings")
    causes = [commit["cause"] or {} for commit in games["clocked"].commits()]
    assert "clock" not in [cause["by"] for cause in causes if "move" in cause]

    keys = saved(json.dumps(known["signing_keys"]).encode(), "keys.json")
    for name, game in games.items():
        ran = stoneage("verify", saved(signed(game).get("/export").content), "--key", keys)
        assert (ran.status, ": verified" in ran.out) == (0, True), (name, ran)


@pytest.mark.slow
def test_a_data_folder_opens_is_rebuilt_and_plays_on(
    recording, known, reopened, receiver, stoneage, saved
):
    shutil.unpack_archive(recording / "data.tar.gz", reopened.data.parent)
    games = games_of(reopened.start(), known)
    assert_views_are_as_recorded(games, known)
    for name in ("archived", "finished", "aborted", "running"):
        export = gzip.decompress((recording / f"exports/{name}.jsonl.gz").read_bytes())
        assert games[name].get("/export").content == export, name

    before_rebuild = games["running"].view(0)
    with reopened.redis() as redis:
        assert redis.delete(*redis.keys("stoneage:*:view:*"), *redis.keys("stoneage:*:lobby"))
    rebuilt = reopened.command("rebuild")
    assert rebuilt.returncode == 0, rebuilt.stderr
    assert_views_are_as_recorded(games, known)
    # The view that the release stored lacked the newer fields, and was served with them even so.
    assert games["running"].view(0) == before_rebuild

    assert_an_archived_game_can_be_forked(games["archived"])
    assert_the_key_and_its_webhook_work(reopened, games, known, receiver)
    assert_every_game_ends_and_verifies(reopened, games, known, stoneage, saved)
    assert games["keyed"].id in [
        each["data"]["game"] for each in receiver.wait_for("game.ended", 2)
    ]
    assert reopened.command("status").returncode == 0


@pytest.mark.slow
def test_a_backup_is_restored_and_plays_on(recording, known, reopened, receiver, stoneage, saved):
    restored = reopened.command("restore", recording / "backup.gz")
    assert restored.returncode == 0, restored.stderr
    games = games_of(reopened.start(), known)
    assert_views_are_as_recorded(games, known)
    until(
        lambda: games["finished"].get("/review").raise_for_status().status_code == 200, "a review"
    )
    assert_the_key_and_its_webhook_work(reopened, games, known, receiver)
    assert_every_game_ends_and_verifies(reopened, games, known, stoneage, saved)


def test_exports_verify_and_replay(recording, known, stoneage, saved):
    keys = saved(json.dumps(known["signing_keys"]).encode(), "keys.json")
    for name in ("archived", "finished", "aborted"):
        export = recording / f"exports/{name}.jsonl.gz"
        (found,) = json.loads(stoneage("verify", export, "--key", keys, "--json").out)["files"]
        assert found["verdict"] == "verified", found
        replayed = json.loads(stoneage("replay", export, "--json").out)
        assert replayed["hash"] == known["games"][name]["views"]["spectator"]["hash"]
    unfinished = stoneage("verify", recording / "exports/running.jsonl.gz", "--json")
    assert (unfinished.status, json.loads(unfinished.out)["ok"]) == (0, True)
