"""Running Redis in a data folder: never twice, and never for longer than its parent."""

import fcntl
import hashlib
import os
import re
import socket
import stat
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Self
from urllib.parse import quote

from stoneage.embedded.binary import engine_at, find_redis
from stoneage.embedded.engine import Engine
from stoneage.embedded.errors import EmbeddedError
from stoneage.embedded.folder import WAY_OUT, RedisFolder

# Loading a large append-only file takes a while.
START_SECONDS = 300
STOP_SECONDS = 10
MAX_SOCKET_PATH_BYTES = 100

# A shell starts Redis and waits on a pipe from this process. However this process ends, the pipe
# closes and the shell stops Redis.
# Redis inherits the folder's lock, so the lock lasts exactly as long as it does.
_SUPERVISOR = """exec 9<&0
"$@" 9<&- </dev/null &
redis=$!
(read -r _ <&9; kill "$redis") 2>/dev/null &
watcher=$!
wait "$redis"
kill "$watcher" 2>/dev/null"""


class EmbeddedRedis:
    def __init__(self, data: Path) -> None:
        self.data = data.expanduser().resolve()
        self.folder = self.data / "redis"
        self._files = RedisFolder(self.folder)
        # What to note in the folder once the Redis that is being started has loaded it.
        self._engine: Engine | None = None
        self._shortened = False
        self._loaded = False
        self._supervisor: subprocess.Popen[bytes] | None = None
        try:
            self.data.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.folder.mkdir(exist_ok=True, mode=0o700)
            (self.folder / "lock").touch()
            self.socket = _socket_path(self.folder)
        except OSError as error:
            raise EmbeddedError(f"cannot write to the folder {data}: {error.strerror}") from error

    @property
    def url(self) -> str:
        return f"unix://{quote(str(self.socket))}"

    @property
    def ours_and_running(self) -> bool:
        return self._supervisor is not None and self._supervisor.poll() is None

    def __enter__(self) -> Self:
        self.ensure_running()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def ensure_running(self) -> None:
        """Starts Redis, or finds that it runs already, and waits until it answers."""
        if self.ours_and_running:
            return
        self.stop()
        deadline = time.monotonic() + START_SECONDS
        try:
            while not self.answers():
                if self._supervisor is None:
                    self._start_if_free()
                elif self._supervisor.poll() is not None:
                    raise EmbeddedError(self._why_it_ended())
                if time.monotonic() > deadline:
                    raise EmbeddedError(f"the Redis in {self.data} does not answer")
                time.sleep(0.01)
            if self.ours_and_running:
                self._note_start()
        except OSError as error:
            self.stop()
            raise EmbeddedError(f"cannot start Redis in {self.folder}: {error}") from error
        except BaseException:
            self.stop()
            raise

    def answers(self) -> bool:
        try:
            with socket.socket(socket.AF_UNIX) as client:
                client.settimeout(2)
                client.connect(str(self.socket))
                client.sendall(b"PING\r\n")
                return client.recv(64).startswith(b"+PONG")
        except OSError:
            return False

    def stop(self) -> None:
        """Stops Redis if this object started it."""
        supervisor, self._supervisor = self._supervisor, None
        if supervisor is not None and supervisor.stdin is not None:
            supervisor.stdin.close()
            try:
                supervisor.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                os.killpg(supervisor.pid, 9)  # Every accepted write is on disk already.
        if self._loaded:
            self._loaded = False
            self._files.note_lengths()

    def _note_start(self) -> None:
        if self._shortened or "loaded anyway" in self._log():
            self._files.note_loss()
        if self._engine is not None:
            self._files.note_engine(self._engine)
        self._files.note_lengths()
        self._loaded = True

    def _start_if_free(self) -> None:
        with (self.folder / "lock").open() as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return
            self._files.require_whole()
            program = find_redis(self._files.writers())
            self._engine, self._shortened = engine_at(program), self._files.shortened()
            options = {
                "port": "0",
                "unixsocket": str(self.socket),
                "unixsocketperm": "600",
                "appendonly": "yes",
                "appendfsync": "always",
                "save": "",
                # With a limit, the gateway refuses new games before the machine runs out.
                "maxmemory": str(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 2),
                "maxmemory-policy": "noeviction",
                # Game logs take most of the memory, and larger stream nodes waste less of it.
                "stream-node-max-bytes": "16384",
                # A rewrite takes a core for seconds. With the default and 3,000 games, Redis
                # starts two a minute.
                "auto-aof-rewrite-percentage": "400",
                "loglevel": "warning",
            }
            flags = [word for name, value in options.items() for word in (f"--{name}", value)]
            with (self.folder / "redis.log").open("w") as log:
                self._supervisor = subprocess.Popen(
                    ["/bin/sh", "-c", _SUPERVISOR, "stoneage-redis", program, *flags],
                    cwd=self.folder,
                    stdin=subprocess.PIPE,
                    stdout=log,
                    stderr=subprocess.STDOUT,
                    pass_fds=[lock.fileno()],
                    # Ctrl-C must not reach Redis before the services have drained.
                    start_new_session=True,
                )

    def _log(self) -> str:
        return (self.folder / "redis.log").read_text(errors="replace").strip()

    def _why_it_ended(self) -> str:
        log = self._log()
        # Each line of the log starts with a process id and a time.
        last = log.splitlines()[-1].split(" # ", 1)[-1] if log else "it said nothing"
        if self._shortened or re.search(
            r"(?i)short read|bad file format|unexpected eof|corrupt|invalid aof manifest", log
        ):
            return f"the files in {self.folder} are cut short or damaged ({last}): {WAY_OUT}"
        return f"Redis did not start: {last}"


def _socket_path(folder: Path) -> Path:
    beside = folder / "redis.sock"
    if len(os.fsencode(beside)) <= MAX_SOCKET_PATH_BYTES:
        return beside
    # The path must be short, and the same for every process whatever its TMPDIR.
    root = Path("/tmp") if os.access("/tmp", os.W_OK) else Path(tempfile.gettempdir())
    private = root / f"stoneage-{os.getuid()}"
    private.mkdir(exist_ok=True, mode=0o700)
    found = private.lstat()
    if found.st_uid != os.getuid() or not stat.S_ISDIR(found.st_mode) or found.st_mode & 0o077:
        raise EmbeddedError(f"{private} must be a folder that only you can open")
    return private / f"{hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]}.sock"
