"""One person's browser, and what they do with it."""

import json
import re

from playwright.sync_api import expect

from tests.support.waiting import PATIENCE_SECONDS, until

LAN_HOST = "stoneage.test"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
ASKED = ".dock[data-kind]"
OVER = 'main[data-status="finished"]'

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


class Screen:
    """By default others' moves show at once, and forced moves wait for a click."""

    def __init__(self, browser, device=DESKTOP, settings=None, script="", **options):
        self.context = browser.new_context(**{"locale": "en-GB", **device, **options})
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        chosen = json.dumps({"pace": "instant", "forced": False} if settings is None else settings)
        self.context.add_init_script(
            f"try {{ localStorage['stoneage:/:settings'] ??= {json.dumps(chosen)} }} catch {{}}"
            f";{script}"
        )
        self.faults = []
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        self.context.on("console", self._note_violation)
        self.touch = device.get("has_touch", False)
        self.page = self.context.new_page()
        # Each move that the first tab has sent, with the way that it took.
        self.sent = []
        self.page.on("request", self._note_request)
        self.page.on("websocket", lambda socket: socket.on("framesent", self._note_frame))

    def _note_request(self, request):
        if request.method == "POST" and request.url.endswith("/moves"):
            self.sent.append(("http", request.post_data))

    def _note_frame(self, text):
        if "move" in json.loads(text):
            self.sent.append(("socket", text))

    def moves_sent(self):
        """How many. A move that is repeated because its answer is late counts once."""
        return len({body for _, body in self.sent})

    def _note_violation(self, message):
        if re.search("Content Security Policy|Trusted", message.text):
            self.faults.append(message.text)

    def visit(self, address):
        self.page.goto(address)
        return self

    def __call__(self, selector):
        return self.page.locator(selector)

    def until(self, condition, what="the request"):
        """For what a route or a listener notes: they run only during a call to Playwright."""
        return until(lambda: self.page.evaluate("true") and condition(), what)

    def hold_answers(self, pattern):
        """The server gets each such request. Gives a wait for them, and what lets all through."""
        held, released = [], []

        def hold(route):
            if released:
                return route.continue_()
            answer = route.fetch()
            # The release may have come while the server was answering.
            return route.fulfill(response=answer) if released else held.append((route, answer))

        self.page.route(pattern, hold)

        def arrived(count=1):
            self.until(lambda: len(held) >= count)

        def release():
            released.append(True)
            for route, answer in held:
                route.fulfill(response=answer)

        return arrived, release

    @property
    def game_id(self):
        self.page.wait_for_url("**/games/*")
        return re.search(r"/games/([\w-]+)", self.page.url)[1]

    def button(self, name):
        """In the open dialog, if there is one."""
        within = self("dialog, body:not(:has(dialog))")
        return within.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, target):
        """A button by its name, or a locator."""
        target = self.button(target) if isinstance(target, str | re.Pattern) else target
        if self.touch:
            target.tap()
        else:
            target.click()

    def spot(self, spot):
        return self(f'.spot[data-spot="{spot}"]')

    def confirm(self):
        self.answer(lambda: self.press(self('.dock [type="submit"]')))

    def answer(self, how):
        """Does what answers the open decision, and waits until the table has moved on."""
        seq = self("main").get_attribute("data-seq")
        how()
        self(f'main:not([data-seq="{seq}"])').wait_for()

    def asked(self):
        """The kind of the next decision here, or None once the game is over."""
        # A long game is shown ahead of its log, and does not move on until that has come.
        self(".log .story").wait_for(state="attached")
        return self(f"{ASKED}, {OVER} .dock").get_attribute("data-kind")

    def take_turn(self):
        """A plain way to play: take the first of a few liked spots, and accept every proposal."""
        kind = self.asked()
        if kind == "place":
            self.press(self.spot(self.page.evaluate(_LIKED_SPOT)))
            if self(".dock .chip").count() > 1:
                self.press(self(".dock .chip input").last)
        if kind is not None:
            self.answer(lambda: self._accept_proposal())
        return kind

    def _accept_proposal(self):
        self.press(self(".dock .first-focus"))
        if self(".dock .danger").count():
            self.press(self(".dock .danger"))

    def await_styles(self):
        """A page that is loaded on demand is drawn before its style sheet has come."""
        until(lambda: self.page.evaluate(_STYLED), "the style sheets")

    def serious_findings(self):
        """Needs axe on the page."""
        self.await_styles()
        return self.page.evaluate(_SERIOUS)

    def sideways_scroll(self):
        """Pixels by which the page, or a dialog on it, is wider than the screen."""
        self.await_styles()
        return self.page.evaluate(
            """width => Math.max(document.documentElement.scrollWidth - width,
                 ...[...document.querySelectorAll('.dialog-body')]
                   .map(body => body.scrollWidth - body.clientWidth))""",
            self.page.viewport_size["width"],
        )


_STYLED = "[...document.querySelectorAll('link[rel=stylesheet]')].every(link => link.sheet)"
_SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(found => ["serious", "critical"].includes(found.impact))
  .map(found => `${found.id}: ${found.nodes.map(node => node.target).join(" | ")}`)"""
_LIKED_SPOT = """() => {
  const open = [...document.querySelectorAll('.spot[data-state="open"]')].map(s => s.dataset.spot);
  const hungry = document.querySelector('.dock .warning') ? ['hunt'] : [];
  return [...hungry, 'card_1', 'toolmaker', 'forest', ...open].find(spot => open.includes(spot));
}"""
