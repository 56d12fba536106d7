"""Being told and coming back, in the pages."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.positions import address
from tests.support.notices import PushService, age_sessions, links_in, new_address, settle
from tests.support.people import sign_up
from tests.support.processes import Server
from tests.support.waiting import until

BADGE = "navigator.setAppBadge = async count => { window.badge = count }"
# A browser's own push service is on the internet, so the test's takes its place. Headless Chromium
# reports notifications as denied whatever was granted.
SUBSCRIBER = """
const subscription = { toJSON: () => (%s), unsubscribe: async () => true };
const give = async () => subscription;
Object.assign(window.PushManager?.prototype ?? {}, { subscribe: give, getSubscription: give });
Object.defineProperty(Notification, "permission", { value: "granted", configurable: true });
Notification.requestPermission = async () => "granted";
"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def teller(post, tmp_path_factory):
    settings = {"smtp_url": post.url, "webhooks_allow_private": "true", "path_prefix": "/stone"}
    own = Server(tmp_path_factory.mktemp("teller"), env=settings | {"notice_delay_seconds": 0})
    yield own.start()
    own.stop()


def after_moves(api, moves, first=None):
    """Seat 0 moves first."""
    seats = [first or {"name": "Ada"}, {"name": "Ben"}]
    game = api.create(seats, house_rules={"first_player": 0})
    for _ in range(moves):
        game.move(*game.turn()).raise_for_status()
    game.settled()
    return game


def test_a_guest_comes_back_to_what_happened_and_goes_on_to_the_next_game(new_screen, server):
    one, other, idle = (after_moves(server.api, moves) for moves in (2, 0, 1))
    screen = new_screen(address(server, idle, 0), script=BADGE)
    for game in (other, one):
        screen("main.table").wait_for()
        screen.visit(address(server, game, 0))
    expect(screen(".since h2")).to_have_text("Since your last move")
    expect(screen(".since li")).to_have_text([re.compile("Ben")])
    expect(screen.page).to_have_title("(2) ▶ Your turn · Stone Age")
    screen.take_turn()
    expect(screen(".since")).to_have_count(0)
    expect(screen.page).to_have_title(re.compile(r"^\(1\) Ben"))
    screen.page.get_by_role("link", name="Next game").click()
    expect(screen.page).to_have_url(re.compile(other.id))
    screen("a.logo").click()
    expect(screen.page).to_have_title("(1) Stone Age")
    assert screen.page.evaluate("badge") == 1


def test_a_tab_in_sight_is_not_told_but_a_hidden_one_is(new_screen, teller):
    game = after_moves(teller.api, 1)
    with PushService(teller.api) as push:
        script = SUBSCRIBER % json.dumps(push.subscription)
        screen = new_screen(address(teller, game, 0), script=script)
        screen("main.table").wait_for()
        screen.press("Menu")
        with screen.page.expect_response(re.compile("/looking/")):
            screen.page.get_by_label("Notify me in this browser").check()
        game.move(*game.turn()).raise_for_status()
        game.settled()
        settle(teller)
        assert push.heard == []
        screen.page.evaluate(HIDE)
        assert push.push().message["body"] == "It is your turn in your game with Ben."

        # A table that is new to the server counts as in sight at once, with no help from a timer.
        screen.context.add_init_script("window.setInterval = () => 0")
        other = after_moves(teller.api, 1)
        screen.visit(address(teller, other, 0))
        until(lambda: teller.redis().exists(f"stoneage:{{p0}}:looking:{other.id}"), "the look")


def test_a_subscription_that_the_browser_replaces_is_renewed(new_screen, teller):
    ada = sign_up(teller)
    screen = new_screen(teller.url)
    ada.sign_in_on(screen.page)
    with PushService(teller.api) as first, PushService(teller.api) as second:
        screen.context.add_init_script(SUBSCRIBER % json.dumps(first.subscription))
        screen.visit(f"{teller.url}/account")
        with screen.page.expect_response(lambda answer: answer.request.method == "PUT"):
            screen.page.get_by_label("Notify me in this browser").check()
        until(lambda: screen.page.evaluate("localStorage['stoneage:/stone/:push']"), "the saved id")
        screen.visit("about:blank")
        (worker,) = screen.context.service_workers
        worker.evaluate(
            """subscription => new Promise(waitUntil => {
              registration.pushManager.subscribe = async () => ({ toJSON: () => subscription });
              dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
            })""",
            second.subscription,
        )
        after_moves(ada, 0, {"me": True})
        assert second.push().message["title"] == "It is your turn"

    # Where the worker is not told, the next visit notices, and ends the old one.
    with PushService(teller.api) as third:
        screen.context.add_init_script(f"{{{SUBSCRIBER % json.dumps(third.subscription)}}}")
        with screen.page.expect_response(lambda answer: answer.request.method == "DELETE"):
            screen.visit(f"{teller.url}/account")
        game = after_moves(ada, 0, {"me": True})
        assert third.push().message["page"] == f"games/{game.id}"
        with screen.page.expect_response(lambda answer: answer.request.method == "DELETE"):
            screen.page.get_by_label("Notify me in this browser").uncheck()
        assert screen.page.evaluate("caches.keys()") == []


