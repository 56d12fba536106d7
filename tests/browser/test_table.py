"""The table as an impatient new player meets it: double taps, hints, warnings and small screens."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.positions import address, game_at, moves_after, seated_at
from tests.browser.screen import DESKTOP, PHONE

SMALL_PHONE = {**PHONE, "viewport": {"width": 390, "height": 720}}
STICKING_OUT = """() => {
  const dock = document.querySelector(".dock").getBoundingClientRect();
  const boxes = [...document.querySelectorAll(".dock button")]
    .map(button => [button.ariaLabel ?? button.textContent, button.getBoundingClientRect()]);
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return boxes.filter(([, box]) => box.left < dock.left || box.right > dock.right
    || box.bottom > dock.bottom || boxes.some(([, other]) => other !== box && overlap(box, other)))
    .map(([name]) => name);
}"""


@pytest.fixture(scope="module")
def ended(server):
    game = server.api.create([{"name": "Ada"}, {"name": "Ben"}])
    game.play(stop=lambda view: view["round"] == 8)
    game.post("/resign", 1)
    game.ended()
    return game


@pytest.fixture(scope="module")
def hungry(server):
    """A game that stands at a feeding decision, for tests that make no move."""
    return game_at(server, "feed_with_all_four")


def asked_address(server, game):
    return address(server, game, game.settled()["decision"]["seat"])


def twice(screen, target, between):
    """Two clicks or taps at one place, with the page's clock 300 ms on at the second."""
    expect(target).to_be_visible()
    screen.page.clock.pause_at(screen.page.evaluate("Date.now() / 1000 + 5"))
    box = target.bounding_box()
    place = box["x"] + box["width"] * 0.7, box["y"] + box["height"] / 2
    hit = screen.page.touchscreen.tap if screen.touch else screen.page.mouse.click
    hit(*place)
    between()
    screen.page.clock.run_for(300)
    beneath = screen("button").evaluate_all(
        """(all, [x, y]) => all.filter(button => {
          const box = button.getBoundingClientRect();
          return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
        }).map(button => button.textContent)""",
        place,
    )
    hit(*place)
    screen.page.clock.resume()
    return beneath


def with_clock(new_screen, place, **options):
    screen = new_screen("about:blank", **options)
    screen.page.clock.install()
    return screen.visit(place)


def with_hint(screen, decision, move):
    hint = {"decision": decision["id"], "move": move, "reason": {"code": "any", "text": "Why."}}
    screen.page.route("**/hint", lambda route: route.fulfill(json=hint))


def as_if_against_bots(new_screen, server, wanted):
    """The page offers hints only against bots, so it is told that the other seats are bots."""
    game = game_at(server, wanted)
    decision = game.settled()["decision"]
    screen = new_screen("about:blank")

    def relay(socket):
        def pass_on(text):
            update = json.loads(text)
            for player in update.get("view", {}).get("players", []):
                player["bot"] = None if player["seat"] == decision["seat"] else "greedy"
            socket.send(json.dumps(update))

        socket.connect_to_server().on_message(pass_on)

    screen.page.route_web_socket("**/ws", relay)
    return game, decision, screen.visit(asked_address(server, game))


def test_the_prompt_the_badge_and_the_log_agree_on_what_is_missing(new_screen, server, hungry):
    decision = hungry.settled()["decision"]
    screen, short = new_screen(asked_address(server, hungry)), decision["short"]
    expect(screen(".dock h2")).to_have_text(f"Your tribe is {short} food short")
    expect(screen(f".tribe.seat-{decision['seat']} .hunger")).to_have_text(f"−{short}")
    eaten = [event for event in hungry.events() if event["type"] == "FoodRanShort"][-1]["food"]
    assert eaten > 0
    expect(screen(".log li").last).to_contain_text(
        f"eats the last {eaten} food, and is {short} food short."
    )


def test_choosing_the_hut_warns_of_the_extra_mouth(new_screen, server):
    _, decision, screen = seated_at(new_screen, server, "hut_brings_hunger")
    screen.asked()
    expect(screen(".dock .warning")).to_have_count(0)
    screen.press(screen.spot("hut"))
    expect(screen(".dock .warning")).to_contain_text("1 food short")
    screen.confirm()
    expect(screen(f".tribe.seat-{decision['seat']} .hunger")).to_have_text("−1")


