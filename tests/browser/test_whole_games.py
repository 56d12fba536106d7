"""From the lobby to the final score, and the audit of that game."""

import re
from itertools import islice
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.positions import address
from tests.browser.screen import OVER
from tests.support.processes import stoneage

MOST_KEYS_A_DECISION = 40


def download(screen, target, folder):
    with screen.page.expect_download() as started:
        screen.press(target)
    path = Path(folder) / started.value.suggested_filename
    started.value.save_as(path)
    return path


# In CI, the test below and those in Firefox and WebKit make every move of a game.
@pytest.mark.parametrize("resign_after", [15, pytest.param(None, marks=pytest.mark.long)])
def test_a_game_against_bots_by_clicks_then_its_audit_and_a_rematch(
    new_screen, server, tmp_path, resign_after
):
    screen = new_screen(server.url, script="delete Crypto.prototype.subtle")
    screen.press("Play against bots")
    kinds = list(islice(iter(screen.take_turn, None), resign_after))
    assert {"place", "resolve"} <= set(kinds)
    if resign_after:
        for button in ("Menu", "Resign", "Resign"):
            screen.press(button)
    screen(OVER).wait_for()

    game_id = screen.game_id
    scores = server.api.get(f"/v1/games/{game_id}").json()["result"]["scores"]
    ranked = sorted(scores, key=lambda score: score["rank"])
    for category in ("in_play", "culture", "total"):
        cells = screen(f'[data-category="{category}"] td')
        expect(cells).to_have_text([str(score[category]) for score in ranked])
    expect(screen(".chart polyline")).to_have_count(3)

    screen.press("Fairness and luck")
    expect(screen(".verdict")).to_have_attribute("data-verdict", "fair")
    expect(screen('.findings [data-state="good"]')).to_have_count(9)
    export = download(screen, screen.page.get_by_role("link", name="Export"), tmp_path)
    receipts = download(screen, re.compile("Receipts"), tmp_path)
    assert len(receipts.read_text().splitlines()) >= len(kinds)
    verified = stoneage("verify", export, "--receipt", receipts)
    assert verified.returncode == 0, verified.stdout + verified.stderr

    screen.press("Close")
    screen.press(screen(".dock").get_by_role("button", name="Replay"))
    expect(screen("main")).to_have_attribute("data-status", "waiting")
    expect(screen(".dock")).to_be_in_viewport(ratio=1)
    screen.press("Back to the game")
    screen.press("Rematch")
    expect(screen(".round")).to_have_text("Round 1")
    assert screen.game_id != game_id


def test_a_game_by_keyboard_alone(new_screen, server):
    game = server.api.create([{"name": "Ada"}, {"bot": "greedy"}, {"bot": "greedy"}])
    screen = new_screen(address(server, game, 0))
    keys = screen.page.keyboard

    def tab_to(selector):
        for _ in range(MOST_KEYS_A_DECISION):
            if screen.page.evaluate("wanted => document.activeElement.matches(wanted)", selector):
                return
            keys.press("Tab")
        raise AssertionError(f"Tab never reached {selector}")

    def decide(kind):
        if kind == "place":
            tab_to('.spot[data-state="open"]')
            keys.press("ArrowRight")
            keys.press("Enter")
            keys.press("ArrowLeft")  # Round from one person to all of them.
        keys.press("Shift")  # So that this Enter is not taken for a double press.
        keys.press("Enter")

    while kind := screen.asked():
        screen.answer(lambda: decide(kind))
    expect(screen(OVER)).to_be_attached()
    placed = [e for e in game.events() if e["type"] == "PeoplePlaced" and e["seat"] == 0]
    assert max(event["people"] for event in placed) > 1
