"""One person's Firefox or WebKit, and what they do with it."""

import io

import pytest
from PIL import Image, ImageGrab
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.screen import ASKED, OVER
from tests.support.waiting import PATIENCE_SECONDS

# The page redraws at any time, and for a moment it lets no click reach a new control.
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
# Goes in front of the page's first script, as WebKit's driver neither reports a page's errors nor
# runs a script before the page's own.
RECORD_ERRORS = """{
  const record = (text) => {
    sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), text]);
  };
  sessionStorage.errors ??= "[]";
  addEventListener("error", (e) => record(e.message ?? `not loaded: ${e.target.outerHTML}`), true);
  addEventListener("unhandledrejection", (e) => record(`${e.reason} ${e.reason?.stack}`));
  addEventListener("securitypolicyviolation", (e) => record(`refused: ${e.violatedDirective}`));
}
"""


class Window:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, NOT_YET)
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            pytest.fail(f"gave up waiting for {what}; script errors: {self.script_errors()}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def click(self, selector, then):
        """Clicks until something matches `then`, since the page ignores a click that is early."""
        self._click_until(By.CSS_SELECTOR, selector, then)

    def press(self, name, then):
        """The same for a button, by its name. It is in the open dialog, if there is one."""
        within = "(//dialog | //body[not(.//dialog)])"
        named = f'{within}//button[normalize-space()="{name}" or @aria-label="{name}"]'
        self._click_until(By.XPATH, named, then)

    def _click_until(self, by, target, then):
        def clicked():
            if not self.all(then):
                self.driver.find_element(by, target).click()
            return self.all(then)

        self.until(clicked, f"a click on {target} to bring {then}")

    def choose(self, label, value):
        Select(self.find(f'select[aria-label="{label}"]')).select_by_value(value)

    def take_turn(self):
        """Answers the next decision and gives its kind, or None once the game is over."""
        kind, seq, spot = self.until(
            lambda: self.driver.execute_script(_NEXT_DECISION, ASKED, OVER), "a decision"
        )
        if kind is None:
            return None
        # Each selector holds for this decision only, so no click can answer the next one.
        table, moved_on = f'main[data-seq="{seq}"]', f'main:not([data-seq="{seq}"])'
        if kind == "place":
            self.click(f'{table} .spot[data-spot="{spot}"]', then='.dock [type="submit"]')
            if len(self.all(".dock .chip")) > 1:
                most = ".dock .chip:last-child input"
                self.click(most, then=f"{most}:checked")
        self.click(f"{table} .dock .first-focus", then=f"{moved_on}, .dock .danger")
        self.click(f"{table} .dock .danger", then=moved_on)
        return kind

    def picture_of(self, element):
        """WebKit's driver sometimes never answers a request for one, so its display is read."""
        display = self.driver.service.env.get("DISPLAY")
        if display is None:
            return Image.open(io.BytesIO(element.screenshot_as_png)).convert("RGB")
        box = self.driver.execute_script(_BOX_ON_DISPLAY, element)
        return ImageGrab.grab(tuple(box), xdisplay=display)

    def sideways_scroll(self):
        return self.driver.execute_script(
            "const page = document.documentElement; return page.scrollWidth - page.clientWidth"
        )

    def script_errors(self):
        return self.driver.execute_script("return JSON.parse(sessionStorage.errors)")


_NEXT_DECISION = """
  const [asked, over] = arguments;
  const dock = document.querySelector(`${asked}, ${over} .dock`);
  const open = [...document.querySelectorAll('.spot[data-state="open"]')].map(s => s.dataset.spot);
  const spot = ['card_1', 'toolmaker', 'forest', 'hunt', ...open].find(s => open.includes(s));
  return dock && [dock.dataset.kind ?? null, dock.closest('main').dataset.seq, spot ?? null];
"""

# With no window manager, the window is at the display's corner, and only its toolbar is above.
_BOX_ON_DISPLAY = """
  const {left, top, right, bottom} = arguments[0].getBoundingClientRect();
  const toolbar = outerHeight - innerHeight;
  return [left, top + toolbar, right, bottom + toolbar].map(Math.round);
"""
