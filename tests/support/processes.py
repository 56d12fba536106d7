"""Real `stoneage` processes.

They are forked from a warm interpreter. With `program=COLD` they start as a user's do.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import redis

from stoneage.embedded.launcher import EmbeddedRedis
from tests.support.api import Api
from tests.support.forking import Forked
from tests.support.waiting import PATIENCE_SECONDS, until

STONEAGE = str(Path(sys.executable).with_name("stoneage"))
COLD = ("env", STONEAGE)
COMMAND_SECONDS = 240


def environment(**settings):
    """This process's environment with no settings but the ones given, by their lower-case names."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("STONEAGE_")}
    named = {
        f"STONEAGE_{name.upper().removeprefix('STONEAGE_')}": v for name, v in settings.items()
    }
    return clean | {name: str(value) for name, value in named.items()}


def _python_of(program):
    """The interpreter to fork from, or None if the program is not a bare `stoneage`."""
    bare = len(program) == 1 and Path(program[0]).name == "stoneage"
    if not bare:
        return None
    return sys.executable if program[0] == STONEAGE else Path(program[0]).with_name("python")


def stoneage(*words, env=None, program=(STONEAGE,), **options):
    """Runs one command to its end. With options, which are `subprocess.run`'s, it starts cold."""
    command, env = [*program, *map(str, words)], environment(**env or {})
    if options or not (python := _python_of(program)):
        return subprocess.run(
            command, env=env, capture_output=True, text=True, timeout=COMMAND_SECONDS, **options
        )
    with tempfile.NamedTemporaryFile("r") as out, tempfile.NamedTemporaryFile("r") as err:
        process = Forked(python, ["stoneage", *words], env, out.name, err.name)
        try:
            status = process.wait(COMMAND_SECONDS)
        finally:
            process.kill()
        return subprocess.CompletedProcess(command, status, out.read(), err.read())


class Process:
    """A command that runs until it is stopped. All that it prints goes to `log`."""

    def __init__(self, words, log: Path, env=None, program=(STONEAGE,)):
        self.words, self.log, self.env = [str(word) for word in words], log, dict(env or {})
        self.program, self.process = program, None
        self._since = 0

    def launch(self):
        env = environment(**self.env)
        with self.log.open("ab") as log:
            self._since = self.log.stat().st_size
            if python := _python_of(self.program):
                self.process = Forked(python, ["stoneage", *self.words], env, self.log, self.log)
            else:
                self.process = subprocess.Popen(
                    [*self.program, *self.words],
                    env=env,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
        return self

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def wait_for_line(self, pattern):
        def printed():
            found = re.search(
                pattern, self.log.read_bytes()[self._since :].decode(errors="replace")
            )
            assert found or self.process.poll() is None, f"{self.words} ended:\n{self.output}"
            return found

        return until(printed, f"{self.words} to print {pattern}")

    def stop(self, how=signal.SIGTERM):
        """Gives the exit status."""
        if self.process.poll() is None:
            self.process.send_signal(how)
            self.process.send_signal(signal.SIGCONT)
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()


class Server(Process):
    """`stoneage up` with a data folder of its own."""

    def __init__(self, folder: Path, flags=(), env=None, program=(STONEAGE,)):
        self.data, self.port, self._flags = folder / "data", 0, flags
        super().__init__([], folder / "server.log", env, program)

    def start(self):
        self.words = ["up", "--port", str(self.port), "--data", str(self.data), *self._flags]
        found = self.launch().wait_for_line(r"ready at http://\S+:(\d+)(\S*)\n")
        self.port = int(found[1])
        self.url = f"http://127.0.0.1:{self.port}{found[2]}"
        self.api = Api(self.url)
        return self

    @property
    def redis_url(self):
        return self.env.get("redis_url") or EmbeddedRedis(self.data).url

    def redis(self):
        """Gives text. What is not UTF-8, such as a packed commit, can be written back as it is."""
        return redis.Redis.from_url(
            self.redis_url, protocol=2, decode_responses=True, encoding_errors="surrogateescape"
        )

    def command(self, *words):
        """Runs an operator's command against this server's data."""
        return stoneage(*words, "--data", self.data, env=self.env, program=self.program)


class Fleet:
    """Each service in a process of its own, on the given Redis."""

    def __init__(self, folder: Path, redis_url, env=None, program=(STONEAGE,)):
        self.folder, self.redis_url, self.program = folder, redis_url, program
        self.env = {"redis_url": redis_url, "data": folder / "data", **(env or {})}
        self.services = {}

    def start(self, *names):
        """A name may carry a suffix, as `gateway.2`, for one more copy."""
        for name in names:
            words = ["run", name.partition(".")[0], "--port", "0"]
            log = self.folder / f"{name}.log"
            self.services[name] = Process(words, log, self.env, self.program).launch()
        for name in names:
            service = self.services[name]
            service.port = int(service.wait_for_line(r'"port":(\d+).*"started"')[1])
            service.url = f"http://127.0.0.1:{service.port}"
        if "gateway" in names:
            self.url = self.services["gateway"].url
            self.api = Api(self.url)
        return self

    def stop(self):
        for service in self.services.values():
            if service.process.poll() is None:
                service.process.terminate()
        for service in self.services.values():
            service.stop()
