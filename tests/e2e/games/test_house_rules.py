"""House rules, through the API and the Python client."""

import pytest

from stoneage.client import ApiError, Client
from stoneage.runtime.context import now_ms
from stoneage.store.deployment.registry import COPIES
from tests.support.api import PEOPLE, SEED, problem
from tests.support.waiting import until

ALL = {"starvation_per_food": 3, "must_feed": True, "starting_points": [-3, 0], "first_player": 1}


def create(api, house_rules, key=None):
    headers = {"Idempotency-Key": key} if key else {}
    body = {"seats": PEOPLE, "house_rules": house_rules}
    return api.post("/v1/games", json=body, headers=headers)


def until_a_tribe_is_short(client, house_rules):
    """Both tribes gather only resources, so that in round 3 each lacks 3 food and could pay."""
    game = client.create(PEOPLE, seed=SEED, house_rules=house_rules)
    seats = [client.seat(game.id, each.seat, each.token) for each in game.seats]
    view = seats[0].view()
    while not (view.decision and view.decision.kind == "feed"):
        if view.decision:
            seat = seats[view.decision.seat]
            move = seat.moves().moves[0]
            if view.decision.kind == "place":
                move = {"type": "place", "spot": ("forest", "clay_pit")[seat.number], "people": 5}
            seat.move(view.decision.id, move)
        view = seats[0].view(after=view.seq)
    assert view.decision.short == 3
    return seats[view.decision.seat], view


@pytest.fixture
def client(server):
    with Client(server.url) as opened:
        yield opened


@pytest.mark.parametrize(
    ("house_rules", "points"), [(None, -10), ({"starvation_per_food": 4}, -12)]
)
def test_starving_costs_points_for_each_missing_food(client, house_rules, points):
    seat, view = until_a_tribe_is_short(client, house_rules)
    assert (view.house_rules, view.decision.may_starve) == (house_rules or {}, True)
    assert abs(view.decision.penalty) == -points
    seat.move(view.decision.id, {"type": "starve"})
    assert until(lambda: seat.view().players[seat.number].score, "the penalty") == points


def test_a_tribe_that_can_pay_must_feed(client):
    seat, view = until_a_tribe_is_short(client, {"must_feed": True})
    legal = seat.moves().moves
    assert ({move.type for move in legal}, view.decision.may_starve) == ({"feed"}, False)
    with pytest.raises(ApiError) as refused:
        seat.move(view.decision.id, {"type": "starve"})
    assert (refused.value.status, refused.value.code) == (422, "must_feed")
    assert seat.move(view.decision.id, legal[0]).seq == view.seq + 1


@pytest.mark.parametrize("first", [0, 1])
def test_a_game_starts_with_the_agreed_points_and_first_player(client, first):
    house_rules = {"starting_points": [-3, 7], "first_player": first}
    game = client.create(PEOPLE, seed=SEED, house_rules=house_rules)
    view = until(lambda: (view := client.view(game.id)).decision and view, "the first decision")
    assert [player.score for player in view.players] == [-3, 7]
    assert (view.first_player, view.decision.seat, view.house_rules) == (first, first, house_rules)
    assert next(client.commits(game.id)).events[0].house_rules.first_player == first


@pytest.mark.parametrize(
    "house_rules",
    [
        {"free_beer": True},
        {"must_feed": 1},
        {"starvation_per_food": "3"},
        {"starvation_per_food": 0},
        {"starvation_per_food": 21},
        {"starting_points": [0, 101]},
        {"starting_points": [0, 0, 0]},
        {"first_player": 2},
        {"first_player": True},
    ],
    ids=str,
)
def test_a_rule_that_cannot_be_is_refused_by_name(server, house_rules):
    response = create(server.api, house_rules)
    assert problem(response) == (422, "malformed")
    assert next(iter(house_rules)) in response.json()["detail"]


@pytest.mark.parametrize("none", [None, {}, {"must_feed": False, "first_player": None}], ids=str)
def test_rules_that_change_nothing_are_no_house_rules(platform, none):
    headers = {"Idempotency-Key": "plain"}
    plain = platform.post("/v1/games", json={"seats": PEOPLE}, headers=headers).json()
    assert create(platform, none, "plain").json() == plain
    game = platform.create(house_rules=none)
    assert game.view()["house_rules"] == {}
    first = game.commits()[0]
    assert "house_rules" not in first["events"][0]


def test_an_idempotency_key_covers_the_house_rules(platform):
    first = create(platform, ALL, "match")
    assert create(platform, dict(reversed(ALL.items())), "match").json() == first.json()
    for other in (None, {**ALL, "first_player": 0}):
        assert problem(create(platform, other, "match")) == (409, "idempotency_key_reused")


def test_a_rematch_keeps_the_house_rules(server):
    game = server.api.create(house_rules=ALL)
    game.post("/resign", 0).raise_for_status()
    game.ended()
    rematch = game.post("/rematch", 1).raise_for_status().json()
    assert server.api.get(f"/v1/games/{rematch['id']}").json()["house_rules"] == ALL


def test_the_lobby_and_a_keys_list_show_them_even_once_archived(host, platform):
    games = [platform.create([{}, {}], public=True, house_rules=each) for each in (ALL, None)]
    expected = {games[0].id: ALL, games[1].id: {}}

    def listed(path):
        found = platform.get(path).json()["games"]
        return {game["id"]: game["house_rules"] for game in found if game["id"] in expected}

    for path in ("/v1/lobby", "/v1/games"):
        until(lambda path=path: len(listed(path)) == 2, f"both games to be in {path}")
        assert listed(path) == expected
    platform.post(f"{games[0].path}/abort").raise_for_status()
    until(lambda: not host.redis().keys(f"*:log:{games[0].id}"), "the game to be archived")
    with Client(host.url, platform.key) as client:
        assert {game.id: game.house_rules for game in client.games()} == expected


@pytest.mark.slow
def test_house_rules_wait_until_no_older_copy_runs(start_server):
    server = start_server()
    ended = server.api.create(house_rules=ALL)
    ended.post("/abort", 0).raise_for_status()
    with server.redis() as redis:
        # A copy of 0.1.0 announces itself so, and names no format.
        redis.zadd(COPIES, {"feeding old": now_ms() + 600_000})
        for refused in (create(server.api, ALL, "match"), ended.post("/rematch", 0)):
            assert problem(refused) == (503, "upgrade_in_progress")
            assert "older release" in refused.json()["detail"]
            assert refused.headers["retry-after"] == "5"
        plain = server.api.create()
        assert (plain.view()["rules"], plain.commits()[0]["format"]) == (1, 1)
        redis.zrem(COPIES, "feeding old")
    until(lambda: create(server.api, ALL, "match").status_code == 201, "the hold to end")


def test_the_client_is_told_at_once_that_the_operator_holds_the_format_back(start_server):
    with Client(start_server(env={"max_format": 1}).url) as client:
        with pytest.raises(ApiError, match=r"upgrade_in_progress: .*STONEAGE_MAX_FORMAT=1"):
            client.create(PEOPLE, house_rules=ALL)
        assert client.view(client.create(PEOPLE).id).house_rules == {}
