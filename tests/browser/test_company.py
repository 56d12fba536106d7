"""Friends, strangers, spectators and several people at one screen."""

import re

from playwright.sync_api import expect

from tests.browser.positions import address, game_at
from tests.browser.screen import ASKED, LAN_HOST, PHONE
from tests.support.waiting import until

MARKUP = "<img src=x>Ben 王"


def name_and_press(screen, name, button):
    screen.page.get_by_label("Your name").fill(name)
    screen.press(button)


def play_first_round(*screens):
    while screens[0](".round").text_content() != "Round 2":
        until(lambda: any(screen(ASKED).count() for screen in screens), "somebody's turn")
        mover = next(screen for screen in screens if screen(ASKED).count())
        mover.take_turn()
        seq = mover("main").get_attribute("data-seq")
        for screen in screens:
            until(lambda: int(screen("main").get_attribute("data-seq")) >= int(seq))  # noqa: B023


def test_a_friend_joins_from_a_phone_over_plain_http(new_screen, start_server):
    server = start_server("--lan")
    server.stop()
    server.env["public_url"] = lan = f"http://{LAN_HOST}:{server.port}"
    server.start()

    ada = new_screen(server.url)
    asked_for = []
    ada.context.on("request", lambda request: asked_for.append(request.url))
    name_and_press(ada, "Ada", "Play with a friend")
    invitation = ada.page.get_by_label("Invitation to seat 2").input_value()
    assert invitation.startswith(f"{lan}/games/{ada.game_id}#invite=")

    ben = new_screen(invitation, device=PHONE)
    ben.context.on("request", lambda request: asked_for.append(request.url))
    assert (
        ben.page.evaluate("[isSecureContext, !!crypto.subtle, !!navigator.clipboard]")
        == [False] * 3
    )
    name_and_press(ben, MARKUP, "Take the seat")
    expect(ada(".tribe h2")).to_have_text(["Ada", MARKUP])
    assert ada(".tribe img, .log img").count() == 0
    play_first_round(ada, ben)
    assert "#" not in ben.page.url

    ben.press("Menu")
    assert (
        ben.page.get_by_label("Link for spectators").input_value() == f"{lan}/games/{ben.game_id}"
    )
    ben.press(ben.button("Copy").first)
    expect(ben("dialog output").first).to_have_text("Copied.")
    ben.press("Resign")
    ben.press("Resign")
    expect(ada("dialog h2")).to_have_text("Ada wins!")
    expect(ada("dialog .final")).to_contain_text("forfeited")
    ben.press("Fairness and luck")
    expect(ben(".verdict")).to_have_attribute("data-verdict", "fair")

    kept = (
        "Object.values(localStorage).flatMap(text => Object.values(JSON.parse(text).tokens ?? {}))"
    )
    tokens = [*ada.page.evaluate(kept), *ben.page.evaluate(kept), invitation.partition("=")[2]]
    assert len(tokens) == 3
    assert not [token for token in tokens if token in " ".join([*asked_for, server.output])]

    late = new_screen(invitation)
    expect(late(".notice")).to_contain_text("This invitation is to a game that is over.")

    ben.press("Close")
    for screen in (ada, ben):
        screen.press("Rematch")
    for screen in (ada, ben):
        expect(screen(".round")).to_have_text("Round 1")
    assert ada.game_id == ben.game_id


def test_two_people_at_one_screen_each_give_a_nonce(new_screen, server):
    screen = new_screen(server.url)
    screen.press(screen.page.get_by_role("radio", name="2 players"))
    screen.page.get_by_label("Seat 2", exact=True).select_option("here")
    screen.page.get_by_label("Name at seat 2").fill("Ben")
    name_and_press(screen, "Ada", "Create the game")
    addressed = set()
    for _ in range(2):
        screen.asked()
        addressed.add(screen(".dock h2").text_content().partition(":")[0])
        screen.take_turn()
    assert addressed == {"Ada", "Ben"}
    expect(screen.button("Hint")).to_have_count(0)
    screen.press("Menu")
    screen.press("Resign")
    screen.press("Resign")
    expect(screen("dialog .final")).to_be_visible()
    revealed = server.api.get(f"/v1/games/{screen.game_id}/events").json()["commits"][-1]
    nonces = revealed["events"][-1]["nonces"]
    assert len(set(nonces)) == 2
    assert all(re.fullmatch("[0-9a-f]{32}", nonce) for nonce in nonces)


def test_a_public_game_is_listed_joined_returned_to_and_aborted(new_screen, server):
    host = new_screen(server.url)
    host.page.get_by_label("Seat 2").select_option("friend")
    host.page.get_by_label("Seat 3").select_option("strong")
    host.page.get_by_label("List it publicly").check()
    host.page.get_by_label("Time for each decision").select_option("3600")
    host.page.get_by_label("Extra time").select_option("900")
    name_and_press(host, "Ada", "Create the game")
    expect(host("sa-waiting-room")).to_contain_text("These links work on this computer only.")
    listing = f'[data-game="{host.game_id}"]'

    guest = new_screen(server.url)
    expect(guest(listing)).to_contain_text("1 hour a decision, and 15 minutes extra.")
    guest.press(guest(f"{listing} button"))
    guest("sa-waiting-room").wait_for()
    name_and_press(guest, "Ben", "Take the seat")
    expect(host(".tribe .tag").last).to_have_text("Bot, strong")

    guest.press(guest.page.get_by_role("link", name="Stone Age"))
    guest.press(guest(listing).get_by_role("link", name="Open"))
    guest.press("Menu")
    guest.press("Abort the game")
    guest.press("Abort the game")
    expect(host(".dock")).to_contain_text("A player called the game off.")


def test_a_face_down_card_is_shown_to_its_owner_alone(new_screen, server):
    game = game_at(server, "face_down")
    owner = next(player["seat"] for player in game.settled()["players"] if player["face_down"])
    for seat, backs in ((None, 1), (owner, 0)):
        screen = new_screen(address(server, game, seat))
        screen.press(screen(f".tribe.seat-{owner} .holdings"))
        view = game.view(seat)
        expect(screen("dialog .card.back")).to_have_count(backs)
        expect(screen("dialog td").last).to_have_text(
            str(view["players"][owner]["outlook"]["total"])
        )
        screen.press("Close")
        screen.press("Cards not yet seen")
        expect(screen("dialog .card")).to_have_count(len(view["unseen"]))


def test_links_that_lead_nowhere_say_so(new_screen, server):
    game = server.api.create()
    screen = new_screen(f"{server.url}/games/{game.id[:-3]}")
    expect(screen(".problem")).to_contain_text("There is no such game.")
    screen.visit(f"{server.url}/games/{game.id}#token=wrong")
    expect(screen(".notice")).to_contain_text("not valid for this game")
    expect(screen(".round")).to_have_text("Round 1")
