"""Signed moves and orders, from the client through the services to `verify`."""

import json

import pytest

from stoneage.client import ApiError, Client
from stoneage.client.device import SeatKey
from stoneage.client.transport import Transport
from stoneage.rules.moves import parse_move
from stoneage.rules.orders import GatherOrder
from tests.support.api import SEED, bearer, problem
from tests.support.processes import Server
from tests.support.processes import stoneage as run
from tests.support.signed_games import place, queued
from tests.support.sockets import open_socket
from tests.support.waiting import until

ADA_FIRST = {"house_rules": {"first_player": 0}, "seed": SEED}


def signed(game, view, move):
    decision = view["decision"]
    key = SeatKey(b"phone", game.id, decision["seat"])
    signature = key.sign_move(view["seq"], view["hash"], decision["id"], parse_move(move))
    return {"decision": decision["id"], "move": move, "signature": signature}


def causes(game):
    return [each["cause"] for each in game.commits() if "move" in (each["cause"] or {})]


def put_orders(game, seat, body):
    return game.api.put(f"{game.path}/orders", json=body, headers=bearer(game.tokens[seat]))


def seats_in_report(game, tmp_path):
    """Ends the game, and waits for the host's audit to pass it."""
    game.settled()
    game.post("/resign", 1).raise_for_status()
    until(lambda: "signature" in game.export()[-1], "the game to be signed")
    (tmp_path / "game.jsonl").write_bytes(game.get("/export").content)
    (found,) = json.loads(run("verify", "--json", tmp_path / "game.jsonl").stdout)["files"]
    return found["seats"]


def test_the_client_signs_by_itself_and_each_device_has_its_key(server, tmp_path):
    game = server.api.create(**ADA_FIRST)
    game.settled()
    with (
        Client(server.url) as one,
        Client(server.url) as two,
        Client(server.url, sign=False) as old,
    ):
        phone, laptop = (each.seat(game.id, 0, game.tokens[0]) for each in (one, two))
        ben = old.seat(game.id, 1, game.tokens[1])
        first = phone.move(1, place("hunt"))
        unsigned = ben.move(2, place("hunt", 5))
        second = laptop.move(3, place("forest"))
        phone.set_orders(gather=True, place=[place("quarry"), place("river", 2)])
        game.view_when(
            lambda view: (
                view["phase"] == "resolution" and view["decision"] and view["decision"]["seat"] == 1
            )
        )
        assert phone.move(1, place("hunt")) == laptop.move(1, place("hunt")) == first
    ada, other = seats_in_report(game, tmp_path)
    assert [(key["key"], key["first_seq"], key["moves"]) for key in ada["keys"]] == [
        (phone.public_key, first.seq, 7),
        (laptop.public_key, second.seq, 1),
    ]
    assert (ada["unsigned_moves"], ada["moves"]["orders"]) == ([], 6)
    assert (other["keys"], other["unsigned_moves"]) == ([], [{"seq": unsigned.seq, "by": "player"}])


def test_a_device_keeps_its_key_for_a_seat_and_shares_it_with_no_other(server):
    def key(game, seat):
        with Client(server.url, device_secret=b"s" * 32) as client:
            return client.seat(game, seat, "token").public_key

    assert len({key("a", 0), key("a", 0), key("a", 1), key("b", 0)}) == 3
    with pytest.raises(ValueError, match="32 random bytes"):
        Client(server.url, device_secret=b"short")


def test_the_client_leaves_a_malformed_move_to_the_server(server):
    game = server.api.create(**ADA_FIRST)
    with Client(server.url) as client, pytest.raises(ApiError, match=r"malformed.*spot"):
        client.seat(game.id, 0, game.tokens[0]).move(1, place("moon"))


def test_the_client_moves_unsigned_through_a_gateway_that_knows_no_signatures(server, monkeypatch):
    game, post = server.api.create(**ADA_FIRST), Transport.post

    def as_an_unknown_field(transport, model, path, token, body):
        renamed = {name.replace("signature", "x_signature"): each for name, each in body.items()}
        return post(transport, model, path, token, renamed)

    monkeypatch.setattr(Transport, "post", as_an_unknown_field)
    game.settled()
    with Client(server.url) as client:
        client.seat(game.id, 0, game.tokens[0]).move(1, place("hunt"))
    assert [sorted(cause) for cause in causes(game)] == [["by", "decision", "move", "seat"]]


