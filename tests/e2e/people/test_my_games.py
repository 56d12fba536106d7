"""An account's list of games, and adding to it what it played as a guest."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.account_games import create, game_between, join, won_by
from tests.support.api import bearer, problem
from tests.support.archiving import resigned, until_archived
from tests.support.people import sign_up
from tests.support.postgres import Postgres
from tests.support.processes import Server
from tests.support.waiting import until

BOT = {"bot": "random"}


def listed(person, **query):
    return person.get("/v1/me/games", params=query).raise_for_status().json()


def states(person):
    return [(each["id"], each["status"], each["my_turn"]) for each in listed(person)["games"]]


def claim(person, game, seat=0):
    return person.post(f"{game.path}/claim", json={"token": game.created["seats"][seat]["token"]})


def test_my_turn_is_exact_as_soon_as_a_create_a_join_or_a_move_is_answered(host):
    people = sign_up(host), sign_up(host)
    game = create(people[0], house_rules={"first_player": 1})
    assert [states(each) for each in people] == [[(game.id, "waiting", False)], []]
    join(people[1], game, 1).raise_for_status()
    for _ in range(8):
        turns = [states(each)[0][2] for each in people]
        seat, body = game.turn()
        assert turns == [seat == 0, seat == 1]
        game.move(seat, body).raise_for_status()


def test_pages_give_what_waits_for_me_then_what_goes_on_then_what_has_ended(host):
    ada, ben = sign_up(host), sign_up(host)
    first, second = won_by(ada, ben), won_by(ben, ada)
    until_archived(host, first)
    waiting, left = create(ada), create(ada, [{"name": "Cy"}, {}])
    left.post("/leave", 0).raise_for_status()
    later = create(ada, [BOT], house_rules={"first_player": 0}, clock={"seconds": 3600})
    sooner = create(ada, [BOT], house_rules={"first_player": 0}, clock={"seconds": 600})
    rematch = first.post("/rematch", 1).json()["id"]
    expected = [sooner.id, later.id, rematch, waiting.id, second.id, first.id]
    until(lambda: [each[0] for each in states(ada)] == expected, "the results to be recorded")
    games = listed(ada)["games"]
    assert [each["my_turn"] for each in games] == [True, True, False, False, False, False]
    assert [each["waits_for_me"] for each in games] == [True, True, True, False, False, False]
    assert [(each["seat"], each["winners"], each["rated"]) for each in games[-2:]] == [
        (1, [0], True),
        (0, [0], True),
    ]
    for limit in (1, 4):
        pages = [listed(ada, limit=limit)]
        while pages[-1]["next"]:
            pages.append(listed(ada, limit=limit, cursor=pages[-1]["next"]))
        assert [each["id"] for page in pages for each in page["games"]] == expected
    assert problem(ada.get("/v1/me/games?cursor=3:x")) == (422, "malformed")
    assert problem(host.api.get("/v1/me/games")) == (401, "bad_session")


def test_a_claimed_seat_is_played_by_session_and_its_name_stays_a_guests(host):
    ada, eve, game = sign_up(host), sign_up(host), host.api.create()
    assert claim(ada, game).json() == claim(ada, game).json() == {"seat": 0}
    assert problem(claim(eve, game)) == (409, "not_claimable")
    assert problem(claim(ada, game, 1)) == (409, "already_seated")
    view = game.view(ada.token)
    assert (view["me"]["seat"], view["players"][0]["name"]) == (0, "Ada")
    assert "account" not in view["players"][0]
    assert "rated" not in view
    claim(eve, game, 1).raise_for_status()
    game.post("/resign", eve.token).raise_for_status()
    until_archived(host, game)
    until(lambda: states(ada) == [(game.id, "finished", False)], "the result")
    assert not listed(ada)["games"][0]["rated"]


def test_a_claim_needs_the_seats_own_token_and_a_game_that_is_no_platforms(host, platform):
    ada, game, other = sign_up(host), host.api.create([{"name": "Cy"}, {}]), host.api.create()
    for token in (game.tokens[1], other.tokens[0], "seat0_0_wrong"):
        assert problem(ada.post(f"{game.path}/claim", json={"token": token})) == (401, "bad_token")
    assert problem(claim(ada, platform.create())) == (409, "not_claimable")
    assert states(ada) == []


def test_an_archived_game_is_claimed_once_and_enters_the_history(host):
    ada, eve, game = sign_up(host), sign_up(host), host.api.create()
    game.post("/resign", 1).raise_for_status()
    until_archived(host, game)
    assert claim(ada, game).json() == claim(ada, game).json() == {"seat": 0}
    assert problem(claim(eve, game)) == (409, "not_claimable")
    assert problem(claim(ada, game, 1)) == (409, "already_seated")
    assert game.view(ada.token)["me"]["seat"] == 0
    until(lambda: states(ada) == [(game.id, "finished", False)], "the claim to be recorded")
    assert states(eve) == []


@pytest.mark.slow
def test_a_rebuild_finds_the_claim_of_an_archived_game(start_server, tmp_path):
    file = tmp_path / "own.sqlite"
    server = start_server(env={"archive_after_seconds": 0, "database_url": f"sqlite:///{file}"})
    ada, game = sign_up(server), resigned(server)
    until_archived(server, game)
    claim(ada, game).raise_for_status()
    before = until(lambda: states(ada), "the claim to be recorded")
    with closing(sqlite3.connect(file)) as database:
        database.executescript("DELETE FROM result_seats; DELETE FROM results;")
    assert states(ada) == []
    server.command("rebuild").check_returncode()
    assert states(ada) == before


@pytest.mark.slow
def test_an_account_has_a_limit_of_running_games_and_a_restore_keeps_its_list(
    start_server, tmp_path
):
    server = start_server(env={"games_per_account": 2})
    ada = sign_up(server)
    games, offered = [create(ada), create(ada)], server.api.create([{"name": "Cy"}, {}])
    full = (409, "too_many_running_games")
    assert problem(ada.post("/v1/games", json={"seats": [{"me": True}, {}]})) == full
    assert problem(join(ada, offered, 1)) == problem(claim(ada, offered)) == full
    games.pop().post("/abort", 0).raise_for_status()
    join(ada, offered, 1).raise_for_status()
    server.command("backup", tmp_path / "backup").check_returncode()
    (tmp_path / "other").mkdir()
    other = Server(tmp_path / "other")
    other.command("restore", tmp_path / "backup").check_returncode()
    try:
        session = other.start().api.post("/v1/sessions", json=ada.credentials).json()["token"]
        answer = other.api.get("/v1/me/games", headers=bearer(session)).json()
    finally:
        other.stop()
    running = {each["id"] for each in answer["games"] if each["ended_at"] is None}
    assert running == {games[0].id, offered.id}


@pytest.mark.slow
def test_accounts_play_and_find_their_games_while_the_database_is_away(start_server):
    with Postgres() as postgres:
        server = start_server(env={"database_url": postgres.new_database()})
        ada, ben = sign_up(server), sign_up(server)
        postgres.stop()
        game = game_between(ada, ben)
        game.move(*game.turn()).raise_for_status()
        page = listed(ada)
        assert [each["id"] for each in page["games"]] == [game.id]
        rest = ada.get("/v1/me/games", params={"cursor": page["next"]})
        assert problem(rest) == (503, "unavailable")
        assert server.api.post("/v1/names", json={"name": ada.name}).status_code == 200
        game.post("/resign", 1).raise_for_status()
        game.ended()
        postgres.start()
        until_archived(server, game)
        until(lambda: states(ada) == [(game.id, "finished", False)], "the result to catch up")
