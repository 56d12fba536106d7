"""Downloading an account's data, and erasing the account."""

import json
import signal
import sqlite3
from contextlib import closing

import pytest
import redis

from tests.support.account_games import create, game_between, join, won_by
from tests.support.api import RemoteGame, problem
from tests.support.archiving import AT_ONCE, files_holding, resigned, until_archived
from tests.support.chat import heard
from tests.support.games import jsonl
from tests.support.moderation import Moderator
from tests.support.people import sign_up
from tests.support.platforms import Platform
from tests.support.processes import Fleet
from tests.support.waiting import until

ACCOUNTS = "stoneage:{meta}:erasures:accounts"
FOR_GAMES = ("gateway", "table", "projection", "placement", "scoring", "audit")


def erase(person):
    return person.request("DELETE", "/v1/me", json={"password": person.password})


def names(api, game):
    return [player["name"] for player in RemoteGame(api, game.created).view()["players"]]


def test_the_download_has_the_accounts_own_data_and_no_secret(host):
    ada, ben = sign_up(host), sign_up(host)
    ended, running = won_by(ada, ben), game_between(ben, ada)
    ada.post(f"{running.path}/chat", json={"text": "Mine"}).raise_for_status()
    ben.post(f"{running.path}/chat", json={"text": "Not hers"}).raise_for_status()
    ben.put(f"/v1/me/blocks/{ada.name}").raise_for_status()
    until(lambda: ada.get(f"/v1/players/{ada.name}").json()["ratings"]["duel"]["games"])

    data = ada.get("/v1/me/data").json()
    assert {each["id"]: each["seat"] for each in data["games"]} == {ended.id: 0, running.id: 1}
    assert [each["text"] for each in data["chat"]] == ["Mine"]
    assert [each["current"] for each in data["sessions"]] == [True]
    filled = {table for table, rows in data["tables"].items() if rows}
    assert filled >= {"accounts", "ratings", "result_seats"}
    assert data["tables"]["blocks"] == []
    assert len(ben.get("/v1/me/data").json()["tables"]["blocks"]) == 1
    for hidden in ("argon2", "recovery_hash", ada.token, ben.id, ben.name):
        assert hidden not in json.dumps(data)


def test_erasure_takes_the_name_out_of_every_game_and_they_still_verify(host, stoneage, saved):
    ada, ben = sign_up(host), sign_up(host)
    archived, running, waiting = won_by(ada, ben), game_between(ben, ada), create(ada)
    until_archived(host, archived)
    ada.post(f"{running.path}/chat", json={"text": "Hello"}).raise_for_status()
    assert files_holding(host.data / "archive", ada.name)
    assert problem(ada.delete("/v1/me")) == (403, "wrong_password")

    assert erase(ada).json()["games"] == 3
    assert problem(ada.get("/v1/me")) == (401, "bad_session")
    assert host.api.post("/v1/sessions", json=ada.credentials).status_code == 401
    assert host.api.get(f"/v1/players/{ada.name}").status_code == 404
    assert running.ended()["result"]["winners"] == [0]
    waiting.view_when(lambda view: view["players"][0]["open"])
    until_archived(host, running)
    until(lambda: not files_holding(host.data / "archive", ada.name), "audit to erase the name")
    assert [names(host.api, game) for game in (archived, running)] == [
        [None, ben.name],
        [ben.name, None],
    ]
    assert heard(running) == []
    for game in (archived, running):
        export = jsonl(game.export())
        assert ada.name.encode() not in export
        assert ada.id.encode() not in export
        assert stoneage("verify", saved(export)).status == 0
    with host.redis() as store:
        assert store.keys(f"*sessions*{ada.id}") == []
        # Its id is still in the names of counters, which expire.
        until(lambda: -1 not in map(store.ttl, store.keys(f"*{ada.id}*")), "its keys to go")
    assert sign_up(host, ada.name).get("/v1/me/games").json()["games"] == []


def places_holding(server, name):
    """The keys of Redis, the tables and the files of the archive that have the name."""
    wanted, found = name.lower().encode(), files_holding(server.data / "archive", name)
    with server.redis() as store:
        store.config_set("rdbcompression", "no")
        found += [key for key in store.keys("*") if wanted in (store.dump(key) or b"").lower()]
    with closing(sqlite3.connect(server.data / "stoneage.sqlite")) as database:
        return found + [row for row in database.iterdump() if name.lower() in row.lower()]