def test_a_wrong_signature_gets_422_and_a_repeat_gets_its_receipt(server):
    game = server.api.create(**ADA_FIRST)
    view = game.settled()
    body = signed(game, view, place("hunt"))
    for wrong in (
        {**body, "move": place("forest")},
        signed(game, {**view, "hash": "0" * 64}, place("hunt")),
        signed(game, {**view, "seq": 99}, place("hunt")),
        {**body, "signature": {**body["signature"], "key": 0}},
    ):
        assert problem(game.move(0, wrong)) == (422, "bad_signature")
    cut = {**body, "signature": {**body["signature"], "value": "ab"}}
    assert problem(game.move(0, cut)) == (422, "malformed")
    assert causes(game) == []
    receipt = game.move(0, body).raise_for_status().json()
    assert game.move(0, body).json() == receipt
    assert [cause["signature"] for cause in causes(game)] == [body["signature"]]


def test_a_socket_takes_signed_moves(server):
    game = server.api.create(**ADA_FIRST)
    body = signed(game, game.settled(), place("hunt"))
    with open_socket(game, 0) as socket:
        socket.send({**body, "move": place("forest")})
        assert socket.next("refused")["problem"]["code"] == "bad_signature"
        socket.send(body)
        socket.next("accepted")
    assert causes(game)[0]["signature"] == body["signature"]


def test_orders_with_a_wrong_signature_are_refused(server):
    game = server.api.create(**ADA_FIRST)
    view, key = game.settled(), SeatKey(b"phone", game.id, 1)
    made = key.sign_orders(view["seq"], view["hash"], [GatherOrder(), queued("hunt")])
    body = {"gather": True, "place": [place("hunt")], "signature": made}
    for seat, wrong in (
        (0, body),
        (1, {**body, "place": [place("forest")]}),
        (1, {**body, "gather": False}),
        *((1, {**body, "signature": {**made, "seen": seen}}) for seen in (0, 1, 99)),
    ):
        assert problem(put_orders(game, seat, wrong)) == (422, "bad_signature")
        assert not game.get("/orders", seat).json()["place"]
    assert put_orders(game, 1, body).status_code == 200


def test_a_placement_that_is_given_again_cannot_spoil_the_audit(server, tmp_path):
    game = server.api.create(**ADA_FIRST)
    view, key = game.settled(), SeatKey(b"phone", game.id, 0)
    made = key.sign_orders(view["seq"], view["hash"], [queued("hunt", 5), queued("quarry")])
    body = {"place": [place("hunt", 5), place("quarry")], "signature": made}
    put_orders(game, 0, body).raise_for_status()
    until(lambda: causes(game), "the order to be played")
    assert "quarry" not in game.get("/events").text
    put_orders(game, 0, body).raise_for_status()

    def by_orders():
        return [cause for cause in causes(game) if cause["by"] == "orders"]

    def play_on():
        decision = game.settled()["decision"]
        if (decision["seat"], decision["kind"]) != (0, "place"):
            game.move(*game.turn())
        return len(by_orders()) > 1

    until(play_on, "the order to be played again")
    assert ["signature" in cause for cause in by_orders()[:2]] == [True, False]
    assert seats_in_report(game, tmp_path)[0]["keys"][0]["key"] == key.public


@pytest.mark.slow
def test_a_game_of_format_1_is_played_unsigned(tmp_path, request):
    server = Server(tmp_path, env={"max_format": "1"}).start()
    request.addfinalizer(server.stop)
    with Client(server.url) as client:
        game = server.api.create(seed=SEED)
        view = game.settled()
        seat = view["decision"]["seat"]
        assert problem(game.move(seat, signed(game, view, place("hunt")))) == (409, "older_rules")
        client.seat(game.id, seat, game.tokens[seat]).move(1, place("hunt"))
        assert [sorted(cause) for cause in causes(game)] == [["by", "decision", "move", "seat"]]
