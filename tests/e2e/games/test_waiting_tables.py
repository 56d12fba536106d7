"""Before a game starts: leaving, invitations, the lobby, and offers of a rematch."""

import json

import pytest

from stoneage.client import Client
from stoneage.store.keys import keys_of
from tests.support.api import RemoteGame, bearer, problem
from tests.support.sockets import open_socket
from tests.support.waiting import until

ADA = {"name": "Ada"}
NONCE = "a-nonce-that-nobody-could-guess"


def lobby(api, **params):
    return api.get("/v1/lobby", params=params).raise_for_status().json()


def listed(api):
    return {each["id"]: each for each in lobby(api, limit=100)["games"]}


def rematch_table(game, seat):
    offer = game.post("/rematch", seat).raise_for_status().json()
    table = RemoteGame(game.api, {"id": offer["id"], "seats": [offer, offer]})
    table.join(seat, nonce=NONCE)
    return table


def test_a_guest_who_leaves_opens_the_seat_and_keeps_no_hold_on_it(server):
    game = server.api.create([ADA, {}, {}], public=True)
    invitation = game.tokens[1]
    game.join(1, "Ben")
    gone = game.tokens[1]
    with open_socket(game, 1) as socket:
        socket.next("update")
        left = game.post("/leave", gone).json()
        assert socket.next("error")["problem"]["code"] == "bad_token"
    assert set(left) == {"seq", "hash"}
    assert game.post("/leave", gone).json() == left
    seat = {"seat": 1, "name": None, "bot": None, "open": True}
    until(lambda: seat in listed(server.api).get(game.id, {}).get("seats", ()))
    assert "Ben" not in json.dumps(game.export())

    game.tokens[1] = invitation
    game.join(1, "Cy", NONCE)
    for route in ("/leave", "/abort", "/resign"):
        assert problem(game.post(route, gone)) == (401, "bad_token")
    assert problem(game.get("", gone)) == (401, "bad_token")
    game.join(2, "Di")
    assert problem(game.post("/leave", 1)) == (409, "already_started")
    assert problem(game.post("/leave", gone)) == (401, "bad_token")
    game.play(stop=lambda view: view["round"] == 2)


@pytest.mark.parametrize("then", ["waits", "is aborted", "is played"])
def test_a_game_verifies_after_a_player_left(server, stoneage, saved, then):
    game = server.api.create([ADA, {}, {}])
    game.join(1, "Ben", "first")
    game.tokens[1] = game.post("/leave", 1).json()["invitation"]
    if then == "is played":
        game.join(1, "Ben", "second"), game.join(2, "Cy", "third")
        game.settled()
    if then != "waits":
        game.post("/abort", 0).raise_for_status()
        nonces = ["", "second", "third"] if then == "is played" else ["", "", ""]
        assert game.events()[-1]["nonces"] == nonces
    ran = stoneage("verify", saved(game.get("/export").content))
    assert ran.status == 0, ran.out


def test_a_table_that_everyone_has_left_is_listed_again_only_once_someone_sits(server):
    game = server.api.create([ADA, {}, {"bot": "random"}], public=True)
    until(lambda: game.id in listed(server.api))
    with Client(server.url) as client:
        assert client.seat(game.id, 0, game.tokens[0]).leave().seq == 2
    until(lambda: game.id not in listed(server.api))
    game.join(1)
    until(lambda: game.id in listed(server.api))


def test_a_platform_reissues_tokens_and_invitations_of_a_seat_that_was_left(platform):
    game = platform.create([ADA, {}, {}])
    invitation = game.tokens[1]
    game.join(1)
    assert "invitation" not in game.post("/leave", 1).json()

    def reissued():
        return platform.post(f"{game.path}/reissue", json={"seat": 1}).json()["token"]

    game.tokens[1] = reissued()
    assert problem(game.post("/join", invitation, ADA)) == (401, "bad_token")
    game.join(1)
    replaced, game.tokens[1] = game.tokens[1], reissued()
    assert problem(game.post("/leave", replaced)) == (401, "bad_token")
    assert game.post("/leave", 1).status_code == 200


