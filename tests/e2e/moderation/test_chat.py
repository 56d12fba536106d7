"""A table's chat, over HTTP and the socket."""

import pytest

from stoneage.gateway.routes.chat import MESSAGES_A_MINUTE
from tests.support.api import bearer, problem
from tests.support.chat import heard, say
from tests.support.sockets import open_socket
from tests.support.waiting import until


def test_players_write_and_whoever_sees_the_game_reads(server):
    game, text = server.api.create(), "<b>Grüß</b> dich, 🦣\nund 'tschüss'"
    first = say(game, 0, f" {text}\n")
    say(game, 1, "🦣" * 500)
    assert heard(game, 1) == heard(game) == [(0, text), (1, "🦣" * 500)]
    assert game.get("/chat").json()["messages"][0] == first
    assert "tschüss" not in game.get("/export").text + game.get("/events").text


def test_only_a_seat_of_this_game_may_write(server):
    game, other = server.api.create([{"name": "Ada"}, {}]), server.api.create()
    for token in (None, game.tokens[1], other.tokens[0]):
        assert problem(game.post("/chat", token, {"text": "psst"})) == (401, "bad_token")
    assert heard(game) == []


@pytest.mark.parametrize("text", ["", " \n", "a" * 501, "a\x00b", "\x1b[2J", 7, None])
def test_what_is_no_short_text_is_refused(server, text):
    assert problem(server.api.create().post("/chat", 0, {"text": text})) == (422, "malformed")


def test_a_repeat_says_it_once_and_each_seat_has_keys_of_its_own(server):
    game = server.api.create()

    def send(seat, text):
        headers = {**bearer(game.tokens[seat]), "Idempotency-Key": "k"}
        return server.api.post(f"{game.path}/chat", json={"text": text}, headers=headers)

    assert send(0, "Hi").json() == send(0, "Hi").json()
    assert problem(send(0, "Ho")) == (409, "idempotency_key_reused")
    send(1, "Hi")
    assert heard(game) == [(0, "Hi"), (1, "Hi")]


def test_a_seat_that_writes_too_much_holds_up_nobody_else(server):
    game = server.api.create()
    for number in range(MESSAGES_A_MINUTE):
        say(game, 0, str(number))
    refused = game.post("/chat", 0, {"text": "more"})
    assert problem(refused) == (429, "too_many_messages")
    assert 0 < int(refused.headers["Retry-After"]) <= 60
    say(game, 1, "Enough")
    assert len(heard(game)) == MESSAGES_A_MINUTE + 1


def test_only_a_socket_that_asks_is_sent_the_chat(server):
    game = server.api.create()
    first = say(game, 0, "One")
    with open_socket(game, chat=True) as asking, open_socket(game, 1) as plain:
        assert asking.next("chat")["messages"] == [first]
        plain.next("update")
        second = say(game, 1, "Two")
        assert asking.next("said", "chat") == {"type": "said", "messages": [second]}
        game.move(*game.turn())
        plain.view_when(lambda view: view["spots"])
    assert {each["type"] for each in plain.heard} == {"update"}


def test_who_takes_a_seat_is_not_the_author_of_what_the_one_before_wrote(server):
    game = server.api.create([{"name": "Ada"}, {"name": "Ben"}, {}])
    say(game, 1, "Bye")
    game.tokens[1] = game.post("/leave", 1).json()["invitation"]
    game.join(1)
    say(game, 1, "Hello")
    assert heard(game) == [(None, "Bye"), (1, "Hello")]


@pytest.mark.slow
def test_the_chat_outlasts_archiving_and_goes_with_its_authors_name(host):
    game = host.api.create()
    say(game, 0, "Good game")
    game.post("/resign", 1)
    redis = host.redis()
    until(lambda: not redis.keys(f"*:log:{game.id}"), "the game to be archived")
    say(game, 1, "Thanks")
    (key,) = redis.keys(f"*:chat:{game.id}")
    assert redis.ttl(key) > 0
    with open_socket(game, chat=True) as socket:
        assert len(socket.next("chat")["messages"]) == 2
        assert host.command("erase-name", "--game", game.id, "--seat", "0").returncode == 0
        assert [each["text"] for each in socket.next("chat")["messages"]] == ["Thanks"]


def test_a_platform_reads_the_chat_of_its_games_and_does_not_write(platform):
    game = platform.create()
    say(game, 0, "Hi")
    read = platform.get(f"{game.path}/chat").json()
    assert (read["platform"], len(read["messages"])) == (True, 1)
    assert problem(platform.post(f"{game.path}/chat", json={"text": "Hi"})) == (401, "bad_token")
