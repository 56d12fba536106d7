"""Following a game: its pace, its clocks, its past and its fairness."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.positions import address, game_at, seated_at
from tests.support.api import SEED
from tests.support.games import rechained

COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
"""


@pytest.fixture(scope="module")
def ended(server):
    game = game_at(server, "end")
    game.ended()
    return game


def test_others_moves_are_shown_one_by_one_and_can_be_skipped(new_screen, server):
    game = game_at(server, "start")
    screen = new_screen("about:blank", settings={})
    screen.page.clock.install(time=0)
    screen.visit(address(server, game))
    placed = screen('.log [data-event="PeoplePlaced"]')
    expect(screen(".round")).to_have_text("Round 1")
    screen.page.clock.pause_at(3600)
    for _ in range(5):
        game.move(*game.turn())
        # A step is shown only if it has reached the page before the clock runs.
        expect(screen.button("Skip ahead")).to_be_visible()
    for shown in (1, 2):
        screen.page.clock.run_for(700 * (shown - 1))
        expect(placed).to_have_count(shown)
        expect(screen(".crowd .group")).to_have_count(shown)
        expect(screen.button("Skip ahead")).to_be_visible()
    screen.button("Skip ahead").dispatch_event("click")
    screen.page.clock.resume()
    expect(placed).to_have_count(5)


def test_the_sound_plays_when_the_turn_comes(new_screen, server):
    game = server.api.create(seed=SEED)
    waiting = 1 - game.settled()["decision"]["seat"]
    screen = new_screen(address(server, game, waiting), script=COUNT_NOTES)
    screen.press("Menu")
    screen.page.get_by_label("Play a sound").check()
    sample = screen.page.evaluate("notes")
    game.move(*game.turn())
    screen.asked()
    assert screen.page.evaluate("notes") == 2 * sample > 0


def test_a_round_that_may_be_the_last_is_announced(new_screen, server):
    _, _, screen = seated_at(new_screen, server, "last_round")
    expect(screen(".last-round")).to_have_text("This round may be the last.")


def test_the_countdown_keeps_the_servers_time(new_screen, server):
    game = server.api.create(clock={"seconds": 7200, "bank_seconds": 300})
    screen = new_screen("about:blank")
    screen.page.clock.install(time="2001-01-01")
    screen.visit(address(server, game, game.settled()["decision"]["seat"]))
    expect(screen(".dock .countdown")).to_have_text(re.compile(r"^1:5\d:\d\d\+5:00$"))
    expect(screen(".tribe .bank")).to_have_text("+5:00")


@contextmanager
def always_returning(game, seat):
    """Keeps one seat from being given up too, which would end the game."""
    done = threading.Event()

    def keep_returning():
        while not done.wait(0.3):
            game.post("/return", seat)

    with ThreadPoolExecutor() as pool:
        returning = pool.submit(keep_returning)
        try:
            yield
        finally:
            done.set()
            returning.result()


def test_missed_moves_bring_a_stand_in_until_the_player_returns(new_screen, server):
    game = server.api.create([{"name": "Ada"}, {}], clock={"seconds": 1})
    screen = new_screen(address(server, game, 0))
    screen(".seats").wait_for()
    game.join(1)
    with always_returning(game, 1):
        expect(screen(".notice.away")).to_contain_text("a bot has taken your seat")
        expect(screen(".tribe.seat-0 .tag")).to_have_text("stand-in")
        screen.press("I am back")
        expect(screen(".log")).to_contain_text("Ada is back.")
        expect(screen(".log")).to_contain_text("so a bot makes the move.")


def test_stepping_scrubbing_and_playing_through_a_game(new_screen, server, ended):
    screen = new_screen(address(server, ended))
    screen.press(screen("dialog").get_by_role("button", name="Replay"))
    expect(screen("main")).to_have_attribute("data-seq", "1")
    screen.press("One step on")
    expect(screen("main")).to_have_attribute("data-seq", "2")
    screen.page.get_by_role("slider").fill("200")
    expect(screen("main")).not_to_have_attribute("data-seq", "2")
    seq = screen("main").get_attribute("data-seq")
    scores = [str(player["score"]) for player in ended.view(at=seq)["players"]]
    expect(screen(".tribe .score")).to_have_text(scores)
    screen.press("Play")
    expect(screen(".dock h2")).to_have_text(re.compile(r"step (20[3-9]|2[1-9]\d|[3-9]\d\d) "))
    screen.press("Back to the game")
    expect(screen("main")).to_have_attribute("data-seq", str(ended.view()["seq"]))


def test_luck_is_the_servers_and_a_chosen_seed_is_not_called_fair(new_screen, server, ended):
    screen = new_screen(address(server, ended))
    screen.press("Fairness and luck")
    expect(screen(".verdict")).to_have_attribute("data-verdict", "chosen")
    dice = sum(len(event["dice"]) for event in ended.events() if event["type"] == "DiceRolled")
    expect(screen('[data-subject="dice"]')).to_have_text(f"Dice: all {dice} agree")
    food = [str(each["goods"]["food"]["yield"]) for each in ended.get("/luck").json()["players"]]
    expect(screen(".luck tbody tr").first.locator("b")).to_have_text(food)


FORGERIES = {
    "dice": ("DiceRolled", lambda event: {"dice": [event["dice"][0] % 6 + 1, *event["dice"][1:]]}),
    "cards": ("GameStarted", lambda event: {"display": event["display"][::-1]}),
    "buildings": ("GameStarted", lambda event: {"stacks": event["stacks"][::-1]}),
    "first": ("GameStarted", lambda event: {"first_player": (event["first_player"] + 1) % 3}),
    "commitment": ("GameCreated", lambda event: {"commitment": "0" * 64}),
}

CHECK = """async ([text, kept]) => {
  const { checkFairness } = await import("/static/audit/fairness.js");
  const components = await (await fetch("/v1/components")).json();
  const found = checkFairness(JSON.parse(text), { nonces: {}, receipts: {}, ...kept }, components);
  return Object.fromEntries(found.filter(f => f.badSeq !== null).map(f => [f.subject, f.badSeq]));
}"""


def test_the_page_catches_a_forger_who_recomputes_every_hash(new_screen, server, ended):
    page, honest = new_screen(server.url).page, ended.commits()

    def faults(commits, **kept):
        return page.evaluate(CHECK, [json.dumps(commits), kept])

    assert faults(honest, receipts={5: honest[4]["hash"]}) == {}
    for subject, (kind, forge) in FORGERIES.items():
        commits = json.loads(json.dumps(honest))
        seq, event = next((c["seq"], e) for c in commits for e in c["events"] if e["type"] == kind)
        event.update(forge(event))
        assert faults(commits)["chain"] == seq
        assert list(faults(rechained(commits))) == [subject]
    assert list(faults(honest, nonces={0: "mine"})) == ["own_nonce"]
    assert list(faults(honest, commitment="0" * 64)) == ["commitment"]
    assert faults(honest, receipts={5: "0" * 64}) == {"receipts": 5}


def test_the_pages_sha256_agrees_with_the_browsers_at_every_padding(new_screen, server):
    differing = new_screen(server.url).page.evaluate(
        """async () => {
          const { sha256, toHex } = await import("/static/lib/sha256.js");
          const differing = [];
          for (let length = 0; length < 200; length++) {
            const bytes = Uint8Array.from({ length }, (_, index) => index * 37 + length);
            const right = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
            if (toHex(sha256(bytes)) !== toHex(right)) differing.push(length);
          }
          return differing;
        }"""
    )
    assert differing == []