def test_the_app_is_installable_under_a_prefix_and_its_worker_shows_a_push(new_screen, teller):
    screen = new_screen(f"{teller.url}/rules")
    scope = screen.page.evaluate("async () => (await navigator.serviceWorker.ready).scope")
    assert scope == f"{teller.url}/"
    tools = screen.context.new_cdp_session(screen.page)
    found = tools.send("Page.getAppManifest")
    assert found["errors"] == []
    assert (found["manifest"]["startUrl"], found["manifest"]["scope"]) == (scope, scope)
    for icon in json.loads(found["data"])["icons"]:
        assert teller.api.get(f"/static/{icon['src']}").headers["content-type"] == icon["type"]
    message = {"title": "It is your turn", "body": "With Ben.", "page": "games/0-a", "waiting": 1}
    (worker,) = screen.context.service_workers or [screen.context.wait_for_event("serviceworker")]
    shown = worker.evaluate(
        """data => new Promise(done => {
          registration.getNotifications = async () => [];
          registration.showNotification = async (title, { body, tag }) => done([title, body, tag]);
          dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil() {} }));
        })""",
        json.dumps(message),
    )
    assert shown == ["It is your turn", "With Ben.", "games/0-a"]


def test_an_account_confirms_an_address_unsubscribes_and_resets_its_password(
    new_screen, teller, post
):
    ada, mailbox = sign_up(teller), new_address()
    screen = new_screen(f"{teller.url}/account")
    page = screen.page
    ada.sign_in_on(page)
    screen.visit(f"{teller.url}/account")
    page.get_by_label("A game ended: Mail").uncheck()
    age_sessions(teller, ada, hours=1)
    page.get_by_label("Mail address").fill(mailbox)
    screen.press("Send link")
    screen("sa-notice-settings").get_by_label("Your password").fill(ada.password)
    screen.press("Send link")
    expect(screen(".mail-address")).to_contain_text(f"To confirm {mailbox}")
    assert "ended" not in ada.get("/v1/me/notices").json()["mail"]
    screen.visit(links_in(post.wait_for(mailbox))[0])
    expect(screen("h1")).to_have_text("Address confirmed")

    after_moves(ada, 0, {"me": True})
    screen.visit(links_in(post.wait_for(mailbox, 2))[-1])
    expect(page).to_have_title("(1) Unsubscribe · Stone Age")
    screen.press("Stop these mails")
    until(lambda: ada.get("/v1/me/notices").json()["mail"] == [])

    screen.visit(f"{teller.url}/reset-password")
    page.get_by_label("Name or mail address").fill(ada.name)
    screen.press("Send link")
    expect(screen("main")).to_contain_text("a link is being sent")
    screen.visit(links_in(post.wait_for(mailbox, 3))[0])
    page.get_by_label("New password").fill("mammoth ivory under the ice")
    screen.press("Set password")
    expect(screen("main")).to_contain_text("Your password is changed")


def test_the_waiting_room_invites_by_name_and_takes_a_no(new_screen, server):
    ada, ben = sign_up(server), sign_up(server)
    game = ada.create([{"me": True}, {}])
    screen = new_screen(server.url)
    ada.sign_in_on(screen.page)
    saved = [f"stoneage:/:game:{game.id}", json.dumps({"invitations": {1: game.tokens[1]}})]
    screen.page.evaluate("item => localStorage.setItem(...item)", saved)
    screen.visit(f"{server.url}/games/{game.id}")
    expect(screen(".seats input")).to_have_count(1)
    screen("sa-invitations input").fill(ben.name)
    screen.press("Invite")
    expect(screen(".invited")).to_contain_text(f"Seat 2 is kept for {ben.name}.")
    expect(screen(".seats input")).to_have_count(0)
    bens = new_screen(server.url)
    ben.sign_in_on(bens.page)
    expect(bens.page).to_have_title("(1) Stone Age")
    bens.visit(f"{server.url}/games/{game.id}").press("Decline")
    expect(screen(".invited")).to_have_count(0)
    expect(screen(".seats input")).to_have_count(1)
