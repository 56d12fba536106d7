"""The lobby and the waiting room: links, names, leaving, rematches and one's own games."""

import json

from playwright.sync_api import expect

from tests.browser.positions import address
from tests.browser.screen import PHONE
from tests.support.waiting import until

ADA = {"name": "Ada"}


def named(name):
    return {"pace": "instant", "forced": False, "name": name}


def invitation(server, game, seat):
    return f"{server.url}/games/{game.id}#invite={game.tokens[seat]}"


def lose_the_answer(screen, pattern):
    """The server gets the next such request, and the page never hears back."""
    answers = []
    screen.page.route(pattern, lambda route: answers.append(route.fetch().json()), times=1)
    return lambda: screen.until(lambda: answers)[0]


def test_a_guest_leaves_and_the_table_goes_on_waiting(new_screen, server):
    game = server.api.create([ADA, {}, {}], public=True)
    guest = new_screen(invitation(server, game, 1), device=PHONE, settings=named("Ben"))
    guest.press("Take the seat")
    expect(guest.button("Leave the table")).to_be_visible()
    expect(guest.button("Abort the game")).to_have_count(0)
    expect(guest.page.get_by_label("Link to this table")).to_have_value(address(server, game))
    other_tab = guest.context.new_page()
    other_tab.goto(address(server, game))
    expect(other_tab.locator(".seats .tag")).to_have_text(["seated", "you"])
    guest.press("Leave the table")
    guest.press("Leave the table")
    expect(other_tab.get_by_role("button", name="Take the seat")).to_be_visible()
    expect(other_tab.locator(".notice")).to_have_count(0)

    guest.press(guest(f'[data-game="{game.id}"]').get_by_role("button", name="Join"))
    guest.button("Leave the table").wait_for()
    game.join(2)
    guest(".dock").wait_for()
    game.post("/resign", 0), game.post("/resign", 2)
    guest(".final").wait_for()
    guest.press("Fairness and luck")
    expect(guest(".verdict")).to_have_attribute("data-verdict", "fair")


def test_a_host_who_leaves_a_private_table_can_pass_the_seat_on(new_screen, server):
    game = server.api.create([ADA, {}, {}])
    game.join(1)
    host = new_screen(address(server, game, 0))
    host.press("Leave the table")
    host.press("Leave the table")
    link = host.page.get_by_label("Invitation to seat 1").input_value()
    expect(host(".notice")).to_have_count(0)
    successor = new_screen(link, settings=named("Di"))
    successor.press("Take the seat")
    expect(successor.button("Leave the table")).to_be_visible()
    expect(successor.button("Abort the game")).to_have_count(0)
    expect(host(".seats li").first).to_contain_text("Di")


def test_a_reload_during_a_public_join_recovers_the_seat(new_screen, server):
    game = server.api.create([ADA, {}], public=True)
    guest = new_screen(server.url, settings=named("Ben"))
    answered = lose_the_answer(guest, "**/join")
    guest.press(guest(f'[data-game="{game.id}"] button'))
    answered()
    guest.page.reload()
    expect(guest(".tribe.seat-1 .tag")).to_have_text("you")


def test_neither_a_refused_name_nor_a_reload_leaves_a_table_without_its_host(new_screen, server):
    host = new_screen(server.url, settings=named("\u3164"))
    answered = lose_the_answer(host, "**/v1/games")
    host.press("Play with a friend")
    expect(host(".problem")).to_contain_text("must be visible")
    host.page.get_by_label("Your name").fill("Ada")
    host.press("Play with a friend")
    created = answered()
    host.page.reload()
    expect(host(".seats .tag")).to_have_text("you")
    assert host.game_id == created["id"]


