"""Profiles, the leaderboard, and the ratings on the end screen."""

import random
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from stoneage.config.settings import Settings
from stoneage.database import results
from stoneage.database.access import Database
from stoneage.database.location import Location
from tests.browser.screen import DESKTOP, PHONE
from tests.support.account_games import game_between, won_by
from tests.support.people import sign_up, unique_name
from tests.support.results import made_up

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 740}}
DAY_MS = 86_400_000


def write(server, query, *args):
    database = Database(Location(Settings(data=server.data)))
    with closing(database), database.transaction(writes=True) as connection:
        return query(connection, *args)


@pytest.fixture(scope="module")
def regulars(server):
    """The first has 30 games, and no other has as many."""
    people = [sign_up(server, unique_name(name)) for name in ("Zoë", "Wolfeschlege", "Ben", "Cy")]
    rng, ids, games = random.Random(1), [each.id for each in people], []
    for day in range(30):
        players = rng.sample(ids[:2] if day % 5 else ids, 2 if day % 5 else 4)
        left = players[-1:] if day % 7 == 0 else ()
        games.append(made_up(players, (20_000 + day) * DAY_MS, left=left, public=day % 2 == 0))
    write(server, results.record, games)
    return people


@pytest.mark.parametrize(("device", "locale"), [(DESKTOP, "en-GB"), (SMALL_PHONE, "de-DE")])
def test_the_leaderboard_leads_to_a_profile_with_its_graph_and_games(
    new_screen, server, regulars, axe, device, locale
):
    def check():
        assert (screen.serious_findings(), screen.sideways_scroll() > 0) == ([], False)
        assert not re.search(r"undefined|NaN|\[object", screen("body").inner_text())

    zoe = regulars[0]
    screen = new_screen(f"{server.url}/leaderboard", device=device, locale=locale, script=axe)
    rating = zoe.get(f"/v1/players/{zoe.name}").json()["ratings"]["duel"]["rating"]
    expect(screen(".leaders tr").filter(has_text=zoe.name)).to_contain_text(f"{rating}24")
    check()
    screen.press(screen.page.get_by_role("link", name=zoe.name))
    expect(screen('[data-pool="duel"] .rating strong')).to_have_text(str(rating))
    expect(screen('[data-pool="duel"] svg')).to_have_attribute(
        "aria-label", re.compile(str(rating))
    )
    expect(screen(".rating .tag")).to_have_count(1)
    expect(screen(".past-games li")).to_have_count(20)
    check()
    screen.press(screen("sa-past-games > button"))
    expect(screen(".past-games li")).to_have_count(30)
    expect(screen('.past-games .when a[href^="games/"]')).to_have_count(15)
    expect(screen(".past-games li").nth(20)).to_be_focused()


def test_a_search_finds_a_newcomer_and_says_so_if_there_is_nobody(new_screen, server):
    screen, ada = new_screen(f"{server.url}/leaderboard"), sign_up(server)
    for name, said in ((ada.name.lower(), "No game has been finished"), ("<b>?", "no player")):
        screen.page.get_by_label("Find a player").press_sequentially(name)
        screen.page.keyboard.press("Enter")
        expect(screen("main")).to_contain_text(said)
        screen.page.go_back()


def test_the_end_screen_waits_for_the_ratings_and_says_what_became_of_them(new_screen, server):
    ada, ben = sign_up(server), sign_up(server)
    game = game_between(ada, ben)
    screen = new_screen("about:blank", device=SMALL_PHONE)
    screen.page.clock.install()
    screen.page.route("**/ratings", lambda route: route.abort())
    screen.visit(f"{server.url}/games/{game.id}")(".dock").wait_for()
    game.post("/resign", 1)
    expect(screen(".new-ratings")).to_be_visible()
    screen.page.clock.fast_forward(6000)
    expect(screen(".new-ratings")).to_contain_text("The new ratings are late")
    screen.page.unroute("**/ratings")
    expect(screen(".new-ratings .rating-change")).to_have_text(["1560? +60", "1440? −60"])

    assert write(server, results.void, game.id, 0)
    screen.page.keyboard.press("Escape")
    screen.press("Final scores")
    expect(screen(".new-ratings")).to_contain_text("A moderator has voided this result")
    screen.visit(f"{server.url}/games/{won_by(ada, ben, rated=False).id}")
    expect(screen(".new-ratings")).to_have_text("This game was not rated.")
