"""Signing up, in and out, and the account's page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import DESKTOP, LAN_HOST, PHONE
from tests.support.oidc import server_with_provider
from tests.support.people import PASSWORD, sign_up, unique_name

NEW_PASSWORD = "ochre handprints in a cave"
NARROW = {**PHONE, "viewport": {"width": 360, "height": 740}}


def fill(within, **fields):
    """Ends with Enter in the last field."""
    for name, value in fields.items():
        field = within.locator(f'[name="{name}"]')
        field.fill(value)
    # With no other key in between, the page takes a quick second Enter for a slip.
    field.press("End")
    field.press("Enter")


def follow(screen, name):
    screen.press(screen.page.get_by_role("link", name=name, exact=True))


def test_a_guests_page_asks_nothing_about_an_account(new_screen, server):
    screen, asked = new_screen("about:blank"), []
    screen.page.on("request", lambda request: asked.append(request.url))
    expect(screen.visit(server.url)(".account-button")).to_have_text("Sign in")
    assert [url for url in asked if "/v1/me" in url] == []


def test_signing_up_out_and_back_in_with_the_recovery_code(new_screen, server):
    screen, name = new_screen(f"{server.url}/rules"), unique_name()
    follow(screen, "Sign in")
    follow(screen, "Create an account")
    expect(screen("h1")).to_have_text("Create an account")
    fill(screen("form"), name=name, password="password1")
    expect(screen(".problem")).to_contain_text("too easy to guess")
    fill(screen("form"), password=PASSWORD)
    code = screen(".recovery-code input").input_value()
    screen.press("Continue")
    screen.page.wait_for_url("**/rules")
    assert screen.page.evaluate("document.cookie") == ""
    assert "session_" not in screen.page.evaluate("JSON.stringify(localStorage)")

    screen.page.reload()
    screen.press(name)
    expect(screen("dialog a")).to_have_text(
        ["My games", "My profile", "Tournaments", "Leaderboard", "Account"]
    )
    screen.press("Sign out")
    follow(screen, "Sign in")
    assert screen.context.cookies() == []
    fill(screen("form"), name=name, password="wrong")
    expect(screen(".problem")).to_have_text("The name or the password is wrong.")
    follow(screen, "Forgot your password?")
    expect(screen("h1")).to_have_text("Recover your account")
    fill(screen("form"), name=name, recovery_code=code, password=NEW_PASSWORD)
    expect(screen(".recovery-code input")).not_to_have_value(code)
    expect(screen(".account-button")).to_have_text(name)


def test_the_accounts_page_changes_the_password_downloads_and_erases(new_screen, server):
    ada = sign_up(server)
    screen = new_screen(f"{server.url}/sign-in?next=account")
    fill(screen("form"), **ada.credentials)
    expect(screen("sa-sessions li")).to_have_count(2)
    screen.press(screen("sa-sessions li button"))
    expect(screen("sa-sessions li")).to_have_text([re.compile("This device")])
    assert ada.get("/v1/me").status_code == 401

    fill(screen('[aria-label="Password"]'), password=PASSWORD, new_password=NEW_PASSWORD)
    expect(screen('[aria-label="Password"] [role="status"]')).to_contain_text("is changed")
    fill(screen('[aria-label="Recovery code"]'), password=NEW_PASSWORD)
    expect(screen("dialog input")).to_have_value(re.compile(r"(\w{4}-){5}\w{4}"))
    screen.press("Close")
    with screen.page.expect_download() as download:
        screen.press("Download my data")
    assert json.loads(download.value.path().read_text())["account"]["id"] == ada.id

    screen.press("Erase account")
    fill(screen("dialog"), password=PASSWORD)
    expect(screen("dialog .problem")).to_have_text("That is not your password.")
    fill(screen("dialog"), password=NEW_PASSWORD)
    expect(screen("h1")).to_have_text("Account erased")
    expect(screen(".account-button")).to_have_text("Sign in")


def test_signing_in_leads_to_no_other_site_and_a_session_that_ended_shows(new_screen, server):
    ada = sign_up(server)
    screen = new_screen(f"{server.url}/sign-in?next=//elsewhere.example")
    fill(screen("form"), **ada.credentials)
    screen.page.wait_for_url(f"{server.url}/")
    ada.delete("/v1/sessions").raise_for_status()
    screen.page.reload()
    expect(screen(".account-button")).to_have_text("Sign in")


def test_signing_in_with_the_provider_under_a_path_prefix(new_screen, tmp_path):
    # The provider is another site, so the way back from it carries no SameSite=Strict cookie.
    with server_with_provider(tmp_path, LAN_HOST, path_prefix="/play") as server:
        screen = new_screen(f"{server.url}/sign-in?next=account".replace("127.0.0.1", LAN_HOST))
        screen.press("Continue with School")
        screen.press("Deny")
        expect(screen(".problem")).to_have_text("The provider did not sign you in.")
        server.wait_for_line("access_denied")
        screen.press("Continue with School")
        fill(screen("form"), user="ada.l")
        expect(screen('[name="name"]')).to_have_value("ada.l")
        fill(screen("form"), name="Ada")
        expect(screen("main.account h1")).to_have_text("Ada")
        expect(screen("sa-sessions li")).to_have_count(1)
        expect(screen('[type="password"]')).to_have_count(0)
        ours = [each for each in screen.context.cookies() if "stoneage" in each["name"]]
        assert [(each["path"], each["httpOnly"]) for each in ours] == [("/play/", True)]


@pytest.mark.parametrize(("device", "locale"), [(DESKTOP, "en-GB"), (NARROW, "de-DE")])
def test_no_page_has_a_serious_finding_or_scrolls_sideways(new_screen, server, axe, device, locale):
    screen = new_screen("about:blank", device=device, locale=locale, script=axe)

    def check(name, shown):
        screen(shown).first.wait_for()
        assert screen.serious_findings() == [], name
        width = screen.page.evaluate("document.documentElement.scrollWidth")
        assert width == device["viewport"]["width"], name

    for page in ("recover", "sign-in", "sign-up"):
        screen.visit(f"{server.url}/{page}")
        check(page, "form")
    fill(screen("form"), name=unique_name("W" * 32), password=PASSWORD)
    check("code", ".recovery-code")
    screen.visit(f"{server.url}/account")
    screen(".notice-settings input").first.wait_for()
    check("account", "sa-sessions li")
    screen.press(screen(".account-button"))
    check("menu", "dialog")
