"""<stoneage-table> on a page of another site than the server's."""

import pytest
from playwright.sync_api import expect

from tests.browser import engines
from tests.browser.platform_site import platform_site
from tests.browser.screen import LAN_HOST, PHONE
from tests.browser.window import Window
from tests.support.api import bearer
from tests.support.platforms import Platform, add_key
from tests.support.processes import Server

LISTEN = """window.heard = [];
  for (const type of ["ready", "joined", "refused", "ended", "failed"])
    addEventListener(`stoneage:${type}`, ({ detail }) => heard.push({ type, ...detail }));"""
SET = "([name, value]) => document.querySelector('stoneage-table').setAttribute(name, value)"
SET_CHAT = "document.querySelector('stoneage-table').toggleAttribute('chat')"
CONTRAST = """async () => (await axe.run({ runOnly: ["color-contrast"] })).violations
  .flatMap(found => found.nodes.map(node => node.target.join()))"""
# Firefox's "block all cross-site cookies", which denies a frame every kind of storage.
NO_THIRD_PARTY_STORAGE = {"network.cookie.cookieBehavior": 1}


@pytest.fixture(scope="module")
def site():
    with platform_site(LAN_HOST) as running:
        yield running


@pytest.fixture(scope="module")
def host(tmp_path_factory, site):
    origins = f"{site.url},{site.url.replace(LAN_HOST, 'localhost')}"
    settings = {"embed_origins": origins, "path_prefix": "/play"}
    server = Server(tmp_path_factory.mktemp("server"), env=settings).start()
    yield server
    server.stop()


def show(site, host, **attributes):
    written = " ".join(f'{name}="{value}"' for name, value in attributes.items())
    site.body = f'<script src="{host.url}/embed.js"></script><stoneage-table {written}>'
    site.policy = f"default-src {host.url}/"
    return site.url


def heard(screen, kind):
    found = screen.page.wait_for_function("t => heard.find(e => e.type === t)", arg=kind)
    return found.json_value()


def expect_heard(screen, *kinds):
    """What the frame shows does not prove that its message has reached the page."""
    screen.page.wait_for_function("count => heard.length >= count", arg=len(kinds))
    assert screen.page.evaluate("heard.map(each => each.type)") == list(kinds)


def test_one_tag_shows_a_seat_in_the_platforms_language_and_colours(new_screen, site, host, axe):
    game = host.api.create()
    seat = game.settled()["decision"]["seat"]
    looks = {"language": "de-AT", "background": "white", "accent": "oklch(0.9 0.15 90)"}
    address = show(site, host, game=game.id, token=game.tokens[seat], **looks)
    screen = new_screen(address, device=PHONE, script=f"{LISTEN};{axe}")
    table = screen.page.frame_locator("iframe")
    screen.press(table.locator('[data-spot="hut"]'))
    confirm = table.get_by_role("button", name="2 Personen einsetzen")
    expect(confirm).to_have_css("color", "rgb(0, 0, 0)")
    expect(table.locator("html")).to_have_css("color", "rgb(0, 0, 0)")
    assert screen("iframe").bounding_box()["height"] == pytest.approx(0.9 * 844, abs=1)
    assert screen.sideways_scroll() == 0

    # Neither a language nor a colour takes away what the player has chosen so far.
    screen.page.evaluate(SET, ["language", "en"])
    for background, text in (("#777", 0), ("#707070", 255), ("navy", 255), ("#eee", 0)):
        screen.page.evaluate(SET, ["background", background])
        expect(table.locator("html")).to_have_css("color", f"rgb({text}, {text}, {text})")
        assert screen.page.frames[1].evaluate(CONTRAST) == [], background
    screen.page.evaluate(SET, ["background", "no colour"])
    expect(table.locator("html")).to_have_css("background-color", "rgb(43, 29, 20)")
    screen.press(table.get_by_role("button", name="Place 2 people"))
    game.view_when(lambda view: "hut" in view["spots"])

    game.post("/resign", 1 - seat)
    ending = {"game": game.id, "status": "finished", "result": game.ended()["result"]}
    assert heard(screen, "ended") == {"type": "ended", **ending}


def test_the_page_hears_of_a_refused_token_and_gives_another(new_screen, site, host):
    key = bearer(add_key(host.redis_url))
    body = {"seats": [{"name": "Ada"}, {"bot": "greedy"}]}
    game = host.api.post("/v1/games", json=body, headers=key).json()
    address = show(site, host, game=game["id"], token=game["seats"][0]["token"])
    screen = new_screen(address, script=LISTEN)
    asked = screen.page.frame_locator("iframe").locator(".dock[data-kind]")
    expect(asked).to_be_visible()
    reissued = host.api.post(f"/v1/games/{game['id']}/reissue", json={"seat": 0}, headers=key)
    assert heard(screen, "refused")["code"] == "bad_token"
    expect(asked).to_have_count(0)
    screen.page.evaluate(SET, ["token", reissued.json()["token"]])
    expect(asked).to_be_visible()