def test_the_hut_promises_a_full_tribe_nobody(new_screen, server):
    _, _, screen = seated_at(new_screen, server, "full_tribe", 2)
    screen.press(screen.spot("hut"))
    expect(screen(".dock .note")).to_have_text("Your tribe is full, so you would gain nobody.")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_a_double_click_declines_one_purchase_and_not_two(new_screen, server, device):
    game = game_at(server, "two_purchases")
    decision = game.settled()["decision"]
    screen = with_clock(new_screen, asked_address(server, game), device=device)
    screen.asked()
    title = screen(".dock h2").text_content()
    beneath = twice(
        screen, screen.button("Decline"), lambda: expect(screen(".dock h2")).not_to_have_text(title)
    )
    assert any(re.match("Decline|Buy|Build", name) for name in beneath)
    expect(screen(".log li").last).to_contain_text("without buying.")
    screen.press("Menu")
    assert screen.moves_sent() == len(moves_after(game, decision)) == 1


def test_a_second_tap_is_ignored_too_when_the_next_panel_comes_late(new_screen, server):
    game = game_at(server, "two_purchases")
    screen, held = with_clock(new_screen, "about:blank", device=PHONE), []

    def relay(socket):
        upstream = socket.connect_to_server()
        socket.on_message(
            lambda text: held.append((upstream, text)) if '"move"' in text else upstream.send(text)
        )

    screen.page.route_web_socket("**/ws", relay)
    screen.visit(asked_address(server, game))(".log li").first.wait_for()
    title = screen(".dock h2").text_content()

    def answer_late():
        screen.page.clock.run_for(900)
        screen.until(lambda: held)
        upstream, move = held[0]
        upstream.send(move)
        expect(screen(".dock h2")).not_to_have_text(title)

    assert twice(screen, screen.button("Decline"), answer_late)
    screen.press("Menu")
    assert len(held) == 1


def test_a_double_enter_answers_one_decision(new_screen, server):
    game = game_at(server, "two_purchases")
    screen = with_clock(new_screen, asked_address(server, game))
    screen.asked()
    title = screen(".dock h2").text_content()
    screen.page.clock.pause_at(screen.page.evaluate("Date.now() / 1000 + 5"))
    screen.button("Decline").press("Enter")
    expect(screen(".dock h2")).not_to_have_text(title)
    screen.page.clock.run_for(300)
    screen(".dock .primary").press("Enter")
    screen.page.clock.run_for(300)
    assert screen.moves_sent() == 1
    screen.page.clock.resume()
    screen.answer(lambda: screen(".dock .primary").press("Enter"))


def test_an_enter_after_a_click_is_meant_however_soon_it_comes(new_screen, server):
    game = game_at(server, "two_purchases")
    screen = with_clock(new_screen, asked_address(server, game))
    screen.asked()
    screen.page.clock.pause_at(screen.page.evaluate("Date.now() / 1000 + 5"))
    title = screen(".dock h2").text_content()
    screen.button("Decline").press("Enter")
    expect(screen(".dock h2")).not_to_have_text(title)
    screen(".dock h2").click()
    screen(".dock .primary").press("Enter")
    screen.until(lambda: screen.moves_sent() == 2, "the second move")


def test_a_double_click_on_back_to_the_game_starts_no_rematch(new_screen, server, ended):
    # Wide enough for the buttons to stand in one row, with Rematch where Back to the game was.
    wide = {"viewport": {"width": 2400, "height": 900}}
    screen = with_clock(new_screen, address(server, ended, 0), device=wide)
    screen.press("Replay")
    expect(screen("main")).to_have_attribute("data-seq", "1")
    sent = []
    screen.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    back = screen.button("Back to the game")
    assert "Rematch" in twice(screen, back, lambda: expect(back).to_have_count(0))
    screen.press("Menu")
    assert sent == []


def test_a_double_click_leaves_a_dialog_open_and_still_steps_twice(new_screen, server, ended):
    screen = with_clock(new_screen, f"{address(server, ended)}?at=1")
    twice(screen, screen.button("One step on"), lambda: None)
    expect(screen(".dock h2")).to_contain_text("step 3 of")
    twice(screen, screen.button("Menu"), screen("dialog").wait_for)
    expect(screen("dialog")).to_be_visible()


