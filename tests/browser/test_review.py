"""The page of a game's review, and trying its mistakes again."""

import re

import pytest
from playwright.sync_api import expect

from stoneage.bots.review.words import REASONS
from tests.browser.positions import address, game_at
from tests.browser.screen import DESKTOP, PHONE
from tests.browser.test_for_everyone import LONG_NAMES
from tests.e2e.games.test_reviews import review_of

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 740}}


@pytest.fixture(scope="module")
def game(server):
    """Of random moves, so every seat has mistakes. All but seat 0 resign."""
    played = game_at(server, "pick_die", players=4, names=LONG_NAMES)
    for seat in (1, 2, 3):
        played.settled()
        played.post("/resign", seat).raise_for_status()
    played.ended()
    return played


def link(screen, name):
    return screen.page.get_by_role("link", name=name).first


def place(screen, move):
    screen.press(screen.spot(move["spot"]))
    if screen(".dock .chip").count():
        screen.press(screen(".dock .chip input").nth(move["people"] - 1))
    screen.press(screen('.dock [type="submit"]'))


def test_a_player_goes_from_the_table_through_their_mistakes_to_a_fork(new_screen, server, game):
    screen = new_screen(address(server, game, 0))
    screen("dialog").wait_for()
    # Only the first request is answered, so that the bar stays however soon the review is done.
    arrived, release = screen.hold_answers("**/v1/games/*/review")
    screen.page.route("**/v1/games/*/review", lambda route: route.continue_(), times=1)
    screen.press("Review")
    arrived()
    expect(screen("progress")).to_be_visible()
    release()
    screen.press(link(screen, "Try my mistakes again"))
    mistakes = sorted(review_of(game)["seats"][0]["mistakes"], key=lambda each: each["seq"])
    for mistake in mistakes:
        expect(screen("main")).to_have_attribute("data-seq", str(mistake["seq"] - 1))
        if mistake["move"]["type"] == "place":
            break
        screen.press(link(screen, "Next"))
    expect(screen('[data-mark="better"]')).to_have_count(0)
    place(screen, mistake["move"])
    expect(screen(".dock h2")).to_have_text("That is the move that was played.")
    screen.press("Try another move")
    place(screen, mistake["better"])
    expect(screen(".dock h2")).to_have_text("That is the best move.")
    expect(screen(".dock")).to_contain_text(mistake["reason"]["text"])
    expect(screen.spot(mistake["better"]["spot"]).locator('[data-mark="better"]')).to_be_visible()
    assert screen.moves_sent() == 0
    screen.press("Play on from here")
    screen.press(screen('dialog [type="submit"]'))
    fork = server.api.get(f"/v1/games/{screen.game_id}").json()["fork"]
    assert (fork["parent"], fork["seq"]) == (game.id, mistake["seq"] - 1)
    screen.visit(server.url).press(link(screen, "Review"))
    expect(screen(".plot")).to_be_visible()


@pytest.mark.parametrize(("device", "locale"), [(DESKTOP, "en-GB"), (SMALL_PHONE, "de-DE")])
def test_the_pages_fit_the_screen_and_work_by_keyboard(
    new_screen, server, game, axe, device, locale
):
    def check():
        assert (screen.serious_findings(), screen.sideways_scroll() > 0) == ([], False)
        assert not re.search(r"undefined|NaN|\[object", screen("body").inner_text())

    screen = new_screen(f"{server.url}/reviews/{game.id}", device=device, locale=locale, script=axe)
    slider = screen('input[type="range"]')
    slider.press("End")
    expect(slider).to_have_attribute("aria-valuetext", re.compile(r"^Ende?: Wolfe.* 100\s?%"))
    check()
    first = screen(".mistakes a").first
    first.press("Enter")
    expect(screen(".dock h2")).to_be_focused()
    expect(screen(".comparison tr")).to_have_count(2)
    check()
    screen.page.go_back()
    expect(first).to_be_focused()


def test_every_reason_has_its_german(new_screen, server):
    codes = 'import("/static/i18n/de/review.js").then(({ german }) => Object.keys(german.reasons))'
    assert set(new_screen(server.url).page.evaluate(codes)) == set(REASONS)
