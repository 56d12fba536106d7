"""Limits hold across gateways and behind a proxy, and running games come first."""

from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from stoneage.store.keys import keys_of
from tests.support.api import PEOPLE, SEED, Api, RemoteGame, bearer, problem
from tests.support.sockets import open_socket
from tests.support.waiting import until

LIMITS = {"games_per_minute": 3, "sockets_per_address": 3, "move_tries": 5}


@pytest.fixture
def gateways(start_server, fleet):
    """Two gateways on one Redis. The first trusts a proxy on loopback; the second trusts none."""
    first = start_server(
        env={**LIMITS, "redis_url": fleet.redis_url, "trusted_proxies": "127.0.0.1"}
    )
    fleet.env.update(LIMITS, data=first.data)
    return first.api, fleet.start("gateway").api


def refused(response):
    assert int(response.headers["retry-after"]) >= 1
    return problem(response)


def test_limits_hold_across_gateways_and_behind_a_proxy(gateways):
    proxied, direct = gateways

    def create(api, address=None):
        headers = {"X-Forwarded-For": address} if address else {}
        return api.post("/v1/games", json={"seats": PEOPLE, "seed": SEED}, headers=headers)

    game = proxied.create(seed=SEED)
    assert [create(api).status_code for api in (direct, proxied)] == [201, 201]
    assert refused(create(direct)) == refused(create(proxied)) == (429, "too_many_games")
    assert create(direct, "203.0.113.9").status_code == 429
    one_customer = [create(proxied, f"2001:db8::{host}").status_code for host in range(1, 5)]
    assert one_customer == [201, 201, 201, 429]
    assert create(proxied, "203.0.113.9").status_code == 201

    routes = [game, RemoteGame(direct, game.created)]
    seat, legal = game.turn()
    illegal = {"decision": legal["decision"], "move": {"type": "starve"}}
    answers = [routes[number % 2].post("/moves", 1 - seat, illegal) for number in range(12)]
    assert {refused(each) for each in answers if each.status_code == 429} == {
        (429, "too_many_moves")
    }
    assert routes[1].move(seat, legal).status_code == 200

    with ExitStack() as sockets:
        for route in (routes[0], routes[0], routes[1]):
            sockets.enter_context(open_socket(route)).next("update")

        def turned_away():
            try:
                with connect(routes[1].socket_url, proxy=None):
                    return None
            except InvalidStatus as error:
                return error.response

        response = until(turned_away)
        assert (response.status_code, response.headers["Retry-After"]) == (429, "5")
    until(lambda: turned_away() is None)


@pytest.mark.slow
def test_play_of_any_speed_is_never_limited(start_server):
    game = start_server(env={"move_tries": 2}).api.create(seed=SEED)
    assert game.play(stop=lambda view: view["round"] == 4)["round"] == 4


def test_a_socket_that_floods_is_closed(server):
    with open_socket(server.api.create()) as socket, pytest.raises(ConnectionClosed) as closed:
        for _ in range(20_000):
            socket.send({"type": "ping"})
            socket.next("pong")
    assert closed.value.rcvd.code == 4429


@pytest.mark.slow
def test_near_its_memory_limit_redis_takes_no_new_game_and_running_ones_finish(start_server):
    server = start_server()
    game = server.api.create([{"name": "Ada"}, {"bot": "greedy"}, {"bot": "greedy"}])
    with server.redis() as redis:
        redis.setrange(keys_of(0).named("ballast"), 40_000_000, "x")
        redis.config_set("maxmemory", int(redis.info("memory")["used_memory"] / 0.85))

    def create():
        response = Api(server.url).post("/v1/games", json={"seats": PEOPLE})
        return response if response.is_error else None

    assert refused(until(create)) == (503, "server_full")
    game.post("/resign", 0)
    assert game.ended()["status"] == "finished"


@pytest.mark.slow
def test_a_day_and_the_archive_have_limits_of_their_own(start_server):
    api = start_server(env={"games_per_day": 1, "requests_per_minute": 2}).api
    running = api.create()
    assert refused(api.post("/v1/games", json={"seats": PEOPLE})) == (429, "too_many_games")
    assert [api.get(f"/v1/games/0-{'a' * 24}").status_code for _ in range(3)] == [404, 404, 429]
    assert running.get().status_code == api.head("/healthz").status_code == 200


def test_a_join_that_could_be_guessed_is_repeated_only_from_its_own_address(start_server):
    api = start_server(env={"trusted_proxies": "127.0.0.1"}).api
    game = api.create([{"name": "Ada"}, {}])

    def join(address):
        headers = {"X-Forwarded-For": address, **bearer(game.tokens[1])}
        return api.post(f"{game.path}/join", json={"name": "Ben"}, headers=headers)

    first = join("203.0.113.1").raise_for_status().json()
    assert problem(join("203.0.113.2")) == (409, "invitation_spent")
    assert join("203.0.113.1").json() == first
