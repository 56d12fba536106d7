"""Quick pairing through the API."""

import secrets
import signal

import pytest
import redis

from stoneage.history.ids import partition_of
from stoneage.store.keys import keys_of
from tests.support.api import bearer, problem
from tests.support.people import Person, sign_up
from tests.support.waiting import until


def seek(person, players=2, pace="slow"):
    response = person.post("/v1/seeks", json={"players": players, "pace": pace})
    assert response.status_code == 201, response.text
    return f"/v1/seeks/{response.json()['id']}"


def read(person, path):
    return person.get(path).raise_for_status().json()


def game_of(person, path):
    return until(lambda: read(person, path)["game"], "the seek to be paired")


def join(person, game):
    return person.post(f"/v1/games/{game}/join", json={"nonce": secrets.token_hex(16)})


@pytest.fixture(scope="module")
def accounts(server):
    return [sign_up(server) for _ in range(3)]


@pytest.fixture
def people(accounts):
    """They leave no seek on the shared server."""
    yield accounts
    for person in accounts:
        for each in read(person, "/v1/seeks")["seeks"]:
            person.delete(f"/v1/seeks/{each['id']}")


def test_a_paired_game_is_rated_and_theirs_and_starts_once_each_has_joined(people):
    ada, ben, outsider = people
    paths = seek(ada), seek(ben)
    game = game_of(ada, paths[0])
    assert game == read(ben, paths[1])["game"]
    assert seek(ada) == seek(ada, players=4) == paths[0]
    assert 0 < read(ada, paths[0])["join_within_seconds"] <= 86_400
    assert join(outsider, game).status_code in (401, 403)

    assert join(ada, game).status_code == 200
    assert read(ada, f"/v1/games/{game}")["status"] == "waiting"
    assert join(ben, game).status_code == 200
    assert seek(ada) != paths[0]
    view = read(ada, f"/v1/games/{game}")
    assert (view["status"], view["rated"], view["clock"]["seconds"]) == ("playing", True, 86_400)
    assert {player["name"] for player in view["players"]} == {ada.name, ben.name}
    ended = read(ben, paths[1])
    assert (ended["status"], ended["game"]) == ("started", game)


def test_an_account_has_one_seek_at_each_pace_which_only_it_can_see_or_cancel(server, people):
    ada, ben, _ = people
    slow, live = seek(ada, 3), seek(ada, 4, "live")
    assert slow == seek(ada, 3) == seek(ada, 4) != live
    seek(ben, 4)
    found = read(ada, slow)
    assert (found["players"], found["game"], found["others_waiting"]) == (4, None, 1)
    assert len(read(ada, "/v1/seeks")["seeks"]) == 2
    for method in ("GET", "DELETE"):
        assert problem(ben.request(method, slow)) == (404, "no_such_seek")
        assert server.api.request(method, slow, headers=bearer("wrong")).status_code == 401
    assert ada.delete(slow).status_code == 204
    assert problem(ada.get(slow)) == (404, "no_such_seek")
    assert read(ben, "/v1/seeks")["seeks"][0]["others_waiting"] == 0


@pytest.mark.parametrize(
    "wrong", [{"players": 1}, {"players": 5}, {"players": "2"}, {"pace": "fast"}, {"rated": False}]
)
def test_a_malformed_seek_is_refused_by_the_name_of_its_field(people, wrong):
    response = people[0].post("/v1/seeks", json={"players": 2, "pace": "live", **wrong})
    assert problem(response) == (422, "malformed")
    assert next(iter(wrong)) in response.json()["detail"]


@pytest.mark.slow
def test_who_came_is_paired_again_and_a_seek_that_nobody_asks_for_lapses(start_server):
    server = start_server(env={"slow_join_seconds": 2, "live_seek_seconds": 1})
    ada, ben, cleo = (sign_up(server) for _ in range(3))
    forgotten = seek(cleo, 4, "live")

    def only_ada_comes():
        """On a busy machine she may be too late as well."""
        paths = seek(ada), seek(ben)
        game = until(lambda: ada.get(paths[0]).json().get("game", "too late"))
        return join(ada, game).status_code == 200 and (game, *paths)

    game, hers, his = until(only_ada_comes)
    until(lambda: read(ada, hers)["game"] is None, "her seek to wait again")
    assert read(ada, f"/v1/games/{game}")["abort_reason"] == "never_started"
    assert read(ada, hers)["waited_seconds"] >= 2
    assert problem(ben.get(his)) == problem(cleo.get(forgotten)) == (404, "no_such_seek")
    his = seek(ben)
    assert game_of(cleo, seek(cleo)) == read(ada, hers)["game"] != game
    assert read(ben, his)["game"] is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "refusal"),
    [("keys_only", (403, "pairing_closed")), ("max_format", (503, "upgrade_in_progress"))],
)
def test_a_setting_closes_pairing(start_server, setting, refusal):
    server = start_server()
    ada = sign_up(server)
    server.stop()
    server.env[setting] = 1
    server.start()
    assert problem(ada.post("/v1/seeks", json={"players": 2, "pace": "live"})) == refusal


@pytest.mark.slow
def test_slow_games_do_not_pile_up_past_an_accounts_limit(start_server):
    ada = sign_up(start_server(env={"games_per_account": 1}))
    ada.create([{"me": True}, {"bot": "random"}])
    refused = ada.post("/v1/seeks", json={"players": 2, "pace": "slow"})
    assert problem(refused) == (409, "too_many_running_games")


@pytest.mark.slow
def test_seeks_outlast_a_gateway_and_two_copies_of_which_either_is_killed(fleet):
    fleet.start("ratings", "table", "gateway")
    crowd = [sign_up(fleet) for _ in range(8)]
    refused = crowd[0].post("/v1/seeks", json={"players": 2, "pace": "slow"})
    assert problem(refused) == (503, "no_pairing")

    fleet.start("pairing", "pairing.2")
    paths = [seek(person) for person in crowd[:5]]
    fleet.services["pairing"].stop(signal.SIGKILL)
    paths += [seek(person) for person in crowd[5:7]]
    for name in ("pairing.2", "gateway"):
        fleet.services[name].stop(signal.SIGKILL)
    fleet.start("gateway")
    crowd = [Person(fleet.url, vars(person)) for person in crowd]
    paths.append(seek(crowd[7]))
    until(lambda: read(crowd[7], paths[7])["stalled"], "the seek to say that pairing is away")

    fleet.start("pairing")
    games = list(map(game_of, crowd, paths))
    assert [games.count(game) for game in games] == [2] * 8
    with redis.Redis.from_url(fleet.redis_url) as store:
        assert store.zcard(keys_of(partition_of(games[0])).due) == 4
