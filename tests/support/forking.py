"""Starting a `stoneage` command in milliseconds, as a fork of a process that has imported it."""

import atexit
import json
import os
import signal
import subprocess
import threading
import time
from functools import cache
from pathlib import Path

from stoneage.catalog import SERVICES
from tests.support.paths import ROOT

SCRIPT = Path(__file__).with_name("fork_server.py")
# A process reads these only as it starts, so each set of their values gets a server of its own.
READ_AT_START = ("PYTHON", "LD_", "DYLD_", "LANG", "LC_", "TZ", "TMPDIR")

_lock = threading.Lock()


@cache
def _fork_server(python, read_at_start):
    others = {name: text for name, text in os.environ.items() if not name.startswith(READ_AT_START)}
    server = subprocess.Popen(
        [python, "-P", SCRIPT, *SERVICES],
        env=others | dict(read_at_start),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=ROOT,
        start_new_session=True,
    )
    atexit.register(server.communicate)
    return server


class Forked:
    """A process in a session of its own, with the methods of a `Popen`. It ends with the tests.

    If the command's first word is `stoneage`, it is the version that is installed for `python`.
    Its output is appended to the files `out` and `err`.
    """

    def __init__(self, python, command, env, out, err):
        self.args, self.returncode = [str(word) for word in command], None
        read_at_start = frozenset(item for item in env.items() if item[0].startswith(READ_AT_START))
        with _lock:
            self._server = _fork_server(str(python), read_at_start)
            self.pid = self._ask(
                command=self.args, env=env, cwd=str(Path.cwd()), out=str(out), err=str(err)
            )

    def poll(self):
        with _lock:
            if self.returncode is None:
                self.returncode = self._ask(status_of=self.pid)
        return self.returncode

    def wait(self, timeout=None):
        began = time.monotonic()
        while self.poll() is None:
            if timeout is not None and time.monotonic() - began > timeout:
                raise subprocess.TimeoutExpired(self.args, timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _ask(self, **request):
        print(json.dumps(request), file=self._server.stdin, flush=True)
        answer = self._server.stdout.readline()
        assert answer, "the fork server has ended; its traceback is on standard error"
        return json.loads(answer)
