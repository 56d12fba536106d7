"""The page at /docs. Swagger UI takes seconds to draw it, so the tests load it seldom."""

import json

from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.support.platforms import Platform
from tests.support.waiting import until


def test_on_a_phone_it_sends_the_example_request_and_explains_the_others(server, new_screen):
    docs = new_screen(f"{server.url}/docs", device=PHONE)
    create_a_game_with_an_api_key(docs, Platform.of(server))
    expect_examples_patterns_and_a_webhook_s_headers(docs)
    assert not docs.sideways_scroll()


def create_a_game_with_an_api_key(docs, platform):
    docs(".btn.authorize").click()
    key_form = docs(
        ".auth-container",
    ).filter(has_text="stoneage keys add")
    key_form.get_by_role("textbox").fill(platform.key)
    key_form.locator("[type=submit]").click()
    key_form.get_by_role("button", name="Close").click()

    route = docs("#operations-games-create_game")
    route.locator(".opblock-summary-control").click()
    route.get_by_role("button", name="Try it out").click()
    route.get_by_role("button", name="Execute").click()
    answer = route.locator(".live-responses-table .response")
    expect(answer.locator(".response-col_status")).to_have_text("201")
    created = json.loads(answer.locator(".highlight-code code").inner_text())
    assert platform.get(f"/v1/games/{created['id']}").json()["players"][0]["name"] == "Ada"
    until(lambda: created["id"] in platform.get("/v1/games").text, "the key to own the game")


def expect_examples_patterns_and_a_webhook_s_headers(docs):
    move = docs("#operations-play-move")
    move.locator(".opblock-summary-control").click()
    expect(move.locator(".parameters")).to_contain_text("pattern: ^")
    move.locator(".examples-select select").select_option("Add a tool to a roll")
    expect(move.locator(".body-param__example")).to_contain_text("use_tools")
    ended = docs(".webhooks .opblock").filter(has_text="game.ended")
    ended.locator(".opblock-summary-control").click()
    expect(ended).to_contain_text("webhook-signature")


def test_its_controls_speak_the_site_s_language_and_the_api_s_own_words_stay(server, new_screen):
    docs = new_screen(server.url)
    docs.page.get_by_label("Language").select_option("de")
    expect(docs.visit(f"{server.url}/docs")("header")).to_contain_text("nur auf Englisch")
    route = docs("#operations-server-server")
    route.locator(".opblock-summary-control").click()
    for button in ("Ausprobieren", "Senden", "Leeren", "Abbrechen"):
        route.get_by_role("button", name=button).click()
    expect(route.get_by_role("button", name="Ausprobieren")).to_be_visible()
    expect(docs(".opblock-summary").filter(has_text="Abbrechen")).to_have_count(0)
    docs.page.get_by_label("Sprache").select_option("en")
    expect(docs(".btn.authorize")).to_have_text("Authorize")


def test_only_that_page_goes_without_trusted_types(server):
    for path in ("/", "/docs", "/openapi.json", "/static/swagger/swagger-ui.css"):
        policy = server.api.get(path).raise_for_status().headers["content-security-policy"]
        assert ("require-trusted-types-for" in policy) == (path != "/docs")
        assert "unsafe" not in policy
