"""The chat at the table, and what follows a report."""

import re

from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.support.account_games import game_between
from tests.support.chat import heard, say
from tests.support.moderation import Moderator
from tests.support.people import sign_up
from tests.support.platforms import Platform
from tests.support.remote_tournaments import RemoteTournament

CHAT = re.compile("^Chat")
NO_SOCKET = "WebSocket = class { constructor() { setTimeout(() => this.onclose?.()) } close() {} }"
MARKUP = "<img src=x onerror=alert(1)>"


def seat_address(server, game, seat, query=""):
    return f"{server.url}/games/{game.id}{query}#token={game.tokens[seat]}"


def faults_of(screen, axe):
    screen.page.evaluate(axe)
    return screen.serious_findings(), screen.sideways_scroll()


def test_two_guests_talk_by_keyboard_and_by_a_phone_that_polls(new_screen, server, axe):
    game = server.api.create()
    ada = new_screen(seat_address(server, game, 0))
    ben = new_screen(seat_address(server, game, 1), device=PHONE, script=NO_SOCKET)
    expect(ben.button("Chat")).to_be_visible()
    ada.press("Chat")
    ada.page.keyboard.type(MARKUP)
    ada.page.keyboard.press("Enter")
    expect(ada("sa-chat input")).to_have_value("")
    ada.page.keyboard.press("Escape")
    expect(ada.button("Chat")).to_be_focused()
    expect(ben("sa-chat [aria-live=polite]")).to_have_text(f"Ada: {MARKUP}")
    ben.press("Chat, 1 unread")
    expect(ben(".said")).to_have_text([MARKUP])
    ben("sa-chat input").fill("W" * 500)
    ben.press("Send")
    expect(ben(".said")).to_have_count(2)
    assert faults_of(ben, axe) == ([], 0)

    ada.press("Chat, 1 unread")
    ada.press("Mute or report Ben")
    ada.page.get_by_label("Mute: hide").check()
    expect(ada(".said")).to_have_text([MARKUP])
    say(game, 1, "Still here")
    ada.page.reload()
    ada.press("Chat")
    expect(ada(".said")).to_have_text([MARKUP])


def test_a_message_whose_answer_was_lost_is_said_once(new_screen, server):
    game = server.api.create()
    screen = new_screen(seat_address(server, game, 0))
    screen.page.route("**/chat", lambda route: route.fetch() and route.abort(), times=1)
    screen.press("Chat")
    screen("sa-chat input").fill("Once")
    screen.press("Send")
    expect(screen("sa-chat .problem")).to_be_visible()
    screen("sa-chat input").press("Enter")
    expect(screen("sa-chat input")).to_have_value("")
    assert heard(game) == [(0, "Once")]


def test_bots_tables_have_no_chat_and_a_platforms_only_if_it_asks(new_screen, server):
    owned = Platform.of(server).create()
    screen = new_screen(seat_address(server, owned, 0, "?chat=1"))
    expect(screen.button(CHAT)).to_be_visible()
    for game in (owned, server.api.create([{"name": "Ada"}, {"bot": "random"}])):
        with screen.page.expect_websocket() as opened:
            screen.visit(seat_address(server, game, 0))
        say(game, 0, "Anybody?")
        opened.value.wait_for_event("framereceived", lambda frame: "Anybody?" in frame)
        screen.press("Menu")
        expect(screen("dialog")).to_be_visible()
        expect(screen("sa-chat, .chat-button")).to_have_count(0)


def test_a_player_blocks_and_reports_and_a_moderator_acts(new_screen, server, axe):
    ada, troll, moderator = sign_up(server), sign_up(server), Moderator(server)
    game = game_between(ada, troll)
    say(game, 1, MARKUP)
    screen = new_screen(f"{server.url}/games/{game.id}")
    ada.sign_in_on(screen.page)
    screen.press(CHAT)
    screen.press("Mute or report")
    screen.page.get_by_label("Block: hide").click()
    expect(screen(".said")).to_have_count(0)
    screen.page.get_by_label("What happened?").fill("Unkind")
    screen.press("Report")
    expect(screen("dialog")).to_contain_text("The moderators have your report.")
    screen.visit(f"{server.url}/players/{troll.name}").press("Block or report")
    expect(screen.page.get_by_label("Block: hide")).to_be_checked()
    screen.page.get_by_label("Report to the moderators").select_option("name")
    screen.press("Report")
    expect(screen("dialog")).to_contain_text("The moderators have your report.")
    screen.visit(f"{server.url}/account").press(f"Unblock: {troll.name}")
    expect(screen("sa-blocked-players")).to_contain_text("You have blocked nobody.")
    screen.visit(f"{server.url}/moderation")
    expect(screen("main")).to_contain_text("This is for moderators only.")

    desk = new_screen(f"{server.url}/moderation", device=PHONE)
    moderator.person.sign_in_on(desk.page)
    card = desk(".queue .report").filter(has_text=troll.name).filter(has_text="Unkind")
    expect(card.locator("mark")).to_have_text(MARKUP)
    assert faults_of(desk, axe) == ([], 0)
    desk.press(card.get_by_role("button", name="Mute"))
    desk.page.get_by_label("Reason").fill("Markup all day")
    desk.press("Mute")
    expect(card).to_have_count(0)
    expect(desk(".acts li").first).to_contain_text(f"Muted · {troll.name} · 1 day")
    assert game.post("/chat", 1, {"text": "Boo"}).status_code == 403
    desk.page.get_by_role("searchbox").fill(f"{server.url}/games/{game.id}")
    desk.press("Find")
    desk.press("Close the table")
    desk.page.get_by_label("Reason").fill("Spoilt")
    desk.press("Close the table")
    expect(desk(".finding")).to_contain_text("A game that is over")


def test_a_moderator_finds_a_tournament_by_its_link_and_closes_it(new_screen, server, axe):
    cup, moderator = RemoteTournament(sign_up(server), name=MARKUP), Moderator(server)
    desk = new_screen(f"{server.url}/moderation", device=PHONE)
    moderator.person.sign_in_on(desk.page)
    query = desk.page.get_by_label("the link to a table or tournament")
    query.fill(f"{server.url}/tournaments/{cup.id}")
    query.press("Enter")
    expect(desk("main")).to_contain_text(f"A tournament: {MARKUP}")
    assert faults_of(desk, axe) == ([], 0)
    desk.press("Close the tournament")
    desk.page.get_by_label("Reason").fill("An abusive title")
    desk.page.get_by_label("Reason").press("Enter")
    expect(desk(".acts li").first).to_contain_text("Tournament closed")
    assert faults_of(desk, axe) == ([], 0)
    assert cup.view()["status"] == "cancelled"
