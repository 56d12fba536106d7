"""Logs outlive code: what earlier releases wrote must open, play on and verify."""

import gzip
import json
import shutil

import pytest
import redis

from tests.support.api import RemoteGame
from tests.support.games import jsonl
from tests.support.paths import FIXTURES
from tests.support.recording import NEVER_EXPIRE, holds
from tests.support.waiting import until


def test_every_kept_export_verifies_with_its_signature_and_replays(stoneage):
    ran = stoneage("verify", FIXTURES / "exports", "--json")
    players = set()
    for found in json.loads(ran.out)["files"]:
        assert found["verdict"] == "verified", found
        assert "unsigned" not in [gap["code"] for gap in found["unchecked"]]
        # Where names are unproven, `verify` gives the winner by seat and `replay` by name.
        assert found["outcome"].partition(" win")[2] in stoneage("replay", found["file"]).out
        assert " win" in found["outcome"]
        players.add(len(json.loads(stoneage("replay", found["file"], "--json").out)["players"]))
    assert players == {2, 3, 4}


@pytest.mark.parametrize("stored", sorted((FIXTURES / "stored").iterdir()), ids=lambda p: p.name)
def test_a_kept_data_set_opens_plays_on_and_verifies(
    stored, redis_url, start_server, stoneage, saved, tmp_path
):
    with redis.Redis.from_url(redis_url) as client, client.pipeline() as loading:
        for line in gzip.decompress((stored / "redis.jsonl.gz").read_bytes()).splitlines():
            loading.execute_command(*json.loads(line))
        loading.execute()
    archive = shutil.copytree(stored / "archive", tmp_path / "archive")
    server = start_server(env={"redis_url": redis_url, "archive": archive, **NEVER_EXPIRE})
    known = json.loads((stored / "games.json").read_text())
    games = {status: RemoteGame(server.api, each["created"]) for status, each in known.items()}
    for status, game in games.items():
        game.tokens = known[status]["tokens"]
        assert holds(known[status]["view"], game.view()), status
    stored_views = [games["running"].view(seat) for seat in (0, 1)]
    assert server.command("rebuild").returncode == 0
    assert holds(stored_views, [games["running"].view(seat) for seat in (0, 1)])
    for status, game in games.items():
        assert holds(known[status]["view"], game.view()), status

    running, waiting = games["running"], games["waiting"]
    hidden = [running.view(seat)["players"][seat]["face_down"] for seat in (0, 1)]
    assert any(card for cards in hidden for card in cards)
    assert [game["id"] for game in server.api.get("/v1/lobby").json()["games"]] == [waiting.id]
    waiting.join(1, nonce="at-last")
    for game in (running, waiting):
        next_round = game.settled()["round"] + 1
        game.play(stop=lambda view, next_round=next_round: view["round"] == next_round)
        game.post("/resign", 0).raise_for_status()
    assert [player["face_down"] for player in running.ended()["players"]] == hidden

    keys = saved(server.api.get("/v1/signing-keys").content, "keys.json")
    for game in games.values():
        until(lambda game=game: "signature" in game.export()[-1])
        ran = stoneage("verify", saved(jsonl(game.export())), "--key", keys)
        assert (ran.status, ": verified" in ran.out) == (0, True), ran
