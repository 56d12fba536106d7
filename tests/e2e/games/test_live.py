"""Following a game as it happens: WebSocket, long poll and server-sent events."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import SEED
from tests.support.sockets import open_socket
from tests.support.waiting import until

BOTS = [{"bot": "greedy"}] * 2


def test_a_socket_that_joins_a_running_game_gets_every_commit_once_and_in_order(server):
    game = server.api.create(BOTS)
    with open_socket(game) as first:
        first.view_when(lambda view: view["round"] >= 2)
        with open_socket(game, after=5) as second:
            ends = [each.view_when(lambda view: view["result"]) for each in (first, second)]
    assert ends == [game.ended()] * 2
    assert first.commits == game.commits()
    assert second.commits == game.commits()[5:]


def test_a_move_on_a_socket_is_accepted_once_and_everyone_sees_it(server):
    game = server.api.create(seed=SEED)
    seat, body = game.turn()
    with open_socket(game, seat) as mine, open_socket(game) as watcher:
        assert (mine.next("update")["seat"], watcher.next("update")["seat"]) == (seat, None)

        def answer():
            mine.send(body)
            said = mine.next("accepted", "refused", "retry")
            return said["type"] != "retry" and said

        accepted = until(answer)
        assert until(answer) == accepted
        view = watcher.view_when(lambda view: view["seq"] == accepted["seq"])
    assert accepted == {"type": "accepted", "decision": 1, "seq": view["seq"], "hash": view["hash"]}
    assert view == game.view()


def test_a_socket_reads_a_whole_number_however_it_is_spelt(server):
    game = server.api.create(seed=SEED)
    seat, body = game.turn()
    with open_socket(game, seat) as mine:
        mine.send({**body, "decision": 1.0})
        answer = mine.next("accepted", "refused", "retry")
    assert (answer["type"] != "refused", answer["decision"]) == (True, 1)


def test_a_bad_message_is_refused_and_the_socket_lives_on(server):
    game = server.api.create(seed=SEED)
    seat, body = game.turn()
    cases = [
        ("{", None, "malformed"),
        ("[]", None, "malformed"),
        (" " * 20_000, None, "too_large"),
        ({"decision": 1, "move": {"type": "fly"}}, 1, "malformed"),
        ({"decision": 1, "move": {"type": "starve"}}, 1, "wrong_move"),
        ({**body, "decision": 9}, 9, "decision_not_open"),
    ]
    with open_socket(game, seat) as mine, open_socket(game) as watcher:
        for message, decision, code in cases:
            mine.send(message)
            refusal = mine.next("refused")
            assert (refusal["decision"], refusal["problem"]["code"]) == (decision, code)
        watcher.send(body)
        assert watcher.next("refused")["problem"]["code"] == "bad_token"
        mine.send({"type": "ping"})
        mine.next("pong")
    assert len(game.commits()) == 2


@pytest.mark.parametrize(
    ("hello", "gone", "code"),
    [({"token": "wrong"}, False, 4401), ({}, True, 4404), ({"after": -1}, False, 4422)],
)
def test_a_socket_that_cannot_be_served_is_told_why_and_closed(server, hello, gone, code):
    game = server.api.create()
    url = game.socket_url.replace(game.id, "0-" + "a" * 24) if gone else None
    with open_socket(game, url=url, **hello) as socket:
        assert socket.next("error")["problem"]["status"] == code - 4000
        with pytest.raises(ConnectionClosed) as closed:
            socket.next("update")
    assert closed.value.rcvd.code == code


def test_messages_sent_without_waiting_are_answered_in_order(server):
    game = server.api.create(seed=SEED)
    seat, body = game.turn()
    with open_socket(game, seat) as mine:
        for message in (body, {"type": "ping"}, {**body, "decision": 9}, {"type": "ping"}):
            mine.send(message)
        answers = [mine.next("accepted", "retry", "refused", "pong") for _ in range(4)]
    assert [answer.get("decision") for answer in answers] == [1, None, 9, None]


def test_a_message_far_too_large_closes_the_socket_and_is_no_fault(start_server):
    server = start_server()
    game = server.api.create(seed=SEED)
    seat, body = game.turn()
    with open_socket(game, seat) as mine, pytest.raises(ConnectionClosed) as closed:
        mine.send(body)
        mine.send(" " * 70_000)
        mine.next("error")
    assert closed.value.rcvd.code == 1009
    assert server.stop() == 0
    assert "Traceback" not in server.output


def test_a_socket_shows_a_newcomers_name(server):
    game = server.api.create([{"name": "Ada"}, {}, {}])
    with open_socket(game, 0) as socket:
        socket.next("update")
        game.join(1, "Ben")
        view = socket.view_when(lambda view: not view["players"][1]["open"])
    assert [player["name"] for player in view["players"]] == ["Ada", "Ben", None]


def test_a_socket_misses_nothing_while_the_gateway_is_cut_off_from_announcements(start_server):
    server = start_server()
    game = server.api.create(seed=SEED)
    with open_socket(game) as socket, server.redis() as redis:
        socket.view_when(lambda view: view["decision"])
        for _ in range(4):
            seat, body = game.turn()
            redis.client_kill_filter(_type="pubsub")
            game.move(seat, body)
        socket.view_when(lambda view: view["seq"] >= game.seq)
    assert socket.commits == game.commits()[: len(socket.commits)]


def test_a_long_poll_waits_for_the_next_view(server):
    game = server.api.create(seed=SEED)
    seat, body = game.turn()
    seq = game.view()["seq"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(game.view, after=seq)
        with pytest.raises(TimeoutError):
            waiting.result(0.3)
        game.move(seat, body)
        assert waiting.result()["seq"] == seq + 1


@pytest.mark.slow
def test_server_sent_events_resume_from_the_last_id_and_end_with_the_game(server):
    game = server.api.create(BOTS)
    headers = {"Accept": "text/event-stream", "Last-Event-ID": "1"}
    with server.api.stream("GET", f"{game.path}/events", headers=headers) as response:
        lines = list(response.iter_lines())
    commits = game.commits()[1:]
    assert [json.loads(line[6:]) for line in lines if line.startswith("data: ")] == commits
    assert [int(line[4:]) for line in lines if line.startswith("id: ")] == [
        c["seq"] for c in commits
    ]
    headers["Last-Event-ID"] = str(commits[-1]["seq"])
    assert server.api.get(f"{game.path}/events", headers=headers).status_code == 204


def test_an_event_stream_from_beyond_the_head_ends_with_its_game(server):
    game = server.api.create()
    headers = {"Accept": "text/event-stream"}
    with server.api.stream("GET", f"{game.path}/events?after=50", headers=headers) as response:
        game.post("/abort", 0)
        assert "data:" not in response.read().decode()


def test_a_socket_that_asks_for_changes_follows_joins_moves_the_end_and_a_rematch(server):
    game = server.api.create([{"name": "Ada"}, {}], clock={"seconds": 600})

    def caught_up(condition):
        view = game.view_when(condition, 0)
        for socket in (mine, plain):
            socket.view_when(lambda seen: _timeless(seen) == _timeless(view))

    with open_socket(game, 0, changes=True) as mine, open_socket(game, 0) as plain:
        caught_up(lambda view: view["status"] == "waiting")
        game.join(1, "Ben")
        for _ in range(4):
            game.move(*game.turn())
            caught_up(lambda view: view["decision"])
        game.post("/resign", 1).raise_for_status()
        caught_up(lambda view: view["result"])
        game.post("/rematch", 0).raise_for_status()
        caught_up(lambda view: "rematch" in view)
    assert "view" in mine.heard[0]
    assert any("changes" in message for message in mine.heard)
    assert not any("changes" in message for message in plain.heard)
    assert mine.commits == game.commits()


def _timeless(view):
    return view | {"clock": view["clock"] | {"now": None}}
