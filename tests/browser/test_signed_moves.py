"""The page signs moves and orders, and is truthful about where a seat's moves came from."""

import json

from playwright.sync_api import expect

from stoneage.rules.house_rules import HouseRules
from tests.browser.screen import LAN_HOST, PHONE
from tests.browser.test_fairness import open_panel
from tests.e2e.audit.test_signed_moves import ADA_FIRST, causes, seats_in_report
from tests.support.signed_games import SigningTable, place, queued

NO_ED25519 = "(crypto.subtle ?? {}).generateKey = () => Promise.reject(new Error('unsupported'))"
STORED_KEYS = """async () => {
  const done = (asked) => new Promise((ok) => (asked.onsuccess = () => ok(asked.result)));
  const database = await done(indexedDB.open("stoneage-keys"));
  const keys = await done(database.transaction("keys").objectStore("keys").getAll());
  return keys.map((key) => [key.publicKey, key.privateKey.extractable]);
}"""
PROOFS = """async (logs) => {
  const { originsOf } = await import("/static/audit/origins.js");
  const found = await Promise.all(logs.map((log) => originsOf(log[0].game, log, 0)));
  return found.map((origins) => origins.map(({ proof }) => proof));
}"""


def seat_page(url, game, seat=0):
    return f"{url}/games/{game.id}#token={game.tokens[seat]}"


def place_one(screen, spot):
    assert screen.asked() == "place"
    screen.press(screen.spot(spot))
    if screen(".dock .chip").count() > 1:
        screen.press(screen(".dock .chip input").first)
    screen.confirm()


def verdict_of(screen):
    return open_panel(screen.page).locator(".own-verdict")


def test_a_second_device_counts_only_once_it_is_confirmed(server, new_screen, axe, tmp_path):
    game = server.api.create(**ADA_FIRST)
    laptop = new_screen(seat_page(server.url, game))
    place_one(laptop, "hunt")
    game.move(1, {"decision": 2, "move": place("hunt", 5)})
    laptop.page.reload()
    place_one(laptop, "forest")
    verdict = verdict_of(laptop)
    expect(verdict).to_have_text(
        "Yes. Every move of this seat came from one of your devices (2 moves)."
    )

    phone = new_screen(seat_page(server.url, game), device=PHONE)
    place_one(phone, "river")
    expect(verdict).to_contain_text("Not proven. 1 of 3 moves")
    expect(laptop('.doubted [data-doubt="unknown"]')).to_contain_text("river", ignore_case=True)
    expect(verdict_of(phone)).to_contain_text("Not proven. 2 of 3 moves")
    shown = phone('.seat-keys li:has(b:text("This device")) code').inner_text()
    assert phone.sideways_scroll() <= 0
    phone.page.evaluate(axe)
    phone.await_styles()
    assert phone.page.evaluate("axe.run('sa-own-moves').then(found => found.violations)") == []
    laptop(".seat-keys li").filter(has_text=shown).get_by_label("my other device").check()
    expect(verdict).to_have_attribute("data-verdict", "yours")

    game.move(0, {"decision": 5, "move": place("quarry")})
    expect(verdict).to_contain_text("Not proven. 1 of 4 moves")
    expect(laptop(".doubted li")).to_contain_text(["Round 1, entry 7: not signed"])
    first, second = seats_in_report(game, tmp_path)[0]["keys"]
    assert (first["moves"], second["fingerprint"]) == (2, shown)
    assert laptop.page.evaluate(STORED_KEYS) == [[first["key"], False]]


