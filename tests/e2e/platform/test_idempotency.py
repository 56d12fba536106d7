"""Creating a game with an Idempotency-Key."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import PEOPLE, problem
from tests.support.platforms import SEATS, Platform, add_key, everything_in
from tests.support.waiting import until


def create(api, key, seats=SEATS):
    return api.post("/v1/games", json={"seats": seats}, headers={"Idempotency-Key": key})


def test_the_same_request_gets_the_same_answer_even_once_archived(host, platform):
    first = create(platform, "match-1")
    again = create(platform, "match-1", [dict(reversed(seat.items())) for seat in SEATS])
    assert (again.status_code, again.content) == (201, first.content)
    assert again.headers["location"] == first.headers["location"]
    game = first.json()["id"]
    platform.post(f"/v1/games/{game}/abort").raise_for_status()
    until(lambda: not host.redis().keys(f"*:log:{game}"), "the game to be archived")
    assert create(platform, "match-1").content == first.content
    assert not host.redis().keys(f"*:log:{game}")


def test_another_body_is_an_error_and_another_caller_has_keys_of_its_own(host, platform, rival):
    games = [create(api, "match-2", PEOPLE).json()["id"] for api in (platform, rival, host.api)]
    assert len(set(games)) == 3
    assert create(host.api, "match-2", PEOPLE).json()["id"] == games[2]
    assert problem(create(platform, "match-2", PEOPLE[::-1])) == (409, "idempotency_key_reused")
    assert problem(create(platform, "k" * 256)) == (422, "malformed")


def test_what_is_kept_expires_and_holds_no_name_or_token(host, platform):
    created = create(platform, "match-3").json()
    redis = host.redis()
    stored = everything_in(redis)
    (key,) = [key for key in stored if ":idempotency:" in key and created["id"] in stored[key]]
    assert 0 < redis.ttl(key) <= 24 * 3600
    assert not any(word in stored[key] for word in ("Ada", "user-1", "match-3"))
    assert created["seats"][0]["token"] not in str(stored)


@pytest.mark.slow
def test_twins_at_two_gateways_make_one_game_and_a_failed_try_can_be_repeated(fleet):
    fleet.start("gateway", "gateway.2")
    key = add_key(fleet.redis_url)
    gateways = [Platform(fleet.services[name].url, key) for name in ("gateway", "gateway.2")]
    assert problem(create(gateways[0], "no-table-yet")) == (503, "unavailable")
    fleet.start("table", "projection")
    for name in ("no-table-yet", "twins"):
        with ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(create, gateways * 4, [name] * 8))
        assert {(each.status_code, each.content) for each in answers} == {(201, answers[0].content)}
    last = gateways[0].create()
    # A view can be asked for out of turn, so it does not show that the feed has been read.
    until(lambda: len(gateways[1].get("/v1/games").json()["games"]) >= 3, "the list to catch up")
    listed = gateways[1].get("/v1/games").json()["games"]
    assert (len(listed), listed[0]["id"]) == (3, last.id)
