"""Both screen sizes, both languages, axe, and reduced motion."""

import re

import pytest
from playwright.sync_api import expect

from stoneage.bots.hints import REASONS
from stoneage.rules.refusals import Refusal
from tests.browser.positions import address, game_at, seated_at
from tests.browser.screen import DESKTOP, PHONE

LONG_NAMES = ["Wolfeschlegelsteinhausenbergerdorff-Sr.W", "محمد بن موسى الخوارزمي", "王小明", "Dee"]
WORDS = """async () => {
  const { LANGUAGES } = await import("/static/i18n/index.js");
  const keys = part => Object.values(LANGUAGES).map(words => Object.keys(words[part]));
  return { refusals: keys("refusals"), log: keys("log"), hints: keys("hints") };
}"""


@pytest.fixture(scope="module")
def games(server):
    return {
        wanted: game_at(server, wanted, 4, LONG_NAMES)
        for wanted in ("crowded", "tools", "feed", "end")
    }


def stages(screen, server, games):
    """Brings the screen to each stage in turn, and yields its name."""
    screen.visit(server.url)("form").wait_for()
    yield "lobby"
    screen.press(screen("form .button").first)
    screen(".seats").wait_for()
    yield "waiting room"
    screen.visit(f"{server.url}/rules")(".rules").wait_for()
    yield "rules"
    for wanted in ("tools", "feed", "crowded"):
        game = games[wanted]
        screen.visit(address(server, game, game.settled()["decision"]["seat"])).asked()
        if wanted == "crowded":
            screen.press(screen('.scene[data-state="open"]').first)
        yield wanted
    for name, opener in (("menu", ".top .icon-button"), ("holdings", ".holdings")):
        screen.press(screen(opener).last)
        yield name
        screen.page.keyboard.press("Escape")
    screen.visit(address(server, games["end"], 0))(".final").wait_for()
    yield "result"
    screen.press(screen("dialog .buttons .button").nth(2))
    screen(".luck").wait_for()
    yield "audit"


@pytest.mark.parametrize(("device", "locale"), [(DESKTOP, "en-GB"), (PHONE, "de-DE")])
def test_no_stage_has_a_serious_finding_or_scrolls_sideways(
    new_screen, server, games, axe, device, locale
):
    screen = new_screen("about:blank", device=device, locale=locale, script=axe)
    hosts = set()
    screen.context.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    faults = {}
    for stage in stages(screen, server, games):
        faults[stage] = screen.serious_findings()
        if screen.sideways_scroll() > 0:
            faults[stage].append("scrolls sideways")
        faults[stage] += re.findall(r"undefined|NaN|\[object", screen("body").inner_text())
    assert {stage: found for stage, found in faults.items() if found} == {}
    assert hosts == {f"127.0.0.1:{server.port}"}


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_the_whole_game_is_on_one_screen_at_1280_by_800(new_screen, server, games, locale):
    game = games["crowded"]
    screen = new_screen(address(server, game, game.settled()["decision"]["seat"]), locale=locale)
    screen.asked()
    assert screen.page.evaluate("document.documentElement.scrollHeight") == 800
    cut_off = screen(".plaque, .stall, .tribe, .dock, .log").evaluate_all(
        """all => all.filter(each => {
          const box = each.getBoundingClientRect();
          return box.left < 0 || box.top < 0 || box.right > 1280 || box.bottom > 800;
        }).map(each => each.className)"""
    )
    assert cut_off == []
    expect(screen(".plaque, .stall, .tribe")).to_have_count(8 + 8 + 4)


def test_the_language_can_be_changed_at_the_table_refusals_included(new_screen, server):
    _, decision, screen = seated_at(new_screen, server, "crowded")
    screen.asked()
    screen.press("Menu")
    screen.page.get_by_label("Language").select_option("de")
    screen.press("Schließen")
    full = next(s for s, room in decision["spots"].items() if room.get("refusal") == "spot_full")
    screen.press(screen.spot(full))
    expect(screen(".dock .warning")).to_have_text("Hier ist kein Platz mehr.")
    screen.page.reload()
    expect(screen.spot("toolmaker")).to_contain_text("Werkzeugmacher")
    expect(screen("html")).to_have_attribute("lang", "de")
    screen.press("Regeln")
    expect(screen("dialog")).to_contain_text("Nahrungsleiste")


def test_every_refusal_hint_and_sentence_has_words_in_both_languages(new_screen, server):
    words = new_screen(server.url).page.evaluate(WORDS)
    english, german = words["refusals"]
    assert english == german
    assert {refusal.code for refusal in Refusal} <= set(english)
    assert words["log"][0] == words["log"][1]
    assert set(words["hints"][1]) == set(REASONS)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_dice_roll_unless_motion_is_reduced(new_screen, server, games, motion, moves):
    screen = new_screen(address(server, games["tools"]), settings={}, reduced_motion=motion)
    screen(".bubble .die").first.wait_for()
    moving = screen("body *").evaluate_all(
        """all => all.filter(each => {
          const { animationDuration, transitionDuration } = getComputedStyle(each);
          return parseFloat(animationDuration) + parseFloat(transitionDuration) > 0;
        }).map(each => each.classList[0])"""
    )
    assert ("die" in moving, bool(moving)) == (moves, moves)
