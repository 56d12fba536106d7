"""Standing orders, given over HTTP and played by the services."""

import signal

import pytest
from redis import Redis

from stoneage.client import Client
from stoneage.history.ids import partition_of
from stoneage.store.keys import keys_of
from tests.support.api import SEED, RemoteGame, bearer, problem
from tests.support.processes import Server
from tests.support.processes import stoneage as run
from tests.support.sockets import open_socket
from tests.support.waiting import until

ADA_FIRST = {"house_rules": {"first_player": 0}, "seed": SEED}
STANDING = {"gather": True, "feed": True, "dice": [6, 5, 4, 3, 2, 1]}
NONE = {"gather": False, "feed": False, "dice": [], "place": []}


def place(spot, people=1):
    return {"type": "place", "spot": spot, "people": people}


def put(game, seat, **orders):
    token = game.tokens[seat] if isinstance(seat, int) else seat
    return game.api.put(f"{game.path}/orders", json=orders, headers=bearer(token))


def give(game, seat, **orders):
    return put(game, seat, **orders).raise_for_status().json()


def orders_of(game, seat):
    shown = game.get("/orders", seat).raise_for_status().json()
    del shown["version"]
    return shown


def asked(game, seat, number):
    return game.view_when(
        lambda view: (
            view["decision"]
            and (view["decision"]["seat"], view["decision"]["id"]) == (seat, number)
        )
    )


def moves(game):
    causes = [commit["cause"] or {} for commit in game.commits()]
    return [(cause["by"], cause["seat"], cause["move"]) for cause in causes if "move" in cause]


def record_of(redis, game):
    return redis.hgetall(keys_of(partition_of(game.id)).game(game.id))


def test_a_queue_answers_the_open_decision_skips_what_is_taken_and_is_used_up(server):
    game = server.api.create(**ADA_FIRST)
    give(game, 1, place=[place("field"), place("toolmaker"), place("field")])
    give(game, 0, place=[place("field"), place("hunt", 4)])
    asked(game, 1, 4)
    assert moves(game) == [
        ("orders", 0, place("field")),
        ("orders", 1, place("toolmaker")),
        ("orders", 0, place("hunt", 4)),
    ]
    until(lambda: orders_of(game, 1) == NONE, "the last placement to be skipped")
    assert orders_of(game, 0) == NONE
    assert not [field for field in record_of(server.redis(), game) if field.startswith("orders:")]


def test_orders_play_whole_rounds_and_the_export_verifies(server, stoneage, saved):
    game = server.api.create(clock={"seconds": 600}, **ADA_FIRST)
    for seat in (0, 1):
        give(game, seat, **STANDING, place=[place("forest" if seat else "river", 5)] * 3)
    view = game.view_when(lambda view: view["round"] == 4 and view["decision"])
    assert {by for by, _, _ in moves(game)} == {"orders"}
    assert {move["type"] for _, _, move in moves(game)} == {"place", "resolve", "feed"}
    assert [(each["misses"], each["bot_moves"]) for each in view["players"]] == [(0, 0)] * 2
    assert orders_of(game, 0) == {**STANDING, "place": []}

    game.post("/resign", 0)
    game.ended()
    assert stoneage("verify", saved(game.get("/export").content)).status == 0
    assert [orders_of(game, seat) for seat in (0, 1)] == [NONE, NONE]
    assert problem(put(game, 1, gather=True)) == (409, "game_over")


def test_only_the_seat_reads_its_orders_and_nobody_hears_that_it_gave_any(platform):
    game = platform.create([{"name": "Ada"}, {"name": "Ben"}, {}])
    before = game.view_when(lambda view: view["seq"] == 1), game.export()
    with open_socket(game, 0) as socket:
        socket.next("update")
        give(game, 1, feed=True, place=[place("quarry", 3)])
        socket.send({"type": "ping"})
        socket.next("pong")
        assert [message["type"] for message in socket.heard] == ["update", "pong"]
    assert (game.view(), game.export()) == before
    assert orders_of(game, 0) == NONE
    for outsider in (None, game.tokens[2], platform.key):
        assert problem(game.get("/orders", outsider)) == (401, "bad_token")
        assert problem(put(game, outsider, gather=True)) == (401, "bad_token")


def test_orders_go_when_the_seat_changes_hands_or_resigns(server, platform):
    left = server.api.create([{"name": "Ada"}, {}, {}])
    invitation = left.tokens[1]
    left.join(1)
    give(left, 1, gather=True)
    left.post("/leave", 1).raise_for_status()
    left.tokens[1] = invitation
    left.join(1, "Dee")
    assert orders_of(left, 1) == NONE

    game = platform.create([{"name": name} for name in ("Ada", "Ben", "Cy")])
    for seat in range(3):
        give(game, seat, gather=True)
    game.tokens[0] = platform.post(f"{game.path}/reissue", json={"seat": 0}).json()["token"]
    game.post("/resign", 1).raise_for_status()
    assert [orders_of(game, seat)["gather"] for seat in range(3)] == [False, False, True]
    assert problem(put(game, 1, gather=True)) == (403, "resigned")


