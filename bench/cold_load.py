"""How long a slow phone takes to show the table, from a seat's link and an empty cache.

The figures of the link and the CPU are those of Lighthouse's "slow 4G" phone. Chromium applies
them to each request and not to each packet: an answer starts no sooner than one round trip after
its request, and all transfers share the bandwidth. Opening a connection costs nothing.
"""

import os
import shutil
from collections.abc import Iterator
from statistics import median
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from bench.host import host
from tests.support.api import SEED

SLOW_4G = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
CPU_SLOWDOWN = 4
PHONE: dict[str, Any] = {
    "viewport": {"width": 412, "height": 823},
    "device_scale_factor": 1.75,
    "is_mobile": True,
    "has_touch": True,
}
ROUND = 8
PATIENCE_MS = 120_000

# Notes when the open decision and the log are first painted. A timer that is set in an animation
# frame runs after that frame's paint.
WATCH = """
const painted = selector => new Promise(resolve => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector(selector)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true });
});
window.painted = Promise.all([painted(".dock[data-kind]"), painted(".log li")]);
"""
ARTWORK_MS = """async () => {
  await Promise.all([...document.images].map(image => image.decode()));
  const art = performance.getEntriesByType("resource").filter(({ name }) => name.includes("/art/"));
  return Math.max(...art.map(({ responseEnd }) => responseEnd));
}"""


def cold_load(runs: int) -> Iterator[tuple[str, dict[str, float]]]:
    """Straight against `stoneage up`, over HTTP/1.1, at a table of four in the middle of a game."""
    names = [os.environ.get("STONEAGE_CHROMIUM", ""), "chromium", "chromium-browser"]
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        raise SystemExit("cold_load needs chromium on PATH, or its path in STONEAGE_CHROMIUM")
    with host() as running, sync_playwright() as playwright:
        seats = [{"name": name} for name in ("Ada", "Ben", "Cy", "Dee")]
        game = running.server.api.create(seats, seed=SEED)
        view = game.play(lambda _, moves: moves[0], stop=lambda view: view["round"] == ROUND)
        link = f"{running.server.url}/games/{game.id}#token={game.tokens[view['decision']['seat']]}"
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        loads = [_load(browser, link) for _ in range(runs)]
    figures = {name: median(load[name] for load in loads) for name in loads[0]}
    yield "cold load", {"commits": view["seq"], **figures}


def _load(browser: Browser, link: str) -> dict[str, float]:
    """A new context has a cache and a storage of its own."""
    with browser.new_context(locale="en-GB", **PHONE) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        answers: list[int] = []
        frames: list[int] = []
        devtools = context.new_cdp_session(page)
        devtools.on(
            "Network.loadingFinished", lambda event: answers.append(event["encodedDataLength"])
        )
        devtools.on(
            "Network.webSocketFrameReceived",
            lambda event: frames.append(len(event["response"]["payloadData"].encode())),
        )
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_4G)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.goto(link, wait_until="commit", timeout=PATIENCE_MS)
        painted = page.wait_for_function("window.painted", timeout=PATIENCE_MS)
        table_ms, log_ms = painted.json_value()
        return {
            "table_ms": table_ms,
            "with_artwork_ms": max(table_ms, page.evaluate(ARTWORK_MS)),
            "with_log_ms": log_ms,
            "requests": len(answers),
            "http_kb": sum(answers) / 1000,
            "socket_kb": sum(frames) / 1000,
        }