def test_links_survive_mail_and_chat_programs(new_screen, server):
    game = server.api.create([ADA, {}])
    table, token = f"{server.url}/games/{game.id}", game.tokens[1]
    escaped, swallowed = token.replace("_", "\\_"), token.replace("_", "")
    screen = new_screen("about:blank")
    for link, kept in (
        (f"{table}#invite={token}).", token),
        (f"{table}%23invite%3D{token}%3E", token),
        (f"{table}/?utm_source=mail%2523invite%253D{token}", token),
        (f"{table}?fbclid=x#invite={token}?utm_source=chat&x=1", token),
        (f"{table}#invite={escaped}", token),
        (f"{table}#invite={swallowed}", swallowed),
    ):
        screen.visit("about:blank").visit(link)
        expect(screen.button("Take the seat")).to_be_visible()
        assert screen.page.url.partition("#")[2] == f"invite={kept}"
        assert screen.page.url.count("invite=") == 1
    screen.press("Take the seat")
    expect(screen(".tribe.seat-1 .tag")).to_have_text("you")
    screen.visit(f"{table}).")
    expect(screen(".tribe.seat-1 .tag")).to_have_text("you")


def test_a_link_that_gives_no_seat_says_why(new_screen, server):
    game = server.api.create([ADA, {}, {}])
    used, unused = invitation(server, game, 1), invitation(server, game, 2)
    game.join(1)
    screen = new_screen("about:blank")
    for link, said in (
        (address(server, game), "This table is private."),
        (used, "This invitation has been used."),
        (unused[:-5], "This invitation is incomplete"),
    ):
        expect(screen.visit(link)("sa-waiting-room .warning")).to_contain_text(said)
        expect(screen.button("Take the seat")).to_have_count(0)
    game.post("/abort", 0)
    expect(screen.visit(unused)(".no-seat")).to_contain_text("This table was called off.")
    screen.visit(address(server, game, 0))
    expect(screen(".tribe.seat-0 .tag")).to_have_text("you")
    expect(screen.button("Rematch")).to_have_count(0)


def test_a_host_keeps_the_invitation_for_the_friend_also_on_another_device(new_screen, server):
    host = new_screen(server.url)
    host.press("Play with a friend")
    link = host.page.get_by_label("Invitation to seat 2").input_value()
    expect(host.visit(link)("sa-waiting-room .warning")).to_contain_text("for your friend")
    expect(host.button("Take the seat")).to_have_count(0)
    host.press("Menu")
    seat_link = host.page.get_by_label("Whoever has this link").input_value()
    phone = new_screen(seat_link, device=PHONE)
    expect(phone.page.get_by_label("Invitation to seat 2")).to_have_value(link)
    assert "#" not in phone.page.url


def test_namesakes_are_told_apart_and_a_rematch_is_seen_on_every_device(new_screen, server):
    game = server.api.create([{"name": "Wanderer"}, {"name": "wanderer\u200b"}])
    game.play(stop=lambda view: view["round"] == 2)
    first, second = (new_screen(address(server, game, seat)) for seat in (0, 1))
    second.press("Menu")
    second.press("Resign")
    expect(second("dialog p")).to_have_text("The game ends at once, and Wanderer (Sun tribe) wins.")
    second.press("Resign")
    expect(second("dialog h2")).to_have_text("Wanderer (Sun tribe) wins!")
    expect(second(".final thead th").last).to_contain_text("(Moon tribe)you")
    expect(second("dialog")).to_contain_text("(Moon tribe) forfeits by resigning.")

    first(".final").wait_for()
    first.press("Rematch")
    first("sa-waiting-room").wait_for()
    offer = "Wanderer (Sun tribe) asks for a rematch."
    expect(second(".rematch-offer")).to_have_text(offer)
    expect(second.visit(server.url)(f'[data-game="{game.id}"]')).to_contain_text(offer)
    phone = new_screen(address(server, game, 0), device=PHONE)
    phone(".final").wait_for()
    phone.press("Rematch")
    expect(phone("sa-waiting-room")).to_contain_text("You took your seat on another device.")
    assert phone.game_id == first.game_id != game.id


