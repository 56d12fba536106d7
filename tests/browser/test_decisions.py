"""Every kind of decision: what it shows, and the move that the server then records."""

import re

from playwright.sync_api import expect

from tests.browser.positions import moves_after, seated_at


def task_where(decision, condition):
    return next((spot, task) for spot, task in decision["spots"].items() if condition(task))


def test_placing_shows_the_yield_and_can_be_changed_until_confirmed(new_screen, server):
    game, decision, screen = seated_at(new_screen, server, "start")
    screen.press(screen.spot("river"))
    screen.page.keyboard.press("Escape")
    expect(screen(".dock h2")).to_have_text("Your turn: 5 people to place")
    for _ in range(3):
        screen.press(screen.spot("forest"))
    expect(screen(".dock .note")).to_have_text("3.2 wood on average")
    expect(screen.spot("forest").locator(".figure")).to_have_count(3)
    assert screen.page.title() == "▶ Your turn · Stone Age"
    assert moves_after(game, decision) == []
    screen.confirm()
    assert moves_after(game, decision) == [{"type": "place", "spot": "forest", "people": 3}]
    expect(screen(".log li").last).to_have_text(re.compile("sends 3 people to the forest."))
    expect(screen("#spoken")).to_contain_text("sends 3 people to the forest.")
    expect(screen.page).to_have_title(re.compile("'s turn"))


def test_legal_spots_light_up_and_any_other_says_why_not(new_screen, server):
    _, decision, screen = seated_at(new_screen, server, "crowded")
    screen.asked()
    lit = screen('.spot[data-state="open"]').evaluate_all("all => all.map(s => s.dataset.spot)")
    assert set(lit) == {spot for spot, room in decision["spots"].items() if "refusal" not in room}
    full, _ = task_where(decision, lambda room: room.get("refusal") == "spot_full")
    screen.press(screen.spot(full))
    expect(screen(".dock .warning")).to_have_text("There is no room left here.")
    expect(screen('.dock [type="submit"]')).to_have_count(0)


def test_one_click_gathers_everywhere_and_stops_only_for_tools(new_screen, server):
    game, decision, screen = seated_at(new_screen, server, "gathering")
    free = [spot for spot, task in decision["spots"].items() if "payments" not in task]
    screen.press("Gather everywhere")
    assert screen.asked() == "tools"
    while screen.asked() == "tools":
        screen.confirm()
    resolved = [move["spot"] for move in moves_after(game, decision) if move["type"] == "resolve"]
    assert resolved == free


def test_a_payment_starts_from_the_proposal_and_shows_its_points(new_screen, server):
    game, decision, screen = seated_at(new_screen, server, "purchase")
    spot, task = task_where(
        decision, lambda task: len(task.get("payments", [])) > 8 and task["payments"][0]["points"]
    )
    best, other = task["payments"][0], task["payments"][-1]
    screen.press(screen.spot(spot))
    expect(screen.button(f"Build: {best['points']} points")).to_be_enabled()
    for good, amount in best["pay"].items():
        for _ in range(amount):
            screen.press(f"Less {good}")
    expect(screen.button("Buy")).to_be_disabled()
    for good, amount in other["pay"].items():
        for _ in range(amount):
            screen.press(f"More {good}")
    screen.answer(lambda: screen.press(f"Build: {other['points']} points"))
    assert moves_after(game, decision) == [{"type": "buy", "spot": spot, "pay": other["pay"]}]


def test_declining_what_gathering_might_pay_for_takes_a_second_step(new_screen, server):
    game, decision, screen = seated_at(new_screen, server, "too_poor_yet")
    spot, _ = task_where(decision, lambda task: task.get("may_afford_later"))
    screen.press(screen.spot(spot))
    screen.press("Decline")
    expect(screen(".dock .warning")).to_contain_text("might still pay for this")
    assert moves_after(game, decision) == []
    screen.answer(lambda: screen.press("Decline anyway"))
    assert moves_after(game, decision) == [{"type": "decline", "spot": spot}]


def test_tools_show_each_yield_and_turn_once_used(new_screen, server):
    game, decision, screen = seated_at(new_screen, server, "tools")
    proposal, good = decision["options"][0], decision["good"]
    expect(screen.button(f"Take {proposal['yield']} {good}")).to_be_visible()
    yields = sorted({option["yield"] for option in decision["options"]})
    expect(screen(".dock .chip b")).to_have_text([str(each) for each in yields])
    for _ in range(screen('.toggles [aria-pressed="false"]').count()):
        screen.press(screen('.toggles [aria-pressed="false"]').first)
    screen.answer(lambda: screen.press(f"Take {yields[-1]} {good}"))
    every = max(decision["options"], key=lambda each: sum(each["tools"] + each["one_use"]))
    (move,) = moves_after(game, decision)
    assert (move["tools"], move["one_use"]) == (every["tools"], every["one_use"])
    used = screen(f'.tribe.seat-{decision["seat"]} .tool[data-state="used"]')
    expect(used.first).to_have_css("rotate", "90deg")


def test_picking_an_item_die(new_screen, server):
    game, decision, screen = seated_at(new_screen, server, "pick_die")
    lowest = decision["options"][-1]
    screen.press(screen.page.get_by_role("radio", name=f"1 {lowest['item']}"))
    screen.confirm()
    assert moves_after(game, decision) == [{"type": "pick_die", "face": lowest["face"]}]


def test_feeding_with_resources(new_screen, server):
    game, decision, screen = seated_at(new_screen, server, "feed")
    expect(screen(".dock h2")).to_have_text(f"Your tribe is {decision['short']} food short")
    screen.confirm()
    assert moves_after(game, decision) == [{"type": "feed", "pay": decision["payments"][0]["pay"]}]


def test_starving_is_never_an_accident(new_screen, server):
    game, decision, screen = seated_at(new_screen, server, "feed")
    screen.press("Starve…")
    expect(screen.button("No, feed them")).to_be_focused()
    # The second half of a double click, at the worst place where it could land.
    screen.button("Lose 10 points").hover()
    screen.page.mouse.down(click_count=2)
    screen.page.mouse.up(click_count=2)
    screen.press("No, feed them")
    screen.press("Starve…")
    assert moves_after(game, decision) == []
    screen.answer(lambda: screen.press("Lose 10 points"))
    assert moves_after(game, decision) == [{"type": "starve"}]


def test_cashing_the_choice_card(new_screen, server):
    game, decision, screen = seated_at(new_screen, server, "choice")
    screen.press("Take two resources")
    screen.press(screen.page.get_by_role("radio", name="1 wood and 1 gold"))
    screen.confirm()
    take = {"wood": 1, "gold": 1}
    assert moves_after(game, decision) == [{"type": "take_resources", "take": take}]


def test_a_forced_move_plays_by_itself(new_screen, server):
    game, decision, _ = seated_at(new_screen, server, "forced", settings={})
    game.view_when(lambda view: view["decision"] and view["decision"]["id"] > decision["id"])
    assert moves_after(game, decision)[0] == decision["forced"]


def test_a_hint_becomes_the_draft_and_gives_its_reason(new_screen, server):
    game = server.api.create([{"name": "Ada"}, {"bot": "greedy"}])
    decision = game.settled()["decision"]
    hint = game.get("/hint", 0).json()
    screen = new_screen(f"{server.url}/games/{game.id}#token={game.tokens[0]}")
    screen.press("Hint")
    expect(screen(".dock .hint")).to_contain_text(hint["reason"]["text"])
    screen.confirm()
    assert moves_after(game, decision)[0] == hint["move"]