@pytest.mark.slow
def test_erasure_leaves_the_name_nowhere(start_server, receiver):
    server = start_server(env={**AT_ONCE, "webhooks_allow_private": "true"})
    ada, ben, cleo = (sign_up(server) for _ in range(3))
    moderator, platform = Moderator(server), Platform.of(server)
    receiver.status = 500
    platform.hook(receiver.url)
    join(ada, owned := platform.create([{"name": "Dora"}, {}]), 1).raise_for_status()
    owned.post("/resign", 0).raise_for_status()
    ended, running = won_by(ada, ben), game_between(ben, ada, cleo)
    rematch = ben.post(f"{ended.path}/rematch").raise_for_status()
    left, invited = create(cleo, [{}, {}], public=True), create(cleo)
    join(ada, left, 1).raise_for_status()
    for person, path, body in (
        (ada, f"{left.path}/chat", {"text": f"I am {ada.name}"}),
        (cleo, f"{left.path}/reports", {"about": "name", "seat": 1}),
        (ada, f"{left.path}/leave", None),
        (cleo, f"{invited.path}/invitations", {"name": ada.name}),
        (ada, f"{running.path}/chat", {"text": f"I am {ada.name}"}),
        (ben, f"/v1/players/{ada.name}/reports", {"about": "name", "comment": ada.name}),
        (ben, f"{running.path}/reports", {"about": "name", "seat": 2, "comment": ada.name}),
        (ada, "/v1/seeks", {"players": 4, "pace": "slow"}),
    ):
        person.post(path, json=body).raise_for_status()
    ben.put(f"/v1/me/blocks/{ada.name}").raise_for_status()
    until(lambda: ada.get(f"/v1/players/{ada.name}").json()["ratings"]["duel"]["games"])
    moderator.does("void", ended.id, reason=f"{ada.name.upper()} cheated")
    moderator.does("mute", ada.id, minutes=5, reason=f"Rude, {ada.name}.")
    assert len(places_holding(server, ada.name)) > 5

    erase(ada).raise_for_status()
    until(lambda: not places_holding(server, ada.name), "the name to go")
    reasons = [act["reason"] for act in moderator.get("acts")["acts"]]
    assert reasons[:2] == ["Rude, ….", "… cheated"]
    for path in (running.path, ended.path, f"/v1/games/{rematch.json()['id']}", "/v1/lobby"):
        assert ada.name not in ben.get(path).raise_for_status().text
    assert ada.name not in server.output


@pytest.mark.slow
def test_an_operator_erases_an_account_with_the_games_that_it_claimed(start_server):
    server = start_server(env=AT_ONCE)
    ada, as_guest = sign_up(server), resigned(server, ["Guest", "Ben"])
    until_archived(server, as_guest)
    ada.post(f"{as_guest.path}/claim", json={"token": as_guest.tokens[0]}).raise_for_status()
    with server.redis() as store:
        store.config_set("rdbcompression", "no")
    server.stop()
    assert files_holding(server.data, ada.name)
    ran = server.command("accounts", "erase", ada.name)
    assert (ran.returncode, ran.stdout) == (0, "Erased the account, and its name from 1 game.\n")
    assert files_holding(server.data, ada.name) == []
    assert names(server.start().api, as_guest) == [None, "Ben"]


@pytest.mark.slow
def test_an_erasure_completes_after_kills_and_before_ratings_has_seen_the_game(
    tmp_path, redis_url, postgres
):
    fleet = Fleet(tmp_path, redis_url, {**AT_ONCE, "database_url": postgres.new_database()})
    archive = tmp_path / "data/archive"
    try:
        fleet.start(*FOR_GAMES)
        ada, ben = sign_up(fleet), sign_up(fleet)
        game = won_by(ada, ben)
        with redis.Redis.from_url(redis_url, protocol=2) as store:
            until(lambda: not store.keys(f"*:log:{game.id}"), "the game to be archived")
            # As after a restore, or if a copy of release 0.1.0 has ended the game.
            assert store.delete(*store.keys("*:inbox:ratings"))
            for name in ("gateway", "audit"):
                fleet.services[name].stop(signal.SIGKILL)
            # All that a gateway has done if it is killed after its first step.
            store.zadd(ACCOUNTS, {ada.id: 0})
            fleet.start("gateway")
            until(lambda: not store.exists(ACCOUNTS), "the gateway to do its part")
        assert fleet.api.post("/v1/sessions", json=ada.credentials).status_code == 401
        assert files_holding(archive, ada.name)
        fleet.start("audit")
        until(lambda: not files_holding(archive, ada.name), "audit to do its part")
        assert names(fleet.api, game) == [None, ben.name]
    finally:
        fleet.stop()
