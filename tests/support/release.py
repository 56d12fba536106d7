"""The last release, taken from git history and installed with its own locked dependencies.

It gets a virtual environment of its own, so none of this checkout's code can reach it.
"""

import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

from tests.support.paths import ROOT
from tests.support.processes import stoneage

SERVICES = (
    *("table", "placement", "resolution", "feeding", "scoring"),
    *("bots", "audit", "webhooks", "projection", "gateway"),
)
VERSION = "0.1.0"
COMMIT = "9bdc5e6a8f87aac82d4834f086d369875bb3ef8a"


def in_history():
    """False in a shallow clone, and in a copy of the source without git."""
    try:
        found = subprocess.run(["git", "cat-file", "-e", COMMIT], cwd=ROOT, capture_output=True)
    except FileNotFoundError:
        return False
    return found.returncode == 0


class Release:
    """Installs it into an empty folder."""

    def __init__(self, folder: Path):
        self.source, self.python = folder / "source", folder / "venv/bin/python"
        self.program = [str(self.python.with_name("stoneage"))]
        self.source.mkdir()
        _run("git", "archive", "--output", folder / "source.tar", COMMIT)
        _run("tar", "-xf", folder / "source.tar", "-C", self.source)
        _run(find_uv_bin(), "venv", "--python", sys.executable, folder / "venv")
        install = [find_uv_bin(), "pip", "install", "--python", self.python]
        # The release's example of a portal needs standardwebhooks.
        lock = self.source / "requirements-dev.lock"
        _run(*install, "--constraint", lock, self.source, "standardwebhooks")

    def stoneage(self, *words, **options):
        """Runs one of its commands to the end."""
        return stoneage(*words, program=self.program, **options)


def _run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} failed:\n{done.stderr}"


# The fields of a view that the release does not write.
ADDED_TO_THE_VIEW = {
    "all_away",
    "at_limit",
    "bot_moves",
    "house_rules",
    "may_starve",
    "projected_shortfall",
    "rules",
}


def as_released(view):
    """What the release and this version must agree on in a view."""
    # While a tribe eats, the release's `shortfall` counts the food that it has given up twice.
    left_out = ADDED_TO_THE_VIEW | ({"shortfall"} if view["phase"] == "feeding" else set())

    def common(value):
        # From Python 3.12 on, the release rounds some expected yields to another tenth.
        if isinstance(value, float) and sys.version_info >= (3, 12):
            return None
        if isinstance(value, dict):
            return {key: common(inner) for key, inner in value.items() if key not in left_out}
        return [*map(common, value)] if isinstance(value, list | tuple) else value

    return common(view)
