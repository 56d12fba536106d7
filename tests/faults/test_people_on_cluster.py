"""Accounts and their games on a Redis Cluster, and from there to PostgreSQL by a backup."""

import pytest

from stoneage.history.ids import partition_of
from tests.faults.rig.engines import Cluster
from tests.faults.rig.processes import Spawner
from tests.support.account_games import game_between, join, won_by
from tests.support.api import RemoteGame
from tests.support.archiving import AT_ONCE
from tests.support.chat import heard, say
from tests.support.people import Person, sign_up
from tests.support.processes import Server
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def figures(*people):
    """Without deadlines, which a restore moves, and guests' names, which only Redis lists."""
    found = []
    for each in people:
        mine = each.get("/v1/me/games").json()["games"]
        found.append({game["id"]: (game["status"], game["seat"], game["rated"]) for game in mine})
        for route in ("", "/ratings", "/games"):
            found.append(each.get(f"/v1/players/{each.name}{route}").raise_for_status().json())
    return found


def played(person):
    return person.get(f"/v1/players/{person.name}").json()["counts"]["played"]


def paired(*people):
    body = {"players": len(people), "pace": "slow"}
    seeks = [each.post("/v1/seeks", json=body).json()["id"] for each in people]
    found = until(lambda: people[0].get(f"/v1/seeks/{seeks[0]}").json()["game"], "the pairing")
    game = RemoteGame(people[0], {"id": found, "seats": [{}] * len(people)})
    for each in people:
        join(each, game).raise_for_status()
    return game


def play_in_every_partition(server):
    """Gives two people, and their games that go on. A third person has erased their account."""
    ada, ben, cy = (sign_up(server) for _ in range(3))
    running = [game_between(ada, ben), paired(ada, ben), server.api.create()]
    ended = [won_by(cy, ben, ada), guests := server.api.create()]
    while len({partition_of(game.id) for game in ended}) < 3:
        ended.append(won_by(ada, ben))
    guests.post("/resign", 1).raise_for_status()
    for game in (guests, running[-1]):
        ada.post(f"{game.path}/claim", json={"token": game.tokens[0]}).raise_for_status()
    say(running[0], 1, "Good luck")
    until(lambda: played(ada) == len(ended), "the results")
    cy.request("DELETE", "/v1/me", json={"password": cy.password}).raise_for_status()
    return ada, ben, running


def test_people_play_on_a_cluster_and_move_to_postgresql_with_all_they_have(tmp_path, postgres):
    (tmp_path / "second").mkdir()
    second = Server(tmp_path / "second", env={"database_url": postgres.new_database()})
    with Spawner(tmp_path) as spawner:
        first = Server(tmp_path, env={**AT_ONCE, "redis_url": Cluster(spawner).url})
        first.command("partitions", "3").check_returncode()
        try:
            ada, ben, running = play_in_every_partition(first.start())
            first.command("backup", tmp_path / "backup").check_returncode()
            before = figures(ada, ben)
        finally:
            first.stop()
    second.command("restore", tmp_path / "backup").check_returncode()
    try:
        api = second.start().api
        ada, ben = (
            Person(second.url, api.post("/v1/sessions", json=each.credentials).json())
            for each in (ada, ben)
        )
        assert figures(ada, ben) == before
        second.command("rebuild").check_returncode()
        assert figures(ada, ben) == before
        game, count = RemoteGame(ben, running[0].created), played(ben)
        assert heard(game) == [(1, "Good luck")]
        ben.post(f"{game.path}/resign").raise_for_status()
        until(lambda: played(ben) == count + 1, "the result")
    finally:
        second.stop()