@pytest.mark.parametrize(
    ("wanted", "kind"), [("two_purchases", "decline"), ("feed", "starve"), ("gathering", "resolve")]
)
def test_enter_plays_the_hinted_move(new_screen, server, wanted, kind):
    game, decision, screen = as_if_against_bots(new_screen, server, wanted)
    spots = [
        s for s, task in decision.get("spots", {}).items() if kind == "decline" or "yield" in task
    ]
    move = {"type": kind, **({"spot": spots[-1]} if spots else {})}
    with_hint(screen, decision, move)
    screen.press("Hint")
    expect(screen(".dock .hint")).to_be_visible()
    expect(screen(".dock .primary")).to_be_focused()
    screen.answer(lambda: screen.page.keyboard.press("Enter"))
    assert moves_after(game, decision)[0] == move


def test_a_hint_that_works_takes_away_the_banner_of_one_that_failed(new_screen, server):
    game = server.api.create([{"name": "Ada"}, {"bot": "greedy"}])
    screen = new_screen(address(server, game, 0))
    screen.page.route("**/hint", lambda route: route.abort(), times=1)
    screen.press("Hint")
    expect(screen(".notice.urgent")).to_be_visible()
    screen.press("Hint")
    expect(screen(".dock .hint")).to_be_visible()
    assert screen(".notice.urgent").count() == 0


def test_the_note_of_a_lost_race_for_a_seat_goes_away(new_screen, server):
    game = server.api.create([{"name": "Ada"}, {}], public=True, clock={"seconds": 3600})
    screen = with_clock(new_screen, server.url, settings={"name": "Ben"})
    join = screen(f'[data-game="{game.id}"] button')
    join.wait_for()
    screen.page.clock.pause_at(screen.page.evaluate("Date.now() / 1000 + 5"))
    screen.page.route("**/join", lambda route: (game.join(1), route.continue_()))
    join.dispatch_event("click")
    expect(screen(".problem")).to_be_visible()
    screen.page.clock.run_for(10_000)
    expect(screen(".problem")).to_have_count(0)


def test_declining_points_to_the_card_for_two_resources_if_only_that_can_pay(new_screen, server):
    game, decision, screen = seated_at(new_screen, server, "only_by_cashing")
    screen.press("Decline")
    expect(screen(".dock .primary")).to_have_text("Take two resources")
    screen.page.keyboard.press("Enter")
    screen.confirm()
    assert [move["type"] for move in moves_after(game, decision)] == ["take_resources"]


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_every_button_fits_in_the_dock_at_every_width(new_screen, server, hungry, ended, locale):
    screen, faults = new_screen("about:blank", locale=locale), {}
    for place in (asked_address(server, hungry), f"{address(server, ended)}?at=9999"):
        screen.visit(place)(".dock .controls").wait_for()
        for width in (320, 360, 390, 620, 899, 900, 1024, 1199, 1200, 1280):
            screen.page.set_viewport_size({"width": width, "height": 720})
            faults[place, width] = (
                screen.page.evaluate(STICKING_OUT) or screen.sideways_scroll() > 0
            )
    assert {where: found for where, found in faults.items() if found} == {}


def test_the_running_clock_stays_in_sight_on_a_phone_and_in_a_replay(new_screen, server):
    game = server.api.create(clock={"seconds": 3600})
    asked = game.settled()["decision"]["seat"]
    rival = new_screen(address(server, game, 1 - asked), device=SMALL_PHONE)
    expect(rival(".dock .countdown")).to_be_in_viewport(ratio=1)
    own = new_screen(address(server, game, asked), device=SMALL_PHONE)
    own.press("Replay")
    own.press("First step")
    expect(own("main")).to_have_attribute("data-seq", "1")
    expect(own(".dock .countdown")).to_be_in_viewport(ratio=1)


def test_rematch_export_and_own_games_are_above_the_fold(new_screen, server, ended):
    screen = new_screen(address(server, ended, 0), device=SMALL_PHONE)
    screen(".final").wait_for()
    expect(screen.button("Rematch")).to_be_in_viewport(ratio=1)
    screen.press("Fairness and luck")
    screen(".luck").wait_for()
    expect(screen.page.get_by_role("link", name="Export")).to_be_in_viewport(ratio=1)
    screen.visit(server.url)
    expect(screen(f'[data-game="{ended.id}"]')).to_be_in_viewport(ratio=1)


