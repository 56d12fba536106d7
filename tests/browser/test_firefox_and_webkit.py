"""The page in the two other browser engines. Every other test here drives Chromium."""

import pytest

from tests.browser import engines
from tests.browser.window import RECORD_ERRORS, Window
from tests.support.edited_source import edited
from tests.support.processes import STONEAGE, Server

DESKTOP = (1280, 1000)
# Firefox's window gets no narrower. The page has its phone layout below 620 pixels.
PHONE = (500, 900)
# WCAG's level AA for text.
LEAST_CONTRAST = 4.5


@pytest.fixture(scope="module")
def recording_server(tmp_path_factory):
    """Serves the real page, with a few lines in front that record its errors."""
    folder = tmp_path_factory.mktemp("server")
    source = edited(
        folder / "source",
        ("services/stoneage/web/browser-check.js", "", RECORD_ERRORS),
        # The gateway serves the client that lies beside it, so it is copied too.
        ("services/stoneage/gateway/routes/pages.py", "", ""),
    )
    server = Server(folder, program=("env", f"PYTHONPATH={source}", STONEAGE)).start()
    yield server
    server.stop()


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as running:
        yield running


@pytest.fixture
def window(driver, recording_server):
    """The lobby. No page may throw, fail to load a file, or break its security policy."""
    driver.set_window_size(*DESKTOP)
    driver.get(recording_server.url)
    window = Window(driver)
    window.find(".lobby form")
    yield window
    errors = window.script_errors()
    driver.execute_script("localStorage.clear(); sessionStorage.clear()")
    assert errors == []


@pytest.mark.timeout(600)
def test_a_whole_game_against_a_bot_and_its_fairness_check(window, recording_server):
    assert not window.find("#old-browser").is_displayed()
    window.press("Menu", then="dialog[open]")
    window.choose("Pace of others' moves", "instant")
    # Forced moves then wait for a click too.
    window.click("dialog .check input:checked", then="dialog:not(:has(.check :checked))")
    window.press("Close", then="body:not(:has(dialog))")
    window.click('[aria-label="2 players"]', then='[aria-label="2 players"]:checked')
    window.press("Play against bots", then="sa-table")

    kinds = list(iter(window.take_turn, None))
    assert {"place", "resolve"} <= set(kinds)

    game_id = window.driver.current_url.rpartition("/")[2]
    scores = recording_server.api.get(f"/v1/games/{game_id}").json()["result"]["scores"]
    totals = [str(score["total"]) for score in sorted(scores, key=lambda score: score["rank"])]
    cells = window.until(lambda: window.all('[data-category="total"] td'), "the scores")
    assert [cell.get_property("textContent") for cell in cells] == totals

    window.press("Fairness and luck", then=".verdict")
    window.until(window.find('.verdict[data-verdict="fair"]').is_displayed, "the verdict")
    own = window.find(".own-verdict")
    assert own.get_attribute("data-verdict") == "yours", own.text


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_lobby_and_the_table_fit_the_window(window, size):
    window.driver.set_window_size(*size)
    window.until(lambda: window.driver.execute_script("return innerWidth") <= size[0], "the size")
    assert window.sideways_scroll() == 0
    window.press("Play against bots", then="sa-table")
    window.find('.spot[data-state="open"]')
    assert window.sideways_scroll() == 0


def test_the_text_of_every_field_can_be_read(window):
    """Judged by pixels, since a browser may paint a field in colours other than its style's."""
    window.click("summary", then="details[open]")
    for number in window.all('input[type="number"]'):
        number.send_keys("10")
    expect_readable(window, "select, .field input")
    window.press("Menu", then="dialog[open]")
    expect_readable(window, "dialog select")


def test_the_log_underlines_what_can_be_clicked(window):
    window.press("Play against bots", then="sa-table")
    assert window.find(".story button").value_of_css_property("text-decoration-line") == "underline"


def test_errors_of_each_kind_are_recorded(window):
    # Called on the wrong object, the page's own `render` throws, and its `start` rejects.
    window.driver.execute_script(
        """const {render, start} = customElements.get('sa-app').prototype;
           setTimeout(render);
           start.call(null);
           document.body.append(Object.assign(new Image(), {src: 'static/absent.svg'}));
           document.body.setAttribute('style', 'color: red');"""
    )
    window.until(lambda: len(window.script_errors()) == 4, "four errors")
    window.driver.execute_script("sessionStorage.errors = '[]'")


def expect_readable(window, selector):
    """Waits, since the pixels lag behind the page and a dialog fades in."""

    def readable():
        found = contrasts(window, selector)
        return "Language" in found and min(found.values()) >= LEAST_CONTRAST

    window.until(readable, f"enough contrast in every {selector}")


def contrasts(window, selector):
    """For each field, the contrast between its lightest and its darkest pixel around the text."""
    found = {}
    for field in window.all(selector):
        picture = window.picture_of(field)
        # Leaves out the border, and the arrow at the right.
        text = picture.crop((6, 6, picture.width - 30, picture.height - 6))
        levels = [luminance(colour) for _, colour in text.getcolors(text.width * text.height)]
        name = field.get_attribute("aria-label") or field.find_element("xpath", "..").text
        found[name] = (max(levels) + 0.05) / (min(levels) + 0.05)
    return found


def luminance(colour):
    """Relative luminance, as WCAG defines it."""
    shares = [channel / 255 for channel in colour]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
