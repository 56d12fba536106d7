"""Links, rosters, slow games, a crowd, and the organiser's dialogs."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from stoneage.tournaments.refusals import Refusal
from tests.browser.screen import DESKTOP
from tests.browser.tournament_screens import (
    SMALL_PHONE,
    act,
    confirm,
    created,
    download,
    enter,
    faults_of,
    follow,
    rule,
    seating,
    signed_in,
)
from tests.support.people import sign_up

FOUR = ["Ada", "Ben", "Cy", "Wolfeschlegelsteinhausenbergerdorff-Sr.W"]
SPREADSHEET = "Winterpokal;;\r\n;;\r\nNr.;Name;Verein\r\n1;Jörg;A\r\n2;Zoë;B\r\n3;JÖRG;C\r\n"
REFUSALS = """async () => {
  const { tournamentRefusalsEn } = await import("/static/i18n/en/tournament-refusals.js");
  const { tournamentRefusalsDe } = await import("/static/i18n/de/tournament-refusals.js");
  return [tournamentRefusalsEn, tournamentRefusalsDe].map((each) => Object.keys(each.refusals));
}"""


@pytest.fixture(scope="module")
def organiser(server):
    return sign_up(server)


def state(organiser, page):
    return organiser.get(f"/v1/{page}").json()


def test_the_form_reads_a_spreadsheet_and_keeps_every_choice(new_screen, server, axe):
    person = sign_up(server)
    options = {"device": SMALL_PHONE, "locale": "de-DE", "timezone_id": "Asia/Tokyo", "script": axe}
    screen = signed_in(new_screen, server, person, "tournaments/new", **options)
    field = screen.page.get_by_label
    field("Name des Turniers").fill("Winterpokal")
    field("Namensliste").fill("Ada,Berlin\nBen,Bonn")
    expect(screen(".roster-preview .problem")).to_contain_text("in mehreren Spalten")
    roster = {
        "name": "liste.csv",
        "mimeType": "text/csv",
        "buffer": SPREADSHEET.encode("utf-8-sig"),
    }
    field("CSV- oder Textdatei").set_input_files(roster)
    expect(screen(".roster-preview li")).to_have_text(["Jörg", "Zoë"])
    expect(screen(".roster-preview .warning")).to_contain_text("aufgenommen: Jörg.")
    choices = {"Größe des Tisches": "3", "Paarung": "swiss", "Nach den Runden": "2", "Tempo": "2"}
    for label, value in choices.items():
        field(label, exact=True).select_option(value)
    for summary in screen("form summary").all():
        summary.press("Space")
    field("Alle dürfen zuschauen").uncheck()
    field("Runde 2").fill("2099-01-02T09:30")
    field("Danach", exact=True).select_option("start_without")
    screen('[data-rule="must_feed"] input').check()
    expect(screen('[data-rule="first_player"]')).to_have_count(0)
    best = screen(".awards input").first
    best.fill("0")
    best.press("Enter")
    expect(screen("form [role=alert]")).to_contain_text("nicht mehr Punkte")
    assert faults_of(screen) == []
    best.fill("9")
    screen.press("Turnier anlegen")

    expect(screen(".field-of bdi")).to_have_text(["Jörg", "Zoë"])
    settings = state(person, screen.page.url.removeprefix(f"{server.url}/"))["settings"]
    wanted = {"table_size": 3, "pairing": "swiss", "semi_final_tables": 2, "final": True}
    wanted |= {"rounds_at_once": 2, "spectators": False, "no_show": "start_without"}
    assert {name: settings[name] for name in wanted} == wanted
    assert (settings["clock"]["seconds"], settings["points"]["three"]) == (86_400, [9, 4, 1])
    assert settings["house_rules"]["must_feed"]
    first, second = settings["round_times"]
    assert (first, datetime.fromisoformat(second)) == (
        None,
        datetime(2099, 1, 2, 0, 30, tzinfo=UTC),
    )
    screen.press(person.name)
    follow(screen, "Turniere")
    expect(screen(".games li")).to_have_text([re.compile("Winterpokal.*2 Personen")])
    assert faults_of(screen) == []
    never_shown = {"not_created", "already_created"}
    for codes in screen.page.evaluate(REFUSALS):
        assert {refusal.code for refusal in Refusal} - never_shown <= set(codes)


def test_a_link_is_claimed_once_and_its_player_has_slow_games_on_two_devices(
    new_screen, server, organiser, axe
):
    page, links = created(organiser, FOUR, rounds=2, rounds_at_once=2)
    laptop = new_screen(f"{links['Ada']}).")
    expect(laptop(".entry h2")).to_have_text("Welcome, Ada")
    assert not state(organiser, page)["players"][0]["claimed"]

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    laptop.page.route("**/join", lose_the_answer, times=1)
    laptop.button("That is me: enter").press("Enter")
    expect(laptop(".entry [role=alert]")).to_be_visible()
    laptop.page.reload()
    enter(laptop).visit(links["Ben"])
    expect(laptop(".entry .warning")).to_contain_text("another player's")
    phone = new_screen(links["Ada"], device=SMALL_PHONE, script=axe)
    expect(phone(".entry .warning")).to_contain_text("This link has been used.")
    phone.visit(laptop(".entry .link-field input").input_value())
    expect(phone(".entry h2")).to_have_text("You play as Ada")
    assert "#" not in phone.page.url

    for _ in range(2):
        organiser.post(f"/v1/{page}/rounds").raise_for_status()
    for screen in (laptop, phone):
        expect(screen(".entry .games a")).to_have_count(2)
    expect(phone(".tables .who").filter(has_text="Ada")).to_have_text("Ada")
    assert faults_of(phone) == []
    follow(phone, "To your table")
    expect(phone(".seats li").filter(has_text="Ada")).to_contain_text("you")
    phone.visit(f"{server.url}/tournaments")
    follow(phone, "Club night")
    act(phone, "Withdraw")
    expect(laptop(".entry .idle")).to_contain_text("You are withdrawn")
    organiser.post(f"/v1/{page}/players/1/reissue", json={"reason": "Lost"}).raise_for_status()
    expect(phone(".entry")).to_contain_text("no longer holds your place")


def test_a_guest_is_offered_the_way_to_a_table_only_once_it_would_seat_them(new_screen, organiser):
    page, links = created(organiser, FOUR, rounds=2, rounds_at_once=2)
    guest = enter(new_screen(links["Ada"]))
    arrived, release = guest.hold_answers("**/games/*/join")
    organiser.post(f"/v1/{page}/rounds").raise_for_status()
    arrived()
    expect(guest(".entry .games li")).to_have_count(1)
    expect(guest(".tables [data-own]")).to_have_attribute("data-status", "waiting")
    ways = guest.page.get_by_role("link", name="To your table")
    expect(ways).to_have_count(0)

    release()
    expect(ways).to_have_count(2)
    reissued = organiser.post(f"/v1/{page}/players/1/reissue", json={"reason": "Lost"}).json()
    guest.visit(f"{guest.page.url}#invite={reissued['token']}")
    guest.press("That is me: enter")
    follow(guest, "To your table")
    expect(guest(".seats li").filter(has_text="Ada")).to_contain_text("you")


@pytest.mark.long
def test_people_sign_up_and_are_led_to_the_table_that_starts_without_a_no_show(
    new_screen, server, organiser, tmp_path
):
    page, _ = created(organiser, ["Ada", "Ben"], sign_up=True, spectators=False)
    desk = signed_in(new_screen, server, organiser, page)
    desk.press("Players and links")
    link = desk.page.get_by_label("Sign-up link").input_value()
    desk.press("Close")
    guest, member = new_screen(link), signed_in(new_screen, server)
    guest.page.get_by_label("Your name").fill("ada")
    guest.press("Sign up")
    expect(guest(".entry [role=alert]")).to_contain_text("has that name already")
    guest.page.get_by_label("Your name").fill("Cy")
    enter(guest)
    enter(member.visit(link))
    act(desk, "Start: Round 1")
    first = guest.game_id
    expect(desk(".held-up p").first).to_have_text(re.compile("Missing: (Ada and Ben|Ben and Ada)"))
    rule(desk, 1, "Start without them")
    confirm(desk)
    for screen in (guest, member):
        expect(screen('main[data-status="playing"] .tribe')).to_have_count(2)
    assert guest.game_id == member.game_id != first
    asked = guest if seating(desk)[0][0] == "Cy" else member
    asked.take_turn()
    assert all("signature" in body for _, body in asked.sent)
    assert asked.sent

    rule(desk, 1, "Void the result")
    confirm(desk, "Wrong table")
    act(desk, "Cancel the tournament", "The hall is closed")
    follow(guest, "Back to the tournament")
    expect(guest(".rulings li p")).to_have_text(["The hall is closed", "Wrong table"])
    expect(guest(".tournament-audit .button")).to_have_text(["Standings as CSV"])
    assert b"The hall is closed" in download(desk, "Export", tmp_path).read_bytes()


@pytest.mark.parametrize(
    ("players", "device"), [(40, SMALL_PHONE), pytest.param(512, DESKTOP, marks=pytest.mark.long)]
)
def test_news_keeps_the_focus_and_the_place_in_a_crowd(
    new_screen, server, organiser, axe, players, device
):
    names = [*(f"Player {number}" for number in range(1, players)), "Zoë"]
    page, _ = created(organiser, names, grace_seconds=None)
    organiser.post(f"/v1/{page}/rounds").raise_for_status()
    screen = signed_in(new_screen, server, organiser, page, device=device, script=axe)
    screen(".ranking .more").press("Enter")
    rows = screen(".ranking tbody tr")
    expect(rows).to_have_count(players)
    rows.nth(30).scroll_into_view_if_needed()
    place = rows.nth(30).bounding_box()["y"]
    ruling = {"places": [4, 3, 2, 1], "reason": "Played on a real board"}
    organiser.post(f"/v1/{page}/rounds/1/tables/2/correct", json=ruling).raise_for_status()
    expect(rows.first.locator("bdi")).to_have_text(seating(screen)[1][3])
    expect(screen(".ranking .more")).to_be_focused()
    assert rows.nth(30).bounding_box()["y"] == pytest.approx(place, abs=12)

    screen.page.get_by_label("Find a player").fill("zoe")
    expect(rows.locator("bdi")).to_have_text(["Zoë"])
    assert ["Zoë" in table for table in seating(screen)] == [True]
    assert faults_of(screen) == []


def test_the_organisers_dialogs_by_keyboard_on_a_phone(new_screen, server, organiser, axe):
    def opened(name):
        # A key in between tells the page that the second Enter is meant.
        screen.page.keyboard.press("Shift")
        screen.button(name).press("Enter")
        screen("dialog :is(form, .people)").wait_for()
        assert faults_of(screen) == []
        return screen("dialog").get_by_label

    page, _ = created(organiser, FOUR)
    options = {"device": SMALL_PHONE, "script": axe, "timezone_id": "UTC"}
    screen = signed_in(new_screen, server, organiser, page, **options)
    opened("Set a start time")("Round 1").last.fill("2099-03-04T19:00")
    confirm(screen)
    expect(screen(".stand")).to_have_text(re.compile(r"Round 1: set for Mar 4, 7:00\sPM UTC"))
    opened("Settings")("Rounds", exact=True).fill("5")
    confirm(screen)
    expect(screen(".summary")).to_contain_text("5 rounds")
    opened("Change the points")("Points for a bye").fill("3")
    confirm(screen, "As announced")
    assert state(organiser, page)["settings"]["points"]["bye"] == 3
    opened("Add players")("Roster").fill("Eli")
    confirm(screen)
    old = screen.page.get_by_label("Link for Eli").input_value()
    assert faults_of(screen) == []
    opened("New link: Eli")
    confirm(screen, "Sent to the wrong person")
    expect(screen.page.get_by_label("Link for Eli")).not_to_have_value(old)
    screen.page.keyboard.press("Escape")
    expect(screen(".rulings b")).to_have_text(["Link replaced: Eli", "Points changed"])
    screen.visit(old)
    expect(screen(".entry .warning")).to_contain_text("has been replaced")
