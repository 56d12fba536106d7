"""Quick pairing in the lobby."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.support.people import sign_up
from tests.support.waiting import until

LIVE = {"players": 2, "pace": "live"}


@pytest.fixture
def site(start_server):
    """Nobody else seeks here, and there is no time limit that a busy machine can miss."""
    return start_server(env={"live_seek_seconds": 600, "live_join_seconds": 600})


def signed_in(new_screen, site, **options):
    screen = new_screen(site.url, **options)
    sign_up(site).sign_in_on(screen.page)
    return screen


def test_a_player_is_taken_to_the_table_and_back_until_a_game_starts(site, new_screen):
    ada, ben = signed_in(new_screen, site), sign_up(site)
    ada.press("Find opponents")
    expect(ada(".seek")).to_contain_text("Nobody else is looking")
    his = ben.post("/v1/seeks", json=LIVE).json()["id"]
    first = ada.game_id
    expect(ada("sa-paired-note")).to_contain_text("This table waits another")
    until(lambda: any(not p["open"] for p in ben.get(f"/v1/games/{first}").json()["players"]))

    ada.page.reload()
    expect(ada("sa-paired-note")).to_contain_text("This table waits another")
    ben.delete(f"/v1/seeks/{his}")
    expect(ada(".seek .called-off")).to_contain_text("You keep your place")

    cleo = signed_in(new_screen, site, device=PHONE, locale="de-DE")
    cleo.press("Gegner suchen")
    assert ada.game_id == cleo.game_id != first
    for screen in (ada, cleo):
        screen('main[data-status="playing"]').wait_for()


def test_on_an_empty_site_a_bot_is_offered_and_a_slow_seek_stays(site, new_screen, axe):
    ada = new_screen(site.url, device=PHONE)
    expect(ada("sa-quick-pairing a")).to_have_attribute("href", "sign-up")
    person = sign_up(site)
    person.sign_in_on(ada.page)
    ada.press(ada.page.get_by_role("radio", name="Slow", exact=True))
    ada.press("Find opponents")
    expect(ada('.seek[data-pace="slow"]')).to_contain_text("You can close this page")
    ada.press("Find opponents")
    live = ada('.seek[data-pace="live"]')
    ada.press(live.get_by_role("button", name="Stop looking"))
    expect(live).to_have_count(0)
    assert [seek["pace"] for seek in person.get("/v1/seeks").json()["seeks"]] == ["slow"]

    def long_ago(route):
        seeks = route.fetch().json()["seeks"]
        route.fulfill(json={"seeks": [{**seek, "waited_seconds": 15} for seek in seeks]})

    ada.press("Find opponents")
    live.wait_for()
    ada.page.route("**/v1/seeks", long_ago)
    live.locator(".bot-offer").wait_for()
    assert ada.sideways_scroll() == 0
    ada.page.evaluate(axe)
    assert ada.page.evaluate("axe.run('sa-quick-pairing').then(each => each.violations)") == []
    ada.press(live.get_by_role("button", name="Play a bot"))
    ada('main[data-status="playing"]').wait_for()
    ada.page.unroute_all(behavior="ignoreErrors")
    assert [seek["pace"] for seek in person.get("/v1/seeks").json()["seeks"]] == ["slow"]


def test_where_sign_up_is_closed_a_guest_is_asked_to_sign_in(server, new_screen):
    def closed(route):
        route.fulfill(json={**route.fetch().json(), "sign_up": False})

    guest = new_screen(server.url)
    expect(guest("sa-quick-pairing a")).to_have_attribute("href", "sign-up")
    guest.page.route("**/v1/server", closed)
    guest.page.reload()
    expect(guest("sa-quick-pairing a")).to_have_attribute("href", "sign-in")
