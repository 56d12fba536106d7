"""History and ratings through a whole server, and that no result is lost or counted twice."""

import sqlite3
from contextlib import closing

import pytest

from stoneage.store.keys import keys_of
from tests.support.account_games import create, game_between, won_by
from tests.support.api import problem
from tests.support.archiving import until_archived
from tests.support.people import sign_up
from tests.support.postgres import Postgres
from tests.support.processes import Server
from tests.support.waiting import until

KEYS = keys_of(0)


def recorded(game):
    def answer():
        response = game.get("/ratings")
        return response.is_success and response.json()["status"] != "pending" and response.json()

    return until(answer, "the result")


def profile(api, person, route="", **query):
    return api.get(f"/v1/players/{person.name}{route}", params=query).raise_for_status().json()


def figures(api, *people):
    return [profile(api, each, route) for each in people for route in ("", "/ratings", "/games")]


def test_a_rated_game_changes_the_ratings_of_its_pool(host):
    ada, ben, cy = (sign_up(host) for _ in range(3))
    game = game_between(ada, ben)
    assert game.get("/ratings").json() == {"status": "pending", "changes": []}
    game.post("/resign", 1)
    assert [(each["before"], each["after"]) for each in recorded(game)["changes"]] == [
        (1500, 1560),
        (1500, 1440),
    ]
    shown = host.api.get(f"/v1/players/{ben.name.upper()}").json()
    assert (shown["name"], shown["counts"]) == (
        ben.name,
        {"played": 1, "won": 0, "resigned": 1, "timed_out": 0},
    )
    assert shown["ratings"] == {
        "duel": {"rating": 1440, "games": 1, "provisional": True},
        "group": {"rating": 1500, "games": 0, "provisional": True},
    }
    three = game_between(ben, ada, cy)
    three.post("/resign", 1), three.post("/resign", 2)
    recorded(three)
    course = profile(host.api, ben, "/ratings")
    assert [point["rating"] for point in course["duel"]] == [1440]
    assert course["group"][0]["rating"] > 1500


def test_an_unrated_game_is_history_and_only_its_players_learn_a_private_games_id(host):
    ada, ben, stranger = (sign_up(host) for _ in range(3))
    private, public = won_by(ada, ben, rated=False), won_by(ada, ben, rated=False, public=True)
    create(ada).post("/abort", 0).raise_for_status()
    until(lambda: profile(host.api, ada)["counts"]["played"] == 2, "the results")
    assert private.get("/ratings").json()["status"] == "unrated"
    assert profile(host.api, ada)["ratings"]["duel"]["games"] == 0
    for reader, known in ((host.api, None), (stranger, None), (ben, private.id)):
        games = profile(reader, ada, "/games")["games"]
        assert [each["id"] for each in games] == [public.id, known]
    first = profile(stranger, ada, "/games", limit=1)
    second = profile(stranger, ada, "/games", limit=1, cursor=first["next"])
    assert (second["next"], second["games"][0]["seats"][1]["name"]) == (None, ben.name)


def test_bad_input_is_refused(host):
    name = sign_up(host).name
    for nobody in ("Nobody-at-all", "%00", "%ff", "x" * 3000):
        assert problem(host.api.get(f"/v1/players/{nobody}")) == (404, "no_such_player")
    for path in ("leaderboard?pool=all", "leaderboard?limit=101", f"players/{name}/games?cursor=1"):
        assert problem(host.api.get(f"/v1/{path}")) == (422, "malformed")


@pytest.mark.slow
def test_rebuild_mends_the_figures_from_the_archive_and_the_claims(start_server):
    server = start_server(env={"archive_after_seconds": 0})
    ada, ben = sign_up(server), sign_up(server)
    games = [won_by(ada, ben), won_by(ben, ada), won_by(ada, ben), guests := server.api.create()]
    guests.post("/resign", 1)
    until_archived(server, *games)
    ada.post(f"{guests.path}/claim", json={"token": guests.tokens[0]}).raise_for_status()
    until(lambda: profile(server.api, ada)["counts"]["played"] == 4, "the results")
    before = figures(server.api, ada, ben)
    for damage in (
        "DELETE FROM ratings; DELETE FROM result_seats; DELETE FROM results",
        "UPDATE result_seats SET rating = 9, rank = 1; UPDATE ratings SET pool = 'group'",
        "UPDATE result_seats SET rating = 9 WHERE pool = 'duel'",
    ):
        with closing(sqlite3.connect(server.data / "stoneage.sqlite", timeout=10)) as connection:
            connection.executescript(damage)
        assert figures(server.api, ada, ben) != before
        assert "from 4 ended games" in server.command("rebuild").stdout
        assert figures(server.api, ada, ben) == before


@pytest.mark.slow
def test_games_go_on_while_postgresql_is_away_and_results_catch_up(start_server):
    with Postgres() as postgres:
        server = start_server(
            env={"database_url": postgres.new_database(), "archive_after_seconds": 0}
        )
        ada, ben = sign_up(server), sign_up(server)
        games = [game_between(ada, ben) for _ in range(2)]
        postgres.stop()
        for game in games:
            game.move(*game.turn()).raise_for_status()
            game.settled()
            game.post("/resign", 1).raise_for_status()
        until_archived(server, *games)
        assert problem(games[0].get("/ratings")) == (503, "unavailable")
        postgres.start()
        assert [recorded(game)["status"] for game in games] == ["rated", "rated"]
        assert profile(server.api, ada)["ratings"]["duel"]["games"] == 2
        server.stop()


@pytest.mark.slow
def test_a_result_is_found_though_its_end_was_never_announced(fleet, tmp_path):
    """As when a copy of release 0.1.0, which knows no ratings service, ends the game."""
    fleet.env |= {"archive_after_seconds": 0, "database_url": f"sqlite:///{tmp_path}/test.sqlite"}
    (tmp_path / "test.sqlite").touch()
    fleet.start("gateway", "table", "placement", "scoring", "projection", "audit")
    ada, ben = sign_up(fleet), sign_up(fleet)
    game = won_by(ada, ben)
    with Server.redis(fleet) as redis:
        until(lambda: not redis.exists(KEYS.log(game.id)), "the archive")
        assert redis.delete(KEYS.inbox("ratings"))
        assert game.get("/ratings").json()["status"] == "pending"
        fleet.start("ratings")
        assert recorded(game)["status"] == "rated"
        until(lambda: not redis.exists(KEYS.unrecorded), "the game to be struck off")


@pytest.mark.slow
def test_a_restore_records_what_ended_while_the_backup_was_taken(start_server, tmp_path):
    server = start_server()
    ada, ben = sign_up(server), sign_up(server)
    recorded(won_by(ada, ben))
    before = figures(server.api, ada, ben)
    with server.redis() as redis:
        until(lambda: not redis.exists(KEYS.unrecorded), "the game to be struck off")
    with closing(sqlite3.connect(server.data / "stoneage.sqlite", timeout=10)) as connection:
        connection.executescript(
            "DELETE FROM ratings; DELETE FROM result_seats; DELETE FROM results"
        )
    server.command("backup", tmp_path / "backup").check_returncode()
    restored = Server(tmp_path)
    restored.command("restore", tmp_path / "backup").check_returncode()
    try:
        assert figures(restored.start().api, ada, ben) == before
    finally:
        restored.stop()
