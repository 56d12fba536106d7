"""A move that goes past FastAPI is answered just as the route answers it."""

import pytest

from tests.support.api import problem
from tests.support.archiving import AT_ONCE, until_archived
from tests.support.platforms import Platform

ORIGIN = "https://club.example"


def answer_by_both(game, token, body):
    """The scheme in lower case is as good, but only the route takes it."""
    fast, routed = (
        game.api.post(
            f"{game.path}/moves",
            json=body,
            headers={"Authorization": f"{scheme} {token}", "Origin": ORIGIN},
        )
        for scheme in ("Bearer", "bearer")
    )
    for answer in (fast, routed):
        del answer.headers["date"]
    assert (fast.status_code, fast.content) == (routed.status_code, routed.content)
    assert fast.headers == routed.headers
    assert fast.headers["access-control-allow-origin"] == ORIGIN
    return fast


@pytest.mark.slow
def test_both_ways_give_the_same_answers_from_the_first_move_to_the_archive(start_server):
    server = start_server(env={**AT_ONCE, "embed_origins": ORIGIN})
    platform = Platform.of(server)
    game = platform.create()
    seat, body = game.turn()
    replaced, other = game.tokens[seat], game.tokens[1 - seat]
    token = platform.post(f"{game.path}/reissue", json={"seat": seat}).json()["token"]
    illegal = {**body, "move": {"type": "place", "spot": "hut", "people": 1}}
    later = {**body, "decision": body["decision"] + 9}

    assert problem(answer_by_both(game, replaced, body)) == (401, "bad_token")
    assert problem(answer_by_both(game, other, body)) == (403, "not_your_turn")
    assert problem(answer_by_both(game, token, illegal)) == (422, "wrong_number_of_people")
    receipt = answer_by_both(game, token, body).raise_for_status().json()

    def expect_the_decision_to_be_closed():
        assert answer_by_both(game, token, body).json() == receipt
        assert problem(answer_by_both(game, replaced, body)) == (401, "bad_token")
        assert problem(answer_by_both(game, token, illegal)) == (409, "already_answered")
        assert problem(answer_by_both(game, token, later)) == (409, "decision_not_open")

    expect_the_decision_to_be_closed()
    game.post("/resign", 1 - seat).raise_for_status()
    until_archived(server, game)
    expect_the_decision_to_be_closed()