def test_with_a_version_a_repeat_queues_nothing_twice_and_a_stale_change_is_refused(server):
    game = server.api.create(**ADA_FIRST)
    body = {"place": [place("hunt"), place("forest")], "version": give(game, 0)["version"]}
    given = give(game, 0, **body)
    asked(game, 1, 2)
    assert give(game, 0, **body) == given
    assert orders_of(game, 0)["place"] == [place("forest")]
    assert problem(put(game, 0, **{**given, "feed": True})) == (409, "orders_changed")


@pytest.mark.parametrize(
    "body",
    [
        {"gather": "yes"},
        {"dice": [6, 6]},
        {"dice": [7]},
        {"place": [{"type": "starve"}]},
        {"place": [place("moon")]},
        {"place": [place("hunt")] * 41},
        {"buy": True},
    ],
)
def test_malformed_orders_are_refused_by_name_and_change_nothing(server, body):
    game = server.api.create()
    give(game, 0, feed=True)
    answer = put(game, 0, **body)
    assert problem(answer) == (422, "malformed")
    assert next(iter(body)) in answer.json()["detail"]
    assert orders_of(game, 0) == {**NONE, "feed": True}


@pytest.mark.parametrize("content", [b'{"gather": true', b"\xff\x00", b"", b"null", b"[]"])
def test_a_body_that_is_no_json_object_withdraws_nothing(server, content):
    game = server.api.create()
    give(game, 0, feed=True)
    answer = server.api.put(f"{game.path}/orders", content=content, headers=bearer(game.tokens[0]))
    assert problem(answer) == (422, "malformed")
    assert orders_of(game, 0) == {**NONE, "feed": True}


def test_a_platform_is_not_told_of_a_turn_that_orders_answer(platform, receiver):
    platform.hook(receiver.url, events=["game.turn"])
    game = platform.create(**ADA_FIRST)
    give(game, 1, gather=True, place=[place("hunt", 5)])
    game.move(0, {"decision": 1, "move": place("hunt", 5)}).raise_for_status()
    asked(game, 0, 3)
    game.move(0, {"decision": 3, "move": {"type": "resolve", "spot": "hunt"}}).raise_for_status()
    until(lambda: any(each["data"]["decision"] == 5 for each in receiver.events()), "round 2")
    platform.wait_until_delivered()
    assert [each["data"]["decision"] for each in receiver.events()] == [1, 3, 5]


def test_the_client_gives_and_reads_orders(server):
    game = server.api.create(**ADA_FIRST)
    with Client(server.url) as client:
        seat = client.seat(game.id, 1, game.tokens[1])
        given = seat.set_orders(feed=True, dice=[5], place=[place("hut", 2)])
        assert (seat.orders(), given.place[0].spot, given.dice) == (given, "hut", [5])
        seat.set_orders()
    assert orders_of(game, 1) == NONE


@pytest.mark.slow
def test_a_move_on_its_way_counts_only_if_its_orders_are_unchanged_even_across_kills(fleet):
    fleet.start("gateway", "table", "projection", "placement", "bots")
    game = fleet.api.create(**ADA_FIRST)
    game.settled()
    inbox = keys_of(partition_of(game.id)).inbox("placement")
    fleet.services["placement"].stop(signal.SIGKILL)
    with Redis.from_url(fleet.redis_url, protocol=2) as redis:
        give(game, 0, place=[place("river", 5)])
        until(lambda: redis.xlen(inbox) == 1, "the first move to be queued")
        give(game, 0, place=[place("hunt"), place("forest")])
        until(lambda: redis.xlen(inbox) == 2, "the second move to be queued")
        fleet.services["bots"].stop(signal.SIGKILL)
        fleet.start("placement", "bots")
        asked(game, 1, 2)
        until(lambda: redis.xlen(inbox) == 0, "an empty inbox")
    assert moves(game) == [("orders", 0, place("hunt"))]
    assert orders_of(game, 0)["place"] == [place("forest")]


@pytest.mark.slow
def test_orders_that_a_backup_holds_are_played_after_the_restore(fleet, tmp_path):
    fleet.start("gateway", "table", "projection", "placement")
    game = fleet.api.create(**ADA_FIRST)
    game.settled()
    give(game, 0, gather=True, place=[place("hunt"), place("forest")])
    file = tmp_path / "backup.gz"
    run("backup", file, env=fleet.env).check_returncode()
    (tmp_path / "new").mkdir()
    restored = Server(tmp_path / "new")
    restored.command("restore", file).check_returncode()
    try:
        game = RemoteGame(restored.start().api, game.created)
        asked(game, 1, 2)
        assert orders_of(game, 0) == {**NONE, "gather": True, "place": [place("forest")]}
    finally:
        restored.stop()


@pytest.mark.slow
def test_a_game_of_the_first_format_refuses_orders(start_server):
    game = start_server(env={"max_format": 1}).api.create()
    assert problem(put(game, 0, gather=True)) == (409, "older_rules")
    assert orders_of(game, 0) == NONE
