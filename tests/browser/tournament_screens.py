"""What an organiser and the players do on a tournament's pages."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.support.people import sign_up

SMALL_PHONE = {**PHONE, "viewport": {"width": 375, "height": 667}}


def signed_in(new_screen, server, person=None, page="", **options):
    screen = new_screen(f"{server.url}/{page}", **options)
    (person or sign_up(server)).sign_in_on(screen.page)
    return screen


def created(organiser, players, **settings):
    """Through the API. Gives the page's address, and each player's link."""
    body = {"name": "Club night", "players": players, **settings}
    answer = organiser.post("/v1/tournaments", json=body).raise_for_status().json()
    page = f"tournaments/{answer['id']}"
    start = organiser.base_url.join(page)
    return page, {each["name"]: f"{start}#invite={each['token']}" for each in answer["players"]}


def follow(screen, name):
    within = screen("dialog, body:not(:has(dialog))")
    screen.press(within.get_by_role("link", name=name, exact=True).first)


def download(screen, control, folder):
    with screen.page.expect_download() as started:
        screen.press(control)
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def enter(screen):
    screen.press(screen(".entry [type=submit]"))
    expect(screen(".entry .idle")).to_be_visible()
    return screen


def confirm(screen, reason=None):
    """Agrees to what the open dialog asks."""
    if reason:
        screen("dialog [name=reason]").fill(reason)
    question = screen("dialog form").element_handle()
    screen.press(screen("dialog [type=submit]"))
    question.wait_for_element_state("hidden")


def act(organiser, name, reason=None):
    organiser.press(name)
    confirm(organiser, reason)


def rule(organiser, table, decision):
    """Opens the dialog about a table of the round that is shown."""
    organiser.press(organiser(".tables > li").nth(table - 1).get_by_text("Make a ruling"))
    organiser.press(organiser.page.get_by_role("radio", name=decision))


def seating(screen):
    """The names at each table of the round that is shown."""
    return [table.locator("ol bdi").all_inner_texts() for table in screen(".tables > li").all()]


def resign(screen):
    screen('main[data-status="playing"]').wait_for()
    for button in ("Menu", "Resign", "Resign"):
        screen.press(button)


def faults_of(screen):
    """Needs axe on the page."""
    found = screen.serious_findings()
    found += ["scrolls sideways"] * (screen.sideways_scroll() > 0)
    return found + re.findall(r"undefined|null|NaN|\[object", screen("body").inner_text())
