"""A server binds its players' names, and erasing one takes its salt along."""

import json

import pytest

from stoneage.history.ids import partition_of
from stoneage.store.events import erasure
from stoneage.store.events.records import live_records
from tests.support.api import RemoteGame, bearer
from tests.support.archiving import AT_ONCE, files_holding, resigned, until_archived
from tests.support.games import jsonl
from tests.support.platforms import add_key
from tests.support.redis_server import with_store


@pytest.fixture
def seats_in(stoneage, saved):
    def run(export, *keys):
        key = export[-1]["signature"]["key"]
        ran = stoneage("verify", "--json", "--strict", saved(jsonl(export)), "--key", key)
        assert ran.status == 0, ran.out
        seats = json.loads(ran.out)["files"][0]["seats"]
        return [tuple(seat[key] for key in keys or ("name", "name_status")) for seat in seats]

    return run


def test_the_export_of_a_game_that_has_just_ended_is_signed_and_binds_its_players(server, seats_in):
    key = add_key(server.redis_url)
    seats = [{"name": "Ada", "ref": "u1"}, {"ref": "u2"}, {"bot": "random", "name": "Robo"}]
    created = server.api.post("/v1/games", json={"seats": seats}, headers=bearer(key)).json()
    game = RemoteGame(server.api, created)
    game.join(1, "李雷")
    game.post("/abort", key).raise_for_status()
    assert seats_in(game.export(), "name", "name_status", "ref") == [
        (name, "bound", None) for name in ("Ada", "李雷", "Robo")
    ]
    for_the_key = [json.loads(line) for line in game.get("/export", key).iter_lines()]
    assert seats_in(for_the_key, "ref") == [("u1",), ("u2",), (None,)]


def test_an_erasure_spares_the_player_who_has_taken_the_seat_since(server):
    game = server.api.create([{}, {}], public=True)
    game.join(0, "Eve")
    partition = partition_of(game.id)
    read = with_store(server.redis_url, lambda redis: live_records(redis, partition, [game.id]))
    game.post("/leave", 0).raise_for_status()
    server.api.post(f"{game.path}/join", json={"name": "Ben", "nonce": ""}).raise_for_status()
    with_store(
        server.redis_url, lambda redis: erasure.erase_in_redis(redis, game.id, read[game.id], [0])
    )
    assert game.export()[-1] == {"names": ["Ben", None]}


@pytest.mark.slow
def test_erasing_leaves_no_salt_and_a_retaken_seat_keeps_its_name(start_server, seats_in):
    server = start_server(env=AT_ONCE)
    archived = resigned(server, ["Eve", "Ben"])
    until_archived(server, archived)
    retaken = server.api.create([{}, {}])
    invitation = retaken.tokens[0]
    retaken.join(0, "Eve")
    salts = [
        line["identities"][0]["name_salt"]
        for line in (*archived.export(), *retaken.export())
        if "identities" in line
    ]
    with server.redis() as redis:
        redis.config_set("rdbcompression", "no")
    assert [bool(files_holding(server.data, salt)) for salt in salts] == [True, True]

    assert server.command("erase-name", "Eve").returncode == 0
    assert [files_holding(server.data, salt) for salt in salts] == [[], []]
    assert seats_in(archived.export()) == [(None, "erased"), ("Ben", "bound")]

    retaken.post("/leave", 0).raise_for_status()
    retaken.tokens[0] = invitation
    retaken.join(0, "Cy")
    retaken.post("/abort", 0).raise_for_status()
    until_archived(server, retaken)
    assert seats_in(retaken.export()) == [("Cy", "bound"), (None, None)]