def test_orders_are_signed_and_so_are_moves_by_http(server, new_screen, tmp_path):
    game = server.api.create(**ADA_FIRST)
    both = new_screen(seat_page(server.url, game, 0))
    place_one(both, "hunt")
    both.press("Standing orders")
    for name in ("Gather everywhere", "Pick item dice for me"):
        both.page.get_by_label(name).check()
    both.page.get_by_label("Spot").select_option("toolmaker")
    both.press("Add")
    both.press("Save orders")
    expect(both("dialog")).to_have_count(0)
    both.visit("about:blank").visit(seat_page(server.url, game, 1))
    place_one(both, "forest")
    game.view_when(lambda view: "toolmaker" in view["spots"])
    both.visit("about:blank").visit(f"{server.url}/games/{game.id}")
    place_one(both, "river")
    assert both.sent[-1][0] == "http"
    panel = open_panel(both.page)
    expect(panel.locator('.own-verdict[data-verdict="yours"]')).to_have_count(2)
    expect(panel).to_contain_text("standing orders are given as the source of 1 move")
    ada, ben = seats_in_report(game, tmp_path)
    assert (ada["unsigned_moves"], ben["unsigned_moves"], ada["moves"]["orders"]) == ([], [], 1)
    assert ada["keys"][0]["key"] != ben["keys"][0]["key"]


def test_a_false_signature_is_called_false(server, new_screen):
    game = server.api.create(**ADA_FIRST)
    screen = new_screen(seat_page(server.url, game))
    place_one(screen, "hunt")

    def with_another_move(socket):
        host = socket.connect_to_server()
        host.on_message(
            lambda text: socket.send(text.replace('"move":{"people":1', '"move":{"people":2'))
        )

    screen.page.route_web_socket("**/ws", with_another_move)
    screen.page.reload()
    expect(screen(".round")).to_have_text("Round 1")
    expect(verdict_of(screen)).to_have_attribute("data-verdict", "false")


def test_a_real_signature_counts_only_where_its_player_put_it(server, new_screen):
    table = SigningTable(house_rules=HouseRules(first_player=0))
    (order,) = table.give(0, queued("forest"))
    for spot in ("hunt", "hunt", None, "river", "quarry"):
        assert (table.move(place(spot)) if spot else table.obey(order)) is None
    *before, last = table.lines
    moved, ordered = before[2]["cause"], before[4]["cause"]
    asked = {"decision": last["cause"]["decision"]}
    forged = (moved, {**ordered, **asked}, None, {**last["cause"], "seat": 1})
    logs = [table.lines, *([*before, {**last, "cause": cause}] for cause in forged)]
    logs.append([*before[:4], {**before[4], "cause": {**ordered, "move": place("river")}}])
    honest, *proofs = new_screen(f"{server.url}/v1/server").page.evaluate(PROOFS, logs)
    assert honest == ["signed"] * 3
    assert [each[-1] for each in proofs] == ["false", "false", "unsigned", "unsigned", "false"]


def test_plain_http_and_an_old_browser_play_unsigned(server, new_screen):
    game = server.api.create(**ADA_FIRST)
    plain = new_screen(seat_page(server.url.replace("127.0.0.1", LAN_HOST), game))
    place_one(plain, "hunt")
    place_one(new_screen(seat_page(server.url, game, 1), script=NO_ED25519), "hunt")
    assert ["signature" in cause for cause in causes(game)] == [False, False]
    expect(verdict_of(plain)).to_contain_text("Not proven. 1 of 1 move")
    expect(plain("sa-own-moves")).to_contain_text("without HTTPS")
    expect(plain(".given-up")).to_have_count(0)
    game.post("/resign", 0).raise_for_status()
    expect(plain(".final")).to_be_visible()
    expect(open_panel(plain.page).locator(".given-up")).to_contain_text("you resigned (entry 5)")


def test_a_gateway_that_knows_no_signatures_gets_the_move_without(server, new_screen):
    game = server.api.create(**ADA_FIRST)
    screen = new_screen("about:blank")

    def as_an_unknown_field(socket):
        host = socket.connect_to_server()
        socket.on_message(lambda text: host.send(text.replace('"signature"', '"x_signature"')))

    screen.page.route_web_socket("**/ws", as_an_unknown_field)
    place_one(screen.visit(seat_page(server.url, game)), "hunt")
    assert "signature" not in json.dumps(causes(game))