@pytest.mark.parametrize("nonce", [NONCE, ""])
def test_a_friend_whose_seat_a_stranger_took_gets_another_and_only_one(server, nonce):
    game = server.api.create([ADA, {}, {}, {}], public=True)
    stranger = game.post("/join", None, {"name": "Eve"}).json()
    assert stranger["seat"] == 1
    request = {"name": "Ben", "nonce": nonce}
    friend = game.post("/join", 1, request).json()
    assert friend["seat"] == 2
    game.post("/leave", stranger["token"]).raise_for_status()
    assert game.post("/join", 1, request).json() == friend


def test_at_a_private_table_an_invitation_is_for_its_own_seat_alone(server):
    game = server.api.create([ADA, {}, {}])
    assert game.post("/join", 1, {"name": "Ben"}).status_code == 200
    assert problem(game.post("/join", 1, {"name": "Eve"})) == (409, "invitation_spent")


def test_an_address_has_only_its_newest_tables_listed_and_pages_reach_them_all(start_server):
    server = start_server(env={"listed_per_address": 3, "trusted_proxies": "127.0.0.1"})
    api = server.api

    def create(address):
        api.headers["X-Forwarded-For"] = address
        return api.create([ADA, {}, {}], public=True)

    other = create("203.0.113.1")
    crowd = [create("203.0.113.2") for _ in range(5)]
    crowd[-1].post("/abort", 0)
    crowd.append(create("203.0.113.2"))
    crowd[0].join(1)
    assert crowd[0].view_when(lambda view: view["seq"] == 2)["unlisted"]
    wanted = [game.id for game in (crowd[5], crowd[3], crowd[2], other)]
    until(lambda: list(listed(api)) == wanted)
    assert server.redis().zcard(keys_of(0).lobby) == len(wanted)

    # Games of one millisecond must not be lost between two pages.
    server.redis().zadd(keys_of(0).lobby, dict.fromkeys(wanted[1:], 10**12))
    pages = [lobby(api, limit=1)]
    while pages[-1]["next"]:
        pages.append(lobby(api, limit=1, cursor=pages[-1]["next"]))
    assert sorted(game["id"] for page in pages for game in page["games"]) == sorted(wanted)


@pytest.mark.parametrize("withdrawal", ["/abort", "/leave"])
def test_an_offer_of_a_rematch_is_seen_and_can_be_withdrawn_and_made_again(host, withdrawal):
    game = host.api.create()
    game.post("/resign", 0)
    until(lambda: not host.redis().keys(f"*log:{game.id}"), "the archive")
    with open_socket(game, 1) as socket:
        assert "rematch" not in socket.next("update")["view"]
        first = rematch_table(game, 0)
        offer = {"id": first.id, "status": "waiting", "seats": [0]}
        assert socket.view_when(lambda view: "rematch" in view)["rematch"] == offer
        assert game.view(1)["rematch"] == offer
        first.post(withdrawal, 0).raise_for_status()
        socket.view_when(lambda view: "rematch" not in view)
        second = rematch_table(game, 1)
        assert (second.id == first.id) == (withdrawal == "/leave")
        assert socket.view_when(lambda view: "rematch" in view)["rematch"]["seats"] == [1]
        assert rematch_table(game, 0).id == second.id
        socket.view_when(lambda view: view["rematch"]["status"] == "playing")


def test_a_table_that_never_filled_has_no_rematch(server):
    game = server.api.create([ADA, {}])
    game.post("/abort", 0)
    assert problem(game.post("/rematch", 0)) == (409, "no_rematch")


def test_a_name_can_be_checked_before_anything_is_created(server):
    assert server.api.post("/v1/names", json={"name": " Ada "}).json() == ADA
    assert problem(server.api.post("/v1/names", json={"name": "\u3164"})) == (422, "malformed")


def test_tokens_end_in_a_letter_or_digit_and_work_without_their_underscores(server):
    games = [server.api.create([{}] * 4) for _ in range(30)]
    assert all(token[-1].isalnum() for game in games for token in game.tokens)
    answer = server.api.post(
        f"{games[0].path}/join", json=ADA, headers=bearer(games[0].tokens[2].replace("_", ""))
    )
    assert answer.json()["seat"] == 2


def test_two_friends_of_one_name_and_nonce_get_a_seat_each(server):
    game = server.api.create([ADA, {}, {}], public=True)
    answers = [game.post("/join", seat, {"name": "Ben"}).json() for seat in (1, 2)]
    assert [answer["seat"] for answer in answers] == [1, 2]
