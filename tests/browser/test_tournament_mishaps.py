"""Play-offs, late tables, forfeits, and settings that do not go together."""

from playwright.sync_api import expect

from tests.browser.tournament_screens import (
    SMALL_PHONE,
    act,
    confirm,
    created,
    enter,
    rule,
    signed_in,
)
from tests.support.api import RemoteGame
from tests.support.people import PASSWORD, sign_up
from tests.support.remote_tournaments import RemoteTournament
from tests.support.waiting import until

FIVE = ["Ada", "Ben", "Cy", "Dee", "Eli"]


def test_settings_that_are_refused_say_why_and_a_pace_brings_its_times(new_screen, server):
    def refused(why):
        screen.press("Speichern")
        expect(screen("dialog [role=alert]")).to_contain_text(why)

    organiser = sign_up(server)
    page, links = created(organiser, FIVE, rounds_at_once=2)
    screen = signed_in(new_screen, server, organiser, page, locale="de-DE")
    screen.press("Einstellungen")
    field = screen("dialog").get_by_label
    clock = screen("dialog select:has([value='15'])").filter(has_text="Sekunden")
    expect(clock).to_have_value("86400")
    field("Tempo").select_option("1")
    expect(clock).to_have_value("300")

    field("Gewertet").check()
    clock.select_option("0")
    refused("braucht eine Uhr")
    clock.select_option("60")
    invitation = links["Ada"].partition("#invite=")[2]
    guest = {"Authorization": f"Bearer {invitation}"}
    organiser.post(f"/v1/{page}/join", headers=guest, json={}).raise_for_status()
    refused("schon Gäste")
    screen.press(screen("dialog summary").first)
    field("Runde 1").fill("2099-01-02T09:30")
    field("Runde 2").fill("2099-01-01T09:30")
    refused("nicht vor einer früheren")


def test_late_tables_a_forfeit_and_play_offs_that_finish_early(new_screen, server):
    def decide(round_number, table, places):
        address = f"/v1/{page}/rounds/{round_number}/tables/{table}/correct"
        organiser.post(address, json={"places": places, "reason": "Played"}).raise_for_status()

    organiser = sign_up(server)
    settings = {"table_size": 2, "rounds": 1, "semi_final_tables": 2, "final": True}
    names = [*FIVE, "Fay"]
    page, links = created(organiser, names, **settings, grace_seconds=None, start_when_ready=True)
    desk = signed_in(new_screen, server, organiser, page)
    desk.press("Players and links")
    act(desk, "Withdraw: Ben")
    act(desk, "Bring back: Ben")
    desk.press("Close")
    expect(desk.button("Add players")).to_be_visible()
    act(desk, "Start: Round 1")
    expect(desk(".stand")).to_contain_text("Next, as soon as it can start: Semi-finals.")
    expect(desk.button("Set a start time")).to_be_visible()
    expect(desk.button("Add players")).to_have_count(0)

    rule(desk, 1, "Forfeit a player")
    desk.press(desk("dialog [type=submit]"))
    expect(desk("dialog select:invalid")).to_be_focused()
    desk("dialog select").select_option(index=2)
    confirm(desk)
    first = organiser.get(f"/v1/{page}").json()["rounds"][0]["tables"][0]
    game = RemoteGame(organiser, {"id": first["game"], "seats": []})
    game.view_when(lambda view: [seat["open"] for seat in view["players"]] == [True, False])

    decide(1, 1, [1, 2])
    decide(1, 2, [1, 2])
    expect(desk(".held-up li")).to_have_count(1)
    expect(desk(".held-up .tag")).to_have_count(0)
    overdue = {"round_times": [None, "2020-01-01T00:00:00Z"], "start_when_ready": False}
    organiser.put(f"/v1/{page}/settings", json=overdue).raise_for_status()
    expect(desk(".held-up .tag")).to_have_text("late")
    decide(1, 3, [1, 2])

    expect(desk(".rounds h2")).to_have_text("Semi-finals")
    last = organiser.get(f"/v1/{page}").json()["standings"][-1]["name"]
    beaten = enter(new_screen(links[last]))
    expect(beaten(".entry .idle")).to_contain_text("only the best play on")
    decide(2, 1, [1, 2])
    decide(2, 2, [1, 2])
    act(desk, "Finish early")
    expect(beaten(".stand")).to_contain_text("The tournament is over.")


def test_a_review_leads_to_the_next_round_and_a_cancellation_is_translated(new_screen, server):
    organiser = sign_up(server)
    page, links = created(organiser, FIVE[:4], table_size=2, rounds=2)
    ada = enter(new_screen(links["Ada"]))
    organiser.post(f"/v1/{page}/rounds", json={"round": 1}).raise_for_status()
    first = ada.game_id
    ada("sa-waiting-room").wait_for()
    for table in (1, 2):
        ruling = {"places": [1, 2], "reason": "Played"}
        address = f"/v1/{page}/rounds/1/tables/{table}/correct"
        organiser.post(address, json=ruling).raise_for_status()
    ada.visit(f"{server.url}/reviews/{first}")
    expect(ada.page.get_by_role("link", name="Back to the tournament")).to_be_visible()
    until(lambda: organiser.post(f"/v1/{page}/rounds", json={"round": 2}).is_success)
    assert ada.game_id != first

    organiser.request("DELETE", "/v1/me", json={"password": PASSWORD}).raise_for_status()
    german = new_screen(f"{server.url}/{page}", locale="de-DE")
    expect(german(".rulings li p").first).to_have_text(
        "Das Konto der Turnierleitung wurde gelöscht."
    )


def test_a_phone_shows_the_whole_word_for_a_forfeit_in_a_result_of_four(new_screen, server):
    cup = RemoteTournament(sign_up(server), rounds=1).claim()
    (table,) = cup.start_round()
    cup.sit_down(table)
    for player in (1, 2, 3):
        cup.order("/rounds/1/tables/1/forfeit", {"player": player}).raise_for_status()
    phone = new_screen(f"{server.url}/games/{table['game']}", device=SMALL_PHONE, locale="de-DE")
    tags = phone("dialog thead .tag")
    expect(tags).to_have_count(3)
    assert tags.evaluate_all("all => all.map(it => it.scrollWidth - it.clientWidth)") == [0] * 3
