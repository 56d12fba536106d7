"""Taking days off on the page, and what the table shows of them."""

from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.e2e.games.test_days_off import game_of
from tests.support.people import sign_up


def test_days_off_are_taken_on_my_games_and_shown_at_the_table_until_they_end(server, new_screen):
    ada = sign_up(server)
    game = game_of(server, ada, sign_up(server), clock=None)
    table = new_screen(f"{server.url}/games/{game.id}", device=PHONE)
    own = new_screen(f"{server.url}/my-games")
    ada.sign_in_on(own.page)
    own.page.get_by_label("Starting now, for").select_option("4")
    own.press("Take days off")
    expect(own("sa-days-off")).to_contain_text("Days left: 26 of 30")
    expect(table(".notice.days-off")).to_contain_text(f"{ada.name} has days off until")
    expect(table(".tribe .tag.days-off")).to_have_count(1)
    assert table.sideways_scroll() <= 0

    own.press("End my days off")
    expect(own("sa-days-off")).to_contain_text("Days left: 29 of 30")
    expect(table(".log")).to_contain_text(f"The days off of {ada.name} are over.")
    expect(table(".days-off")).to_have_count(0)