def test_every_ended_game_can_be_reached_and_results_come_first(new_screen, server):
    games = [server.api.create() for _ in range(7)]
    for game, ending in zip(games, ["/resign"] * 4 + ["/abort"] * 3, strict=True):
        game.settled()
        game.post(ending, 1).raise_for_status()
        game.ended()
    # As release 0.1.0 stored them, with no date.
    stored = {f"game:{game.id}": {"tokens": {0: game.tokens[0]}, "over": True} for game in games}
    stored["games"] = [game.id for game in reversed(games)]
    script = "".join(
        f"localStorage['stoneage:/:{key}'] ??= {json.dumps(json.dumps(value))};"
        for key, value in stored.items()
    )
    screen = new_screen(server.url, script=f"try {{ {script} }} catch {{}}")
    rows = screen(".own-games li")
    expect(rows).to_contain_text(["Ada wins!"] * 4 + ["Game aborted"])
    screen.press("Show earlier games")
    expect(rows.locator("time")).to_have_count(7)
    assert rows.first.get_attribute("data-game") == games[3].id


def test_the_lobby_turns_its_pages(new_screen, platform, host):
    oldest, *_ = [platform.create([ADA, {}], public=True) for _ in range(51)]
    screen = new_screen(host.url)
    screen.press("Show more games")
    expect(screen(f'[data-game="{oldest.id}"]')).to_be_visible()


def test_extra_time_is_labelled(new_screen, server):
    game = server.api.create(clock={"seconds": 1, "bank_seconds": 600})
    screen = new_screen(address(server, game, game.settled()["decision"]["seat"]), device=PHONE)
    expect(screen(".tribe .countdown").get_by_text("extra time")).to_be_visible()
    expect(screen(".dock .countdown").get_by_text("extra time")).to_be_visible()


def test_a_game_that_waits_for_everyone_says_so_and_so_does_the_lobby(new_screen, server):
    game = server.api.create([ADA, {"bot": "greedy"}], clock={"seconds": 1})
    screen = new_screen(address(server, game, 0))
    expect(screen(".all-away")).to_contain_text("the game waits")
    row = screen(f'[data-game="{game.id}"]')
    screen.visit(server.url)
    expect(row).to_contain_text("The game waits for you to return")
    screen.press(row.get_by_role("link"))
    for missed in (1, 2):
        game.view_when(lambda view, n=missed: view["players"][0]["bot_moves"] == n)
        expect(screen("main")).to_have_attribute(
            "data-seq", str(game.view_when(lambda view: view["all_away"])["seq"])
        )
        screen.press("I am back")
    expect(screen(".away")).to_contain_text("Bots have made 3 of your moves.")
    screen.visit(server.url)
    expect(row).to_contain_text("A bot holds your seat")


def test_whoever_goes_to_the_lobby_before_a_join_is_answered_stays_there(new_screen, server):
    game = server.api.create([ADA, {}])
    guest = new_screen(invitation(server, game, 1))
    arrived, release = guest.hold_answers("**/join")
    guest.press("Take the seat")
    arrived()
    guest.press(guest.page.get_by_role("link", name="Stone Age"))
    # The lobby asks again for any join that has had no answer.
    arrived(2)
    release()
    expect(guest(f'[data-game="{game.id}"]').get_by_role("link", name="Open")).to_be_visible()
    expect(guest.page).to_have_url(f"{server.url}/")


def test_a_late_answer_does_not_take_a_reader_from_the_rules(new_screen, server):
    game = server.api.create([ADA, {}], public=True)
    seats = "Object.values(localStorage).filter(text => text.includes('\"seat')).length"
    for button in ("form [type=submit]", f'[data-game="{game.id}"] button'):
        screen = new_screen(server.url, settings=named("Ben"))
        arrived, release = screen.hold_answers("**/join")
        screen.press(screen(button))
        arrived()
        screen.press(screen("a.learn"))
        release()
        until(lambda screen=screen: screen.page.evaluate(seats), "the seat")
        expect(screen(".rules")).to_be_visible()
        assert screen.page.url == f"{server.url}/rules"
