"""The page never loses its place."""

import json

from playwright.sync_api import expect

from tests.browser.positions import address, game_at, moves_after, seated_at


def test_a_reload_and_a_second_tab_keep_the_seat(new_screen, server):
    game, decision, screen = seated_at(new_screen, server, "start")
    screen.asked()
    screen.page.reload()
    first_tab, screen.page = screen.page, screen.context.new_page()
    screen.visit(address(server, game))
    expect(first_tab.locator(".dock")).to_have_attribute("data-kind", "place")
    screen.take_turn()
    expect(first_tab.locator(".dock")).not_to_have_attribute("data-kind", "place")
    assert len(moves_after(game, decision)) == 1


def test_a_move_made_while_the_server_is_down_arrives_once(new_screen, start_server):
    server = start_server()
    game, decision, screen = seated_at(new_screen, server, "start")
    screen.press(screen.spot("field"))
    server.stop()
    expect(screen(".offline")).to_be_visible()
    expect(screen.page).to_have_title("Offline · Stone Age")
    screen.press("Place 1 person")
    server.start()
    expect(screen(".log li").last).to_contain_text("sends 1 person to the field.")
    expect(screen(".offline")).to_have_count(0)
    assert moves_after(game, decision) == [{"type": "place", "spot": "field", "people": 1}]


def test_a_socket_that_died_in_its_sleep_is_replaced(new_screen, server):
    game = game_at(server, "start")
    screen = new_screen("about:blank")
    sockets, asleep = [], set()

    def relay(socket):
        sockets.append(socket)
        upstream = socket.connect_to_server()
        upstream.on_message(lambda text: socket in asleep or socket.send(text))

    screen.page.clock.install()
    screen.page.route_web_socket("**/ws", relay)
    screen.visit(address(server, game))
    expect(screen(".round")).to_have_text("Round 1")
    asleep.update(sockets)
    view = game.play(stop=lambda view: view["round"] == 2)
    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    screen.page.clock.fast_forward(10_000)
    expect(screen("main")).to_have_attribute("data-seq", str(view["seq"]))
    assert len(sockets) > len(asleep)


def test_a_history_that_was_replaced_is_read_afresh(new_screen, server):
    game = game_at(server, "start")
    screen = new_screen("about:blank")
    forged = []

    def relay(socket):
        def pass_on(text):
            update = json.loads(text)
            if not forged:
                forged.append(update["view"]["seq"])
                update["view"]["hash"] = update["commits"][-1]["hash"] = "0" * 64
            socket.send(json.dumps(update))

        socket.connect_to_server().on_message(pass_on)

    screen.page.route_web_socket("**/ws", relay)
    screen.visit(address(server, game))
    expect(screen(".round")).to_have_text("Round 1")
    game.move(*game.turn())
    expect(screen("main")).to_have_attribute("data-seq", str(game.settled()["seq"]))
    expect(screen('.log [data-event="PeoplePlaced"]')).to_have_count(1)
