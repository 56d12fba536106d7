"""A move over HTTP: accepted once, or refused for the first reason that the contract lists."""

import codecs
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import SEED, bearer, problem

HUNT = {"type": "place", "spot": "hunt", "people": 1}


@pytest.fixture
def game(server):
    return server.api.create(seed=SEED)


def test_an_accepted_move_is_the_commit_that_its_receipt_names(game):
    seat, body = game.turn()
    receipt = game.move(seat, body).json()
    commit = game.commits()[receipt["seq"] - 1]
    assert commit["hash"] == receipt["hash"]
    assert commit["cause"] == {"by": "player", "seat": seat, **body}


def test_a_move_sent_again_gets_the_same_answer_and_acts_once(game):
    seat, body = game.turn()
    first = game.move(seat, body).json()
    game.play(stop=lambda view: view["round"] == 3)
    before = game.commits()
    assert game.move(seat, body).json() == first
    assert game.commits() == before


def test_a_move_spelled_another_way_is_the_same_move(game):
    game.play(stop=lambda view: bool(_payable(view)))
    view = game.settled()
    seat, (spot, pay) = view["decision"]["seat"], _payable(view)
    body = {"decision": view["decision"]["id"], "move": {"type": "buy", "spot": spot, "pay": pay}}
    first = game.move(seat, body).json()
    body["move"]["pay"] = {"gold": 0, "food": 0, **pay}
    assert game.move(seat, body).json() == first


def _payable(view):
    for spot, offer in view["decision"].get("spots", {}).items():
        if offer.get("payments"):
            return spot, offer["payments"][0]["pay"]
    return None


def test_of_rival_moves_exactly_one_wins(game):
    for _ in range(5):
        decision = game.settled()["decision"]
        moves = game.get("/moves", decision["seat"]).json()["moves"][:8]
        bodies = [{"decision": decision["id"], "move": move} for move in moves]
        with ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(game.move, [decision["seat"]] * len(bodies), bodies))
        (winner,) = [body for body, got in zip(bodies, answers, strict=True) if got.is_success]
        assert {problem(got) for got in answers if got.is_error} <= {(409, "already_answered")}
        causes = [each["cause"] for each in game.commits() if each["cause"]]
        assert [each["move"] for each in causes if each["decision"] == decision["id"]] == [
            winner["move"]
        ]


def test_each_bad_move_gets_its_own_refusal_and_changes_nothing(server, game):
    first_seat, first = game.turn()
    game.move(first_seat, first)
    seat, body = game.turn()
    other, open_id = 1 - seat, body["decision"]
    illegal = {"type": "place", "spot": "hut", "people": 1}
    foreign = server.api.create().tokens[seat]
    before = game.commits()
    cases = [
        (None, body, (401, "bad_token")),
        (foreign, body, (401, "bad_token")),
        (game.tokens[seat][:-1] + "!", body, (401, "bad_token")),
        (None, {"move": 1}, (401, "bad_token")),
        (seat, {"decision": 1, "move": {"type": "fly"}}, (422, "malformed")),
        (seat, {"decision": open_id, "move": {**HUNT, "people": True}}, (422, "malformed")),
        (seat, {"decision": str(open_id), "move": HUNT}, (422, "malformed")),
        (seat, {"decision": open_id, "move": {**HUNT, "seat": 0}}, (422, "malformed")),
        (first_seat, {"decision": 1, "move": illegal}, (409, "already_answered")),
        (1 - first_seat, first, (409, "already_answered")),
        (other, {"decision": open_id + 1, "move": illegal}, (409, "decision_not_open")),
        (seat, {"decision": 0, "move": HUNT}, (409, "decision_not_open")),
        (other, {"decision": open_id, "move": illegal}, (403, "not_your_turn")),
        (seat, {"decision": open_id, "move": illegal}, (422, "wrong_number_of_people")),
        (seat, {"decision": open_id, "move": {"type": "starve"}}, (422, "wrong_move")),
    ]
    assert [problem(game.move(who, sent)) for who, sent, _ in cases] == [c[2] for c in cases]
    assert game.commits() == before


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", (422, "malformed")),
        (b"{", (422, "malformed")),
        (b"null", (422, "malformed")),
        (b"\xff\xfe", (422, "malformed")),
        (b'{"decision": 1e999, "move": {}}', (422, "malformed")),
        (b'{"decision": 1, "move": {"type": "\\ud800"}}', (422, "malformed")),
        (b" " * 20_000, (413, "too_large")),
        (iter([b" " * 10_000] * 3), (413, "too_large")),
        (b"[" * 17 + b"]" * 17, (413, "too_deep")),
        (b"[" * 5_000 + b"]" * 5_000, (413, "too_deep")),
    ],
    ids=range(10),
)
def test_a_body_that_cannot_be_read_is_refused_with_its_cause(game, content, expected):
    answer = game.api.post(f"{game.path}/moves", content=content, headers=bearer(game.tokens[0]))
    assert problem(answer) == expected


def test_a_move_gets_the_same_receipt_however_its_token_and_body_arrive(game):
    seat, body = game.turn()
    token, content = game.tokens[seat], json.dumps(body).encode()
    receipt = game.move(seat, body).json()
    for authorization, sent in (
        (f"bearer {token}", content),
        (f"Bearer {token.replace('_', '')}", content),
        (f"Bearer {token}", iter([content[:9], content[9:]])),
        (f"Bearer {token}", codecs.BOM_UTF8 + content),
    ):
        headers = {"Authorization": authorization}
        assert game.api.post(f"{game.path}/moves", content=sent, headers=headers).json() == receipt


def test_the_token_is_checked_before_even_unreadable_json(game):
    assert problem(game.api.post(f"{game.path}/moves", content=b"{")) == (401, "bad_token")


def test_only_the_deciding_seat_is_listed_moves(game):
    decision = game.settled()["decision"]
    assert HUNT in game.get("/moves", decision["seat"]).json()["moves"]
    for viewer in (1 - decision["seat"], None):
        listed = game.get("/moves", viewer).json()
        assert (listed["decision"], listed["moves"]) == (decision["id"], [])


@pytest.mark.parametrize("game_id", ["nothing", "0-" + "a" * 24, "999-" + "a" * 24, "{p0}*"])
def test_an_unknown_game_is_not_found(server, game_id):
    for route in ("", "/moves", "/events", "/export"):
        assert problem(server.api.get(f"/v1/games/{game_id}{route}")) == (404, "no_such_game")


def test_a_past_view_is_the_view_as_it_was(game):
    then = game.settled()
    game.play(stop=lambda view: view["round"] == 2)
    assert game.view(at=then["seq"]) == then
    assert problem(game.get(at=100_000)) == (404, "no_such_commit")
