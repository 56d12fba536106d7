"""The ways between the page and the server: the socket, HTTP for a move, and long polling."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.positions import address, game_at, moves_after
from tests.browser.proxy import proxy_to
from tests.support.api import SEED
from tests.support.waiting import until

TO_THE_FIELD = {"type": "place", "spot": "field", "people": 1}
PLACED = '.log [data-event="PeoplePlaced"]'
RECEIPTS = "id => JSON.parse(localStorage[`stoneage:/:game:${id}`]).receipts"
PATCHED = """async cases => {
  const { patched } = await import("/static/lib/json-patch.js");
  const before = { list: [1, 2], "a/b~": { kept: 1, gone: 2 } };
  return [cases.map(changes => patched(before, changes)), before];
}"""


def seat_asked(screen, place, game):
    """Opens the seat of the player who is asked, and waits for the log. Gives their decision."""
    decision = game.settled()["decision"]
    screen.visit(address(place, game, decision["seat"]))(".log li").first.wait_for()
    return decision


def send_to_the_field(screen):
    screen.press(screen.spot("field"))
    screen.press("Place 1 person")


def intercept(screen, answer):
    """`answer(message, socket, upstream)` gets what the page sends, and the server does not."""

    def relay(socket):
        upstream = socket.connect_to_server()
        socket.on_message(lambda text: answer(json.loads(text), socket, upstream))

    screen.page.route_web_socket("**/ws", relay)


def expect_one_move_and_its_receipt(screen, game, decision):
    expect(screen(PLACED)).to_have_count(1)
    receipts = until(lambda: screen.page.evaluate(RECEIPTS, game.id), "the receipt")
    assert moves_after(game, decision) == [TO_THE_FIELD]
    (commit,) = (each for each in game.commits() if (each["cause"] or {}).get("move"))
    assert receipts == {str(commit["seq"]): commit["hash"]}


def test_a_move_goes_by_the_socket_and_comes_back_as_changes(new_screen, server):
    game, screen, heard = game_at(server, "start"), new_screen("about:blank"), []
    screen.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text))
    )
    decision = seat_asked(screen, server, game)
    # If the socket was slow to open, the table has come by polling.
    screen.until(lambda: heard, "the socket")
    send_to_the_field(screen)
    expect_one_move_and_its_receipt(screen, game, decision)
    assert screen.sent[0][0] == "socket"
    assert any("changes" in json.loads(text) for text in heard)

    # The view before the move comes from what the page has kept, which the changes left alone.
    expect(screen(".crowd .group")).to_have_count(1)
    screen.press("Replay")
    screen.press("One step back")
    expect(screen(".crowd .group")).to_have_count(0)


@pytest.mark.parametrize("mishap", ["retry", "silence", "close"])
def test_a_move_that_the_socket_does_not_settle_goes_by_http(new_screen, server, mishap):
    game, screen = game_at(server, "start"), new_screen("about:blank")

    def answer(message, socket, upstream):
        if "move" not in message:
            upstream.send(json.dumps(message))
        elif mishap == "retry":
            socket.send(json.dumps({"type": "retry", "decision": message["decision"]}))
        elif mishap == "close":
            upstream.send(json.dumps(message))
            socket.close()

    intercept(screen, answer)
    decision = seat_asked(screen, server, game)
    send_to_the_field(screen)
    expect_one_move_and_its_receipt(screen, game, decision)
    assert "http" in dict(screen.sent)


def test_a_refusal_on_the_socket_is_shown_and_the_decision_is_asked_again(new_screen, server):
    game, screen = game_at(server, "start"), new_screen("about:blank")

    def spoil(message, _, upstream):
        if "move" in message:
            message["move"]["people"] = 2
        upstream.send(json.dumps(message))

    intercept(screen, spoil)
    screen.page.route("**/moves", lambda route: route.abort())
    screen.page.clock.install()
    decision = seat_asked(screen, server, game)
    screen.press(screen.spot("field"))
    screen.page.clock.pause_at(screen.page.evaluate("Date.now() / 1000 + 5"))
    screen.button("Place 1 person").dispatch_event("click")
    expect(screen(".notice.urgent")).to_contain_text("There is no room left here.")
    assert screen.asked() == "place"
    assert moves_after(game, decision) == []


def test_a_gateway_that_knows_no_changes_is_asked_for_whole_views(new_screen, server):
    game, screen = game_at(server, "start"), new_screen("about:blank")
    # Release 0.1.0 refuses `changes` as this server refuses any other field.
    intercept(
        screen,
        lambda message, _, upstream: upstream.send(json.dumps(message).replace("changes", "other")),
    )
    screen.page.route("**/events?*", lambda route: route.abort())
    decision = seat_asked(screen, server, game)
    send_to_the_field(screen)
    expect_one_move_and_its_receipt(screen, game, decision)
    expect(screen(".notice")).to_have_count(0)


def test_a_long_game_is_shown_and_played_before_its_log_has_come(new_screen, server):
    game = server.api.create([{"name": "Ada"}, *[{"bot": "random"}] * 3], seed=SEED)
    game.play(stop=lambda view: view["seq"] > 100 and view["decision"]["kind"] == "place")
    screen, held, through = new_screen("about:blank"), [], []

    def hold(message, _, upstream):
        if through:
            upstream.send(json.dumps(message))
        else:
            held.append((upstream, message))

    intercept(screen, hold)
    screen.page.route("**/events?*", lambda _: None)
    decision = game.settled()["decision"]
    expect(screen.visit(address(server, game, 0))(".dock")).to_have_attribute("data-kind", "place")
    expect(screen(".log")).to_have_text("Loading what has happened so far…")
    expect(screen.button("Replay")).to_be_disabled()
    screen.press(screen('.spot[data-state="open"]').first)
    screen.press(screen('.dock [type="submit"]'))
    receipts = until(lambda: screen.page.evaluate(RECEIPTS, game.id), "the receipt")
    game.seq = max(map(int, receipts))
    assert moves_after(game, decision)[0]["type"] == "place"

    through.append(True)
    for upstream, message in held[-1:]:
        upstream.send(json.dumps(message))
    expect(screen("main")).to_have_attribute("data-seq", str(game.settled()["seq"]))
    expect(screen(".log li").first).to_be_attached()
    expect(screen.button("Replay")).to_be_enabled()


def test_a_patch_changes_a_copy_and_one_that_does_not_fit_gives_nothing(new_screen, server):
    fitting = [
        {"op": "add", "path": "/list/1", "value": 9},
        {"op": "remove", "path": "/list/0"},
        {"op": "replace", "path": "/list/1", "value": None},
        {"op": "remove", "path": "/a~1b~0/gone"},
        {"op": "add", "path": "/new", "value": []},
    ]
    whole = [{"op": "replace", "path": "", "value": {}}]
    unfit = [("replace", "/absent"), ("add", "/list/3"), ("remove", "/list/2"), ("add", "/x/y")]
    cases = [fitting, whole, *([{"op": op, "path": path, "value": 0}] for op, path in unfit)]
    results, before = new_screen(server.url).page.evaluate(PATCHED, cases)
    assert results == [{"list": [9, None], "a/b~": {"kept": 1}, "new": []}, {}, *[None] * 4]
    assert before == {"list": [1, 2], "a/b~": {"kept": 1, "gone": 2}}


def test_behind_a_proxy_that_drops_upgrade_the_page_polls_until_it_passes(new_screen, server):
    game, screen = game_at(server, "start"), new_screen("about:blank")
    with proxy_to(server, "dropped") as proxy:
        decision = seat_asked(screen, proxy, game)
        expect(screen(".notice")).to_contain_text("No live connection.")
        send_to_the_field(screen)
        expect_one_move_and_its_receipt(screen, game, decision)
        game.seq = int(screen("main").get_attribute("data-seq"))
        game.move(*game.turn())
        expect(screen(PLACED)).to_have_count(2)
        assert {way for way, _ in screen.sent} == {"http"}

        proxy.upgrades = "passed"
        expect(screen(".notice")).to_have_count(0)
        screen.page.route("**/v1/games/**", lambda route: route.abort())
        game.move(*game.turn())
        expect(screen(PLACED)).to_have_count(3)


def test_with_no_answer_to_the_handshake_a_game_is_followed_to_its_end(new_screen, server):
    game, screen = game_at(server, "start", 2), new_screen("about:blank")
    with proxy_to(server, "ignored") as proxy:
        screen.visit(address(proxy, game, 0))
        screen.press(screen(".polling button"))
        expect(screen(".notice")).to_have_count(0)
        screen.context.set_offline(True)
        expect(screen(".notice")).to_contain_text("Offline.")
        game.post("/resign", 1)
        game.ended()
        screen.context.set_offline(False)
        expect(screen("dialog h2")).to_have_text("Ada wins!")
        expect(screen(".notice")).to_have_count(0)
        screen.press("Fairness and luck")
        expect(screen('[data-subject="chain"]')).to_have_attribute("data-state", "good")


def test_a_page_that_polls_says_what_is_wrong_with_a_link(new_screen, server):
    game = server.api.create()
    with proxy_to(server, "dropped") as proxy:
        screen = new_screen(f"{proxy.url}/games/{game.id[:-3]}")
        expect(screen(".problem")).to_contain_text("There is no such game.")
        screen.visit(f"{proxy.url}/games/{game.id}#token=wrong")
        expect(screen(".notice.urgent")).to_contain_text("not valid for this game")
        expect(screen(".dock")).to_contain_text("You are watching")


@pytest.mark.parametrize(("button", "part"), [("Menu", "Fairness"), ("Rules", "This game departs")])
def test_a_dialog_that_was_opened_while_connecting_gets_the_games_part(
    new_screen, server, button, part
):
    game = server.api.create(house_rules={"must_feed": True})
    screen = new_screen("about:blank")
    screen.page.route_web_socket("**/ws", lambda socket: socket.close())
    arrived, release = screen.hold_answers("**/v1/games/**")
    screen.visit(address(server, game, 0)).press(button)
    expect(screen("dialog h2")).to_have_text(button)
    expect(screen("dialog")).not_to_contain_text(part)

    arrived()
    release()
    expect(screen("dialog")).to_contain_text(part)
