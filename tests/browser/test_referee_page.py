"""The referee's page, opened from a file on a phone."""

from itertools import combinations

from tests.support.clubs import ClubGame, Member

FINDINGS = "async () => (await axe.run()).violations.map((each) => each.id)"


def test_a_copier_is_found_by_keyboard_in_both_languages(browser, axe, stoneage, saved, tmp_path):
    members = [Member("W" * 40), *[Member(f"Player {number}", noise=1) for number in range(9)]]
    for number, pair in enumerate([*combinations(members, 2), *[members[:2]] * 4]):
        saved(ClubGame(pair, number).resigned_after(2).export(), f"{number}.jsonl")
    out = tmp_path / "report.html"
    assert stoneage("referee", tmp_path, "--sample", 30, "--out", out).status == 0
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(out.as_uri())
        page.evaluate(axe)
        for key, title, finding in (
            ("Tab", "Referee’s report", "chooses as the bot “greedy” does"),
            ("ArrowRight", "Schiedsrichterbericht", "wie der Bot „greedy“"),
        ):
            page.keyboard.press(key)
            assert page.locator("h1:visible").all_inner_texts() == [title]
            said = page.locator("[id$=findings] li:visible", has_text=finding).inner_text()
            assert said.startswith(members[0].name)
            assert page.evaluate(FINDINGS) == []
            assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert requests == [out.as_uri()]
