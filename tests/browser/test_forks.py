"""Playing on from a step of an ended game's replay."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import ASKED, PHONE
from tests.browser.test_fairness import open_panel
from tests.support.api import PEOPLE, RemoteGame
from tests.support.fast_forward import fast_forward
from tests.support.forks import decisions, parent


@pytest.fixture(scope="module")
def played(server):
    game = server.api.create([*PEOPLE, {"name": "Cy"}], seed="02" * 32)
    fast_forward(server, game, [line["cause"] for line in parent().lines if line["cause"]])
    game.ended()
    return game


def late_decision():
    """In the last round but two, with a gap in the display."""
    wanted = parent().state.round - 2
    games = [game for game in decisions(parent()) if game.state.round <= wanted]
    return [game for game in games if None in game.state.display][-1]


def test_a_visitor_plays_on_against_bots_and_the_page_checks_the_new_dice(
    new_screen, server, played
):
    start = late_decision()
    screen = new_screen(f"{server.url}/games/{played.id}?at={start.seq}")
    expect(screen("main")).to_have_attribute("data-seq", str(start.seq))
    screen.press("Play on from here")
    expect(screen("sa-fork select")).to_have_count(3)
    for choice in screen("sa-fork select").all()[1:]:
        choice.select_option("greedy")
    screen.press("Play on")

    expect(screen(ASKED)).to_have_attribute("data-kind", start.state.decision.kind)
    expect(screen(".round")).to_have_text(f"Round {start.state.round}")
    expect(screen(".log")).to_contain_text(f"plays on from round {start.state.round}")
    game = RemoteGame(server.api, {"id": screen.game_id, "seats": []})
    people = [each["seat"] for each in game.view()["players"] if not each["bot"]]
    assert people == [start.state.decision.seat]
    while screen.take_turn():
        pass
    expect(screen(".final")).to_be_visible()
    panel = open_panel(screen.page)
    expect(panel.locator(".verdict")).to_have_attribute("data-verdict", "fair")
    happened = {event["type"] for event in game.events()}
    drawn = {"dice": "DiceRolled", "cards": "DisplayFilled", "buildings": "BuildingRevealed"}
    for subject, event in drawn.items():
        state = "good" if event in happened else "unchecked"
        expect(panel.locator(f'[data-subject="{subject}"]')).to_have_attribute("data-state", state)

    screen.page.keyboard.press("Escape")
    screen.press(screen(".fork-note a"))
    expect(screen("main")).to_have_attribute("data-seq", str(start.seq))
    assert screen.game_id == played.id


def test_on_a_phone_in_german_a_friend_is_invited_to_a_fork(new_screen, server, played, axe):
    address = f"{server.url}/games/{played.id}?at={late_decision().seq}"
    phone = PHONE | {"viewport": {"width": 375, "height": 667}}
    screen = new_screen(address, device=phone, locale="de-DE", script=axe)
    screen.button("Ab hier weiterspielen").wait_for()
    screen.press("Ab hier weiterspielen")
    screen.page.get_by_label("Du übernimmst von").select_option(label="Ben")
    screen.page.get_by_label("Anstelle von Ada").select_option("friend")
    screen.page.get_by_label("Anstelle von Cy").select_option("here")
    assert (screen.serious_findings(), screen.sideways_scroll() > 0) == ([], False)
    screen.press("Weiterspielen")

    invitation = screen("sa-waiting-room .link-field input").input_value()
    friend = new_screen(invitation)
    expect(friend("sa-waiting-room .fork-note")).to_contain_text(played.id[-6:])
    friend.press(friend('.join [type="submit"]'))
    expect(screen(".round")).to_have_text(f"Runde {late_decision().state.round}")
    assert screen.serious_findings() == []


def test_a_seat_forks_a_game_that_has_no_spectators(new_screen, host, platform):
    game = platform.create(spectators=False)
    start = game.view_when(lambda view: view["decision"], seat=0)
    platform.post(f"{game.path}/abort").raise_for_status()
    screen = new_screen(f"{host.url}/games/{game.id}?at={start['seq']}#token={game.tokens[0]}")
    screen.press("Play on from here")
    screen.press("Play on")
    expect(screen(".fork-note")).to_contain_text(game.id[-6:])


def test_a_running_game_offers_no_fork(new_screen, server):
    game = server.api.create()
    screen = new_screen(f"{server.url}/games/{game.id}?at={game.settled()['seq']}")
    expect(screen.button("Back to the game")).to_be_visible()
    expect(screen.button("Play on from here")).to_have_count(0)
