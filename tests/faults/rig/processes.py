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

PRELUDE = Path(__file__).with_name("prelude.py")


class Spawner:
    """Kills what it has started when it is left."""

    def __init__(self, folder: Path):
        self.folder = folder
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill_all()

    def kill_all(self):
        for process in reversed(self._started):
            process.kill()

    def within(self, name):
        """One with a folder of its own, whose processes end with this one's."""
        inner = Spawner(self.folder / name)
        inner.folder.mkdir()
        inner._started = self._started
        return inner

    def spawn(self, command, log, env, python):
        """A `stoneage` command runs the version that is installed for `python`."""
        self._started.append(psutil.Process(Forked(python, command, env, log, log).pid))
        return self._started[-1]


class Child:
    """A process that can be launched again after it has ended. All its output goes to `log`."""

    def __init__(
        self, spawner, name, command, settings=None, python=sys.executable, env=None, logs=None
    ):
        self.name, self.command, self.python = name, command, python
        self.log = (logs or spawner.folder) / f"{name}.log"
        self.log.touch()
        self._spawner, self._env = spawner, environment(**settings or {})
        if env:
            self._env |= {**env, "RUN_FIRST": str(PRELUDE)}
        self._process, self._since = None, 0
        self.stopped_on_purpose = False

    def launch(self):
        self._since, self.stopped_on_purpose = self.log.stat().st_size, False
        self._process = self._spawner.spawn(self.command, self.log, self._env, self.python)
        return self

    @property
    def alive(self):
        # The first thread shows as a zombie while the others still hold the files and the port.
        return self._process.status() != psutil.STATUS_ZOMBIE or self._process.num_threads() > 1

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def output_since(self, size):
        with self.log.open("rb") as log:
            log.seek(size)
            return log.read().decode(errors="replace")

    def search_log(self, pattern):
        """Searches what it has printed since it was last launched."""
        return re.search(pattern, self.output_since(self._since))

    def wait_until(self, condition):
        def met():
            alive, result = self.alive, condition()
            assert result or alive, f"{self.name} ended:\n{self.output[-2000:]}"
            return result

        return until(met, self.name)

    def send(self, number):
        self._process.send_signal(number)

    def signal_to_end(self, how):
        self.stopped_on_purpose = True
        self.send(how)

    def stop(self, how=signal.SIGKILL):
        self.signal_to_end(how)
        until(lambda: not self.alive, f"{self.name} to end")


class Copy(Child):
    """One copy of one service. Without a `gateway_port`, a gateway gets a new one at each launch.

    `env` has the variables of a `Clock` or a `Machine`, and `logs` is the folder for its log.
    """

    def __init__(self, spawner, service, number, settings, python, gateway_port=0, **options):
        command = ["stoneage", "run", service, "--wait"]
        command += ["--port", gateway_port] if service == "gateway" else []
        super().__init__(spawner, f"{service}.{number}", command, settings, python, **options)
        self.service, self.port, self.id = service, None, None
        self.stopped_on_purpose = True

    def launch(self):
        self.id = None
        return super().launch()

    def has_started(self):
        if started := self.search_log(r'"copy":"([^"]+)","port":(\w+).*"started"'):
            self.id, self.port = started[1], json.loads(started[2])
        return bool(started)

    def ready(self):
        self.wait_until(self.has_started)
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

    def add(self, services=SERVICES, python=sys.executable, **options):
        """One more copy of each, in the version that is installed for `python`."""
        new = [self._copy(each, python, **options) for each in services]
        for copy in new:
            copy.launch()
        for copy in new:
            copy.ready()
        self.copies += new
        return new

    def prepare(self, service, **options):
        """One more copy, which is not launched yet."""
        self.copies.append(self._copy(service, sys.executable, **options))
        return self.copies[-1]

    def _copy(self, service, python, gateway_port=0, env=None, logs=None, **settings):
        number, settings = len(self.of(service)) + 1, self.settings | settings
        return Copy(
            self._spawner, service, number, settings, python, gateway_port, env=env, logs=logs
        )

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
