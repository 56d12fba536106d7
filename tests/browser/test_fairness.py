"""The fairness panel claims only what it has checked, and gives a command that works."""

import shlex

from playwright.sync_api import expect

from tests.browser.test_embedding import EMBED, NO_STORAGE, SEND

CLAIM = "changed no roll"


def open_panel(page):
    if not page.get_by_role("button", name="Fairness and luck").count():
        page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Fairness and luck").last.click()
    return page.locator("sa-audit")


def test_nothing_is_claimed_of_dice_that_were_not_checked(new_screen, server):
    running = server.api.create()
    page = new_screen(f"{server.url}/games/{running.id}").page
    expect(page.locator(".round")).to_have_text("Round 1")
    panel = open_panel(page)
    expect(panel.locator(".verdict")).to_have_attribute("data-verdict", "running")
    expect(panel.locator("input")).to_have_value(f"stoneage verify stoneage-{running.id}.jsonl")
    expect(panel).not_to_contain_text(CLAIM)

    waiting = server.api.create([{}, {"name": "Ben"}, {}])
    page.goto(f"{server.url}/games/{waiting.id}#invite={waiting.tokens[0]}")
    page.get_by_label("Your name").fill("Ada")
    page.locator('.join [type="submit"]').click()
    waiting.view_when(lambda view: not view["players"][0]["open"])
    expect(page.locator(".join")).to_have_count(0)
    waiting.post("/abort", 1).raise_for_status()
    expect(page.locator('main[data-status="aborted"]')).to_be_visible()
    panel = open_panel(page)
    expect(panel.locator(".verdict")).to_have_attribute("data-verdict", "unplayed")
    expect(panel).not_to_contain_text(CLAIM)


def test_an_embedded_table_joins_with_its_own_nonce_and_its_command_verifies(
    new_screen, server, stoneage, tmp_path, monkeypatch
):
    game = server.api.create([{}, {"name": "Ben"}], house_rules={"first_player": 0})
    page = new_screen(f"{server.url}/v1/server", script=NO_STORAGE, bypass_csp=True).page
    page.evaluate(EMBED, f"{server.url}/games/{game.id}?embed=1")
    page.evaluate(SEND, {"token": game.tokens[0], "name": "Ada"})
    table = page.frames[1]
    table.locator('[data-spot="hut"]').click()
    table.locator('.dock [type="submit"]').click()
    game.view_when(lambda view: "hut" in view["spots"])
    joined = page.evaluate("heard")[1]
    assert (joined["type"], joined["game"], joined["seat"]) == ("stoneage:joined", game.id, 0)
    assert game.view(joined["token"])["players"][0]["name"] == "Ada"

    game.post("/resign", 1).raise_for_status()
    expect(table.locator(".final")).to_be_visible()
    panel = open_panel(table)
    expect(panel.locator(".verdict")).to_have_attribute("data-verdict", "fair")
    expect(panel).to_contain_text(CLAIM)
    downloads = panel.locator(".dialog-actions .button")
    expect(downloads).to_have_count(2)
    for control in downloads.all():
        with page.expect_download() as download:
            control.click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    monkeypatch.chdir(tmp_path)
    ran = stoneage(*shlex.split(panel.locator("input").input_value())[1:], "--strict")
    assert (ran.status, "Ada wins" in ran.out, "1 receipt." in ran.out) == (0, True, True)
