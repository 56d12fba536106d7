"""Playing as an account: on any device, rated, and with the games of one's time as a guest."""

import json

from playwright.sync_api import expect

from tests.browser.positions import address
from tests.browser.screen import ASKED, PHONE
from tests.support.account_games import create, game_between, invitation, join
from tests.support.api import RemoteGame
from tests.support.archiving import until_archived
from tests.support.people import sign_up
from tests.support.waiting import until

NARROW = {**PHONE, "viewport": {"width": 375, "height": 667}}
OVERHANG = "(row, first) => row.getBoundingClientRect().x - first.getBoundingClientRect().x"
SIGN_OUT = """fetch("v1/sessions/current", {
  method: "DELETE", headers: { Authorization: "Bearer cookie" }
}).then(() => null)"""


def signed_in(new_screen, server, person, path="", **options):
    screen = new_screen(f"{server.url}/rules", **options)
    person.sign_in_on(screen.page)
    return screen.visit(f"{server.url}/{path}")


def saved_game(screen, game):
    return json.loads(screen.page.evaluate(f"localStorage['stoneage:/:game:{game}']") or "{}")


def seat_tokens(screen, game):
    return saved_game(screen, game).get("tokens", {})


def test_two_accounts_meet_for_a_rated_game_and_play_it_on_any_device(new_screen, server):
    ada, ben = sign_up(server), sign_up(server)
    host = signed_in(new_screen, server, ada)
    host.page.get_by_role("radio", name="2 players").check()
    host.page.get_by_label("Rated").check()
    host.page.get_by_label("Time for each decision").select_option("3600")
    host.press("Create the game")
    link = host.page.get_by_label("Invitation to seat 2").input_value()
    game = RemoteGame(server.api, {"id": host.game_id, "seats": []})

    friend = new_screen(link, device=PHONE)
    expect(friend("sa-waiting-room")).to_contain_text("This game is rated")
    expect(friend.button("Take the seat")).to_have_count(0)
    friend.visit(f"{server.url}/rules")
    ben.sign_in_on(friend.page)
    friend.visit(address(server, game)).press("Take the seat")
    expect(host(".tribe a")).to_have_text([ada.name, ben.name])
    expect(host(".tribe a").last).to_have_attribute("href", f"players/{ben.name}")
    assert seat_tokens(host, game.id) == seat_tokens(friend, game.id) == {}

    mover = (ada, ben)[game.settled()["decision"]["seat"]]
    laptop = signed_in(new_screen, server, mover, "my-games")
    entry = laptop(f'[data-game="{game.id}"]')
    expect(entry).to_contain_text("Your turn")
    laptop.press(entry.get_by_role("link", name="Open"))
    laptop.take_turn()
    game.view_when(lambda view: view["spots"])

    game.post("/resign", ben.token).raise_for_status()
    for screen in (host, friend):
        screen(".final").wait_for()
        screen.press("Rematch")
    for screen in (host, friend):
        expect(screen('main[data-status="playing"] .rated')).to_be_visible()


def test_signing_in_keeps_the_browsers_games_and_signing_out_ends_access(new_screen, server):
    ada = sign_up(server)
    screen = new_screen(server.url)
    screen.page.get_by_label("Your name").fill(ada.name.lower())
    screen.press("Play against bots")
    expect(screen(".problem")).to_contain_text("An account has that name")
    screen.page.get_by_label("Your name").fill("")
    screen.press("Play against bots")
    game = screen.game_id
    screen(ASKED).wait_for()
    expect(screen(".tribe [data-guest]")).to_have_text("Wanderer")

    ada.sign_in_on(screen.page)
    until(lambda: not seat_tokens(screen, game), "the seat to be claimed")
    assert [each["id"] for each in ada.get("/v1/me/games").json()["games"]] == [game]
    screen.take_turn()
    screen(ASKED).wait_for()
    screen.page.evaluate(SIGN_OUT)
    until(lambda: screen.page.evaluate("!localStorage['stoneage:/:account']"), "the page to know")
    expect(screen(".notice")).to_contain_text("You are signed out")
    expect(screen(ASKED)).to_have_count(0)
    expect(screen(".tribe .tag")).to_have_text(["Bot, medium"] * 2)


def test_an_account_shares_its_screen_with_a_guest(new_screen, server):
    ada = sign_up(server)
    screen = signed_in(new_screen, server, ada)
    screen.page.get_by_role("radio", name="2 players").check()
    screen.page.get_by_label("Seat 2").select_option("here")
    screen.press("Create the game")
    for _ in range(2):
        screen.take_turn()
    screen.page.reload()
    expect(screen(".tribe .tag")).to_have_text(["here"] * 2)
    assert list(seat_tokens(screen, screen.game_id)) == ["1"]


def test_a_seat_that_is_left_on_another_device_is_gone_here_too(new_screen, server):
    ada, ben = sign_up(server), sign_up(server)
    game = create(ada, [{}, {}])
    screen = signed_in(new_screen, server, ben, f"games/{game.id}#invite={invitation(game, 1)}")
    screen.press("Take the seat")
    expect(screen(".seats .tag")).to_have_text(["seated", "you"])
    # The socket may show the seat before the join is answered.
    until(lambda: saved_game(screen, game.id)["nonces"], "the nonce to be saved")
    game.post("/leave", ben.token).raise_for_status()
    expect(screen(".seats .tag")).to_have_text(["seated"])
    join(ben, game, 2).raise_for_status()
    expect(screen(".seats .tag")).to_have_text(["seated", "you"])
    expect(screen(".notice")).to_have_count(0)
    assert saved_game(screen, game.id)["nonces"] == {}


def test_the_offer_of_a_rematch_is_listed_and_waits_for_a_click(new_screen, server, axe):
    ada, ben = sign_up(server), sign_up(server)
    game = game_between(ada, ben)
    game.post("/resign", 0).raise_for_status()
    game.ended()
    rematch = game.post("/rematch", 0).json()["id"]
    screen = signed_in(new_screen, server, ben, device=PHONE)
    screen.press(screen.page.get_by_role("link", name="All my games"))
    expect(screen("sa-my-games .games li")).to_have_count(2)
    screen.page.evaluate(axe)
    assert screen.page.evaluate("axe.run().then(each => each.violations)") == []
    screen.press(screen(f'[data-game="{rematch}"]').get_by_role("link", name="Open"))
    screen.press("Take the seat")
    expect(screen(".seats .tag")).to_have_text(["you"])


def test_a_guest_keeps_their_name_in_the_list_once_the_game_is_archived(new_screen, host):
    ada = sign_up(host)
    game = create(ada, [{"name": "Oskar"}])
    game.post("/resign", 0).raise_for_status()
    until_archived(host, game)
    until(lambda: ada.get("/v1/me/games").json()["games"], "the result to be recorded")
    screen = signed_in(new_screen, host, ada, "my-games", device=NARROW, locale="de-DE")
    expect(screen(f'[data-game="{game.id}"]')).to_contain_text("Oskar gewinnt!")

    screen.press(screen.page.get_by_role("link", name="Öffnen"))
    expect(screen(".dialog-actions .button")).to_have_count(4)
    row, first = screen(".dialog-actions"), screen(".dialog-actions .button").first
    assert row.evaluate(OVERHANG, first.element_handle()) < 1