def test_the_buttons_of_the_result_leave_its_totals_in_sight(new_screen, server):
    game = server.api.create([{"name": "Ada"}, *[{"name": "Wolfeschlegel"}] * 3])
    game.settled()
    for seat in range(3):
        game.post("/resign", seat).raise_for_status()
    narrow = {**PHONE, "viewport": {"width": 360, "height": 640}}
    screen = new_screen(address(server, game, 0), device=narrow, locale="de-DE")
    total = screen('[data-category="total"]').bounding_box()
    assert total["y"] + total["height"] <= screen(".dialog-actions").bounding_box()["y"]
    assert screen.sideways_scroll() == 0


def test_a_step_sought_while_offline_loads_once_the_server_answers(new_screen, server, ended):
    screen = new_screen(f"{address(server, ended)}?at=1")
    expect(screen(".dock h2")).to_contain_text("step 1 of")
    screen.page.route("**/v1/games/*?at=*", lambda route: route.abort())
    screen.page.get_by_role("slider").fill("20")
    expect(screen(".dock .warning")).to_have_text("The server cannot be reached.")
    expect(screen(".dock h2")).to_contain_text("step 1 of")
    screen.page.unroute_all()
    expect(screen(".dock h2")).to_contain_text("step 21 of")
    expect(screen(".dock .warning")).to_have_count(0)


def test_a_round_is_found_from_the_log_the_list_and_the_address(new_screen, server, ended):
    screen = new_screen(address(server, ended))
    screen.press("Close")
    screen.press("The whole game so far")
    screen.press(re.compile(r"^Round 2\."))
    expect(screen(".round")).to_have_text("Round 2")
    screen.page.get_by_label("Round", exact=True).select_option(label="Round 3")
    expect(screen(".round")).to_have_text("Round 3")
    seq = screen("main").get_attribute("data-seq")
    expect(screen.page).to_have_url(f"{address(server, ended)}?at={seq}")
    screen.page.reload()
    expect(screen("main")).to_have_attribute("data-seq", seq)
    screen.press("Last step")
    ada, ben = (score["total"] for score in ended.ended()["result"]["scores"])
    expect(screen(".dock .note")).to_have_text(f"Ada wins! Ada {ada} · Ben {ben}")
    screen.press("Back to the game")
    expect(screen.page).to_have_url(address(server, ended))


def test_the_language_selector_is_dark_on_light_as_webkit_paints_it(new_screen, server):
    expect(new_screen(server.url)(".top select")).to_have_css("color", "rgb(51, 32, 15)")


def test_a_spectator_is_told_so_and_good_luck_is_green(new_screen, server, hungry):
    screen = new_screen(address(server, hungry))
    expect(screen(".dock")).to_contain_text("You are watching")
    screen.press("Menu")
    screen.press("Fairness and luck")
    screen(".luck").wait_for()
    colours = screen(".gauge").evaluate_all(
        "all => all.map(gauge => getComputedStyle(gauge, '::after').backgroundColor)"
    )
    lucky = [player["sigmas"] > 0 for player in hungry.get("/luck").json()["players"]]
    assert set(lucky) == {True, False}
    assert colours == ["rgb(47, 107, 44)" if each else "rgb(163, 35, 26)" for each in lucky]
    screen.visit(asked_address(server, hungry)).asked()
    expect(screen(".watching")).to_have_count(0)


def test_each_tip_is_shown_until_it_is_dismissed_or_its_move_is_made(new_screen, server, hungry):
    screen = new_screen(asked_address(server, hungry))
    expect(screen(".tip")).to_contain_text("Any resource replaces 1 food.")
    screen.press("Got it")
    screen.page.reload()
    screen.asked()
    expect(screen(".tip")).to_have_count(0)

    for wanted, text in (("tools", "A tool adds"), ("two_purchases", "A payment is proposed")):
        screen.visit(asked_address(server, game_at(server, wanted)))
        expect(screen(".tip")).to_contain_text(text)

    screen.visit(address(server, server.api.create([{"name": "Ada"}, {"bot": "greedy"}]), 0))
    expect(screen(".tip")).to_contain_text("Resources buy buildings")
    screen.press(screen.spot("hunt"))
    screen.confirm()
    assert screen.asked() == "place"
    expect(screen(".tip")).to_have_count(0)