def test_a_session_takes_an_invitations_seat_and_its_end_is_told_once(new_screen, site, host):
    platform = Platform.of(host)
    seats, first = [{}, {"bot": "greedy"}], {"first_player": 0}
    game, session = (
        platform.create(seats, spectators=False, house_rules=first),
        platform.session("a"),
    )
    address = show(site, host, game=game.id, token=session, invitation=game.tokens[0])
    screen = new_screen(address, script=LISTEN)
    asked = screen.page.frame_locator("iframe").locator(".dock[data-kind]")
    expect(asked).to_be_visible()
    assert heard(screen, "joined")["seat"] == 0
    assert game.view(platform.key)["players"][0]["ref"] == "a"

    platform.delete("/v1/sessions/current", headers=bearer(session))
    expect(asked).to_have_count(0)
    screen.page.evaluate(SET, ["token", platform.session("a")])
    expect(asked).to_be_visible()
    expect_heard(screen, "ready", "joined", "refused")


def test_a_bad_invitation_does_not_refuse_the_session(new_screen, site, host):
    platform = Platform.of(host)
    game, other, session = (
        platform.create([{}, {}]),
        platform.create([{}, {}]),
        platform.session("a"),
    )
    address = show(site, host, game=game.id, token=session, invitation=other.tokens[0])
    screen = new_screen(address, script=LISTEN)
    table = screen.page.frame_locator("iframe")
    expect(table.locator(".notice")).to_contain_text("not valid for this game")

    # The socket may show the seat before the join is answered.
    arrived, release = screen.hold_answers("**/join")
    screen.page.evaluate(SET, ["invitation", game.tokens[1]])
    expect(table.locator("ul.seats li").last).to_contain_text("you")
    arrived()
    release()
    expect_heard(screen, "ready", "joined")

    platform.delete("/v1/sessions/current", headers=bearer(session))
    expect(table.locator(".notice")).to_contain_text("Your session has ended.")


def test_two_tables_take_properties_and_can_be_moved(new_screen, site, host):
    games = [host.api.create(), host.api.create()]
    site.body, site.policy = "<main></main>", f"default-src {host.url}/"
    screen = new_screen(site.url, script=LISTEN)
    add = """properties => document.body.append(
      Object.assign(document.createElement("stoneage-table"), properties))"""
    screen.page.evaluate(add, {"id": "early", "game": games[0].id, "language": "de", "server": ""})
    screen.page.add_script_tag(url=f"{host.url}/embed.js")
    screen.page.evaluate(add, {"id": "late", "game": games[1].id, "token": None, "chat": False})
    early, late = (screen.page.frame_locator(f"#{each} iframe") for each in ("early", "late"))
    expect(early.locator(".round")).to_have_text("Runde 1")
    expect(late.locator(".round")).to_have_text("Round 1")

    screen.page.evaluate("document.querySelector('main').moveBefore(early, null)")
    screen.page.evaluate("document.querySelector('main').append(late); early.language = 'en'")
    for table in (early, late):
        expect(table.locator(".round")).to_have_text("Round 1")
    games[0].post("/resign", 0)
    assert heard(screen, "ended")["game"] == games[0].id
    expect_heard(screen, "ready", "ready", "ready", "ended")
    screen.page.evaluate("late.server = 'http://'")
    assert heard(screen, "failed")["code"] == "no_server"


def test_a_table_that_cannot_be_shown_says_why(new_screen, site, host):
    unlisted = show(site, host, game=host.api.create().id).replace(LAN_HOST, "127.0.0.1")
    screen = new_screen(unlisted, script=LISTEN)
    note = screen.page.get_by_role("status")
    expect(note).to_contain_text(f"does not let {unlisted} show its tables")
    assert heard(screen, "failed")["code"] == "origin_refused"
    expect(screen("iframe")).to_be_hidden()

    screen.page.route(f"{host.url}/{{games,v1}}/*", lambda route: route.abort())
    screen.visit(site.url)
    expect(note).to_contain_text("cannot be reached")
    screen.page.unroute_all()
    screen.press("Try again")
    expect(screen.page.frame_locator("iframe").locator(".round")).to_have_text("Round 1")

    screen.page.evaluate(SET, ["game", ""])
    screen.page.evaluate(SET, ["language", "de"])
    expect(note).to_have_text("Dem Tisch fehlt das Attribut game.")
    # The browser itself reports the frame that it refused.
    screen.faults[:] = [each for each in screen.faults if "frame-ancestors" not in each]


def test_a_player_joins_and_moves_where_a_frame_gets_no_storage(site, host, tmp_path):
    game = host.api.create([{}, {"bot": "greedy"}])
    address = show(site, host, game=game.id, token=game.tokens[0], name="Ada")
    with engines.firefox(tmp_path, NO_THIRD_PARTY_STORAGE) as driver:
        window = Window(driver)
        driver.set_window_size(1280, 1000)
        driver.get(address.replace(LAN_HOST, "localhost"))
        frame = "return document.querySelector('stoneage-table').shadowRoot.querySelector('iframe')"
        for _ in ("at first", "after the frame has loaded again"):
            driver.switch_to.frame(window.until(lambda: driver.execute_script(frame), "the frame"))
            assert window.take_turn() is not None
            storage = "try { localStorage.length } catch (error) { return error.name }"
            assert driver.execute_script(storage) == "SecurityError"
            driver.switch_to.default_content()
            driver.execute_script(SET_CHAT)
    moves = [each["cause"] for each in game.commits() if "move" in (each["cause"] or {})]
    own = [cause for cause in moves if cause["seat"] == 0]
    assert len(own) >= 2
    assert all("signature" in cause for cause in own)
    assert game.view()["players"][0]["name"] == "Ada"
