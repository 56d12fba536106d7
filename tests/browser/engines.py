"""Starts Firefox and WebKit for Selenium, since Playwright drives only its own builds of them."""

import os
import shutil
import socket
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.support.prerequisites import missing
from tests.support.processes import Process
from tests.support.tools import tool

# These add to geckodriver's own preferences, which turn off updates and telemetry.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,  # No DNS over HTTPS.
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "intl.accept_languages": "en-GB",
    "layout.frame_rate": 20,  # Each frame is painted in software, and nobody watches.
}


def program(*names, package):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        missing(f"{names[0]} was not found: install Debian's {package}")
    return path


@contextmanager
def refusing_proxy():
    """A proxy whose port is reserved but never listens, so a browser reaches 127.0.0.1 alone."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


@contextmanager
def virtual_display(folder):
    words = ["-displayfd", 1, "-screen", 0, "1400x1100x24", "-nolisten", "tcp"]
    xvfb = Process(words, folder / "xvfb.log", program=[program("Xvfb", package="xvfb")]).launch()
    try:
        yield ":" + xvfb.wait_for_line(r"(?m)^(\d+)\n")[1]
    finally:
        xvfb.stop()


def driver_settings(folder, **variables):
    """A bare environment keeps the browser away from the user's settings, caches and desktop."""
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **variables}
    return {"env": env, "log_output": str(folder / "driver.log")}


@contextmanager
def firefox(folder, preferences=None):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox", package="firefox-esr")
    options.add_argument("-headless")
    for name, value in (FIREFOX_PREFERENCES | (preferences or {})).items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(tool("geckodriver"), **driver_settings(folder))
    with refusing_proxy() as options.proxy, webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(folder):
    """WebKitGTK's own small browser, which has no updates and no telemetry."""
    path = program("WebKitWebDriver", package="webkit2gtk-driver")
    with virtual_display(folder) as display:
        # Compositing would need OpenGL, which a virtual display can only emulate.
        settings = driver_settings(folder, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1")
        with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(path, **settings)) as driver:
            yield driver
