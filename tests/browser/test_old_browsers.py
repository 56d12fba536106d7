"""A browser that is too old is told so, even if it cannot run the client at all."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.paths import ROOT

NOTICE = "#old-browser"


def without_css(feature):
    return f"""const supports = CSS.supports;
        CSS.supports = (...words) => !words.join().includes('{feature}') && supports(...words)"""


@pytest.mark.parametrize(
    "script",
    [
        "delete Array.prototype.toSorted",
        "delete HTMLElement.prototype.inert",
        "delete AbortSignal.timeout",
        *(pytest.param(without_css(name), id=name) for name in (":has(", "cqw", "color-mix(")),
    ],
)
def test_a_browser_that_lacks_a_feature_is_told_in_both_languages(new_screen, server, script):
    screen = new_screen(server.url, script=script)
    expect(screen(f"{NOTICE} [lang=en]")).to_contain_text("too old")
    expect(screen(f"{NOTICE} [lang=de]")).to_contain_text("zu alt")
    expect(screen(NOTICE)).to_be_in_viewport(ratio=1)
    # The client still tries to run behind the notice, and may trip over what is missing.
    screen.page.close()
    screen.faults.clear()


def test_the_notice_needs_none_of_the_modules(new_screen, server):
    screen = new_screen("about:blank", script="delete Array.prototype.toSorted")
    screen.page.route("**/main.js", lambda route: route.abort())
    screen.visit(f"{server.url}/games/any")
    expect(screen(NOTICE)).to_be_in_viewport(ratio=1)
    expect(screen("sa-app")).to_have_count(0)


def test_a_current_browser_sees_no_notice(new_screen, server):
    screen = new_screen(server.url)
    expect(screen.button("Play against bots")).to_be_visible()
    expect(screen(NOTICE)).to_be_hidden()


def test_the_notice_names_the_versions_that_the_manual_names(new_screen, server):
    manual = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    oldest = re.findall(r"^\| (?:Chrome|Firefox|Safari)[^|]*\| ([\d.]+) \|", manual, re.MULTILINE)
    english, german = new_screen(server.url)(f"{NOTICE} p").all_text_contents()
    assert len(oldest) == 3
    for text in (english, german):
        assert re.findall(r"\d+(?:\.\d+)?", text) == oldest
