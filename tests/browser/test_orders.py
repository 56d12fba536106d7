"""Giving standing orders on the page."""

from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.e2e.games.test_orders import ADA_FIRST, give, orders_of, place

BEHIND_THE_FOOT = """(control) => {
  const body = control.closest(".dialog-body");
  const below = control.getBoundingClientRect().bottom - body.getBoundingClientRect().bottom;
  body.scrollBy(0, below + 8);
}"""


def queue(screen, spot, people=None):
    screen.page.get_by_label("Spot").select_option(spot)
    if people:
        screen.page.get_by_label("People", exact=True).select_option(str(people))
    screen.press("Add")


def test_orders_given_on_a_phone_are_played_and_marked_in_the_log(server, new_screen, axe):
    game = server.api.create(**ADA_FIRST)
    ben = new_screen(f"{server.url}/games/{game.id}#token={game.tokens[1]}", device=PHONE)
    ben.press("Standing orders")
    for name in ("Gather everywhere", "Pick item dice for me"):
        ben.page.get_by_label(name).check()
    ben.button("Move forward: 1 gold").focus()
    ben.page.keyboard.press("Enter")
    ben.page.keyboard.press("Enter")
    for spot, people in (("forest", 3), ("river", None), ("hut", None)):
        queue(ben, spot, people)
    ben.press("Remove: River: 3 people")
    ben.press("Move forward: Hut: 2 people")
    assert ben.sideways_scroll() <= 0
    ben.page.set_viewport_size({"width": 360, "height": 600})
    ben.button("Add").evaluate(BEHIND_THE_FOOT)
    ben.button("Add").focus()
    add, foot = ben.button("Add").bounding_box(), ben(".dialog-actions").bounding_box()
    assert add["y"] + add["height"] <= foot["y"]
    ben.page.evaluate(axe)
    assert ben.page.evaluate("axe.run('dialog').then(found => found.violations)") == []
    ben.press("Save orders")
    expect(ben("dialog")).to_have_count(0)
    assert orders_of(game, 1) == {
        "gather": True,
        "feed": False,
        "dice": [4, 6, 5, 3, 2, 1],
        "place": [place("hut", 2), place("forest", 3)],
    }

    ben.press("Standing orders")
    expect(ben(".order-queue li")).to_have_count(2)
    game.move(0, {"decision": 1, "move": place("field")})
    expect(ben(".order-queue li span").first).to_have_text("Forest: 3 people")
    expect(ben(".log")).to_contain_text("By the standing orders of Ben:")


def test_a_queue_that_changed_meanwhile_is_shown_afresh_and_not_overwritten(server, new_screen):
    game = server.api.create(**ADA_FIRST)
    ben = new_screen(f"{server.url}/games/{game.id}#token={game.tokens[1]}")
    ben.press("Standing orders")
    queue(ben, "field")
    give(game, 1, place=[place("quarry", 2)])
    ben.press("Save orders")
    expect(ben("dialog .problem")).to_contain_text("changed meanwhile")
    expect(ben(".order-queue li span").first).to_have_text("Quarry: 2 people")
    assert orders_of(game, 1)["place"] == [place("quarry", 2)]
