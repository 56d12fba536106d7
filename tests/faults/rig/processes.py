"""Real processes that start fast, can be killed, paused and restarted, and never outlive a run."""

import json
import re
import signal
import sys
from pathlib import Path

import psutil

from stoneage.catalog import SERVICES
from tests.support.forking import Forked
from tests.support.processes import environment
from tests.support.waiting import until


class Spawner:
    """Kills what it has started when it is left."""

    def __init__(self, folder: Path):
        self.folder = folder
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self._started):
            process.kill()

    def spawn(self, command, log, env, python):
        """A `stoneage` command runs the version that is installed for `python`."""
        self._started.append(psutil.Process(Forked(python, command, env, log, log).pid))
        return self._started[-1]


class Child:
    """A process that can be launched again after it has ended. All its output goes to `log`."""

    def __init__(self, spawner, name, command, settings=None, python=sys.executable):
        self.name, self.command, self.python = name, command, python
        self.log = spawner.folder / f"{name}.log"
        self.log.touch()
        self._spawner, self._env = spawner, environment(**settings or {})
        self._process, self._since = None, 0
        self.stopped_on_purpose = False

    def launch(self):
        self._since, self.stopped_on_purpose = self.log.stat().st_size, False
        self._process = self._spawner.spawn(self.command, self.log, self._env, self.python)
        return self

    @property
    def alive(self):
        return self._process.status() != psutil.STATUS_ZOMBIE

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def search_log(self, pattern):
        """Searches what it has printed since it was last launched."""
        return re.search(pattern, self.log.read_bytes()[self._since :].decode(errors="replace"))

    def wait_until(self, condition):
        def met():
            alive, result = self.alive, condition()
            assert result or alive, f"{self.name} ended:\n{self.output[-2000:]}"
            return result

        return until(met, self.name)

    def send(self, number):
        self._process.send_signal(number)

    def stop(self, how=signal.SIGKILL):
        self.stopped_on_purpose = True
        self.send(how)
        until(lambda: not self.alive, f"{self.name} to end")


class Copy(Child):
    """One copy of one service. A gateway gets a new port each time it is launched."""

    def __init__(self, spawner, service, number, settings, python):
        command = ["stoneage", "run", service, "--wait"]
        command += ["--port", 0] if service == "gateway" else []
        super().__init__(spawner, f"{service}.{number}", command, settings, python)
        self.service, self.port = service, None

    def ready(self):
        started = self.wait_until(lambda: self.search_log(r'"port":(\w+).*"started"'))
        self.port = json.loads(started[1])
        return self


class Services:
    """Copies of every service, each in its own process."""

    def __init__(self, spawner, redis_url, **settings):
        self._spawner = spawner
        self.copies = []
        self.settings = {
            "redis_url": redis_url,
            "data": spawner.folder / "data",
            "secret": "a secret for the tests of faults",
            "archive_after_seconds": 1,
            "log_moves": False,
            # Every player comes from one address.
            "games_per_minute": 100_000,
            "requests_per_minute": 1_000_000,
            "sockets_per_address": 100_000,
            **settings,
        }

    def add(self, services=SERVICES, python=sys.executable, **settings):
        """One more copy of each, in the version that is installed for `python`."""
        settings = self.settings | settings
        new = [
            Copy(self._spawner, each, len(self.of(each)) + 1, settings, python) for each in services
        ]
        for copy in new:
            copy.launch()
        for copy in new:
            copy.ready()
        self.copies += new
        return new

    def of(self, service):
        return [copy for copy in self.copies if copy.service == service]

    def gateways(self):
        return [copy.port for copy in self.of("gateway") if not copy.stopped_on_purpose]

    def warnings(self):
        lines = [line for copy in self.copies for line in copy.output.splitlines()]
        return [json.loads(line)["event"] for line in lines if '"level":"warning"' in line]

    def command(self, *words, python=sys.executable):
        """Runs an operator's command to its end, and gives what it printed."""
        child = Child(self._spawner, words[0], ["stoneage", *words], self.settings, python).launch()
        until(lambda: not child.alive, f"stoneage {words[0]}")
        return child.search_log(r"(?s).*")[0]
