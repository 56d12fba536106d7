"""A real Chromium. Without one these tests skip and say so, except in CI, where they fail."""

import os
import shutil
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.browser.screen")

from tests.browser.screen import LAN_HOST, Screen  # noqa: E402

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# The shell has the same engine, but builds no window with tabs and menus for each page.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    # A name that is not localhost is an insecure context, as a server on a home network is.
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def missing(what):
    if os.environ.get("CI") == "true":
        pytest.fail(f"the browser tests need {what}")
    pytest.skip(f"the browser tests need {what}")


# Playwright's event loop must be gone before any asyncio test of another folder runs.
@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("STONEAGE_CHROMIUM", ""), *CHROMIUMS]
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        missing("chromium on PATH, or its path in STONEAGE_CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield running
        running.close()


@pytest.fixture(scope="session")
def axe():
    if not AXE.exists():
        missing("axe-core: run `npm ci`")
    return AXE.read_text(encoding="utf-8")


@pytest.fixture
def new_screen(browser):
    """Each call is another person's browser. No page may throw, or break its security policy."""
    screens = []

    def open_screen(address, **options):
        screens.append(Screen(browser, **options))
        return screens[-1].visit(address)

    yield open_screen
    for screen in screens:
        screen.context.close()
    assert [fault for screen in screens for fault in screen.faults] == []
