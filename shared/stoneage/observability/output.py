"""Standard output and error that neither raise nor block, so that a log cannot stop a service.

What a full disk or a pipe that nobody reads cannot take is held, and written later.
"""

import atexit
import io
import os
import select
import stat
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any, Literal

from stoneage.observability import metrics

MAX_HELD_BYTES = 2**20
# How long a process that ends waits for a slow reader of its log.
LAST_SECONDS = 1.0


class Output(io.RawIOBase):
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._may_block = not stat.S_ISREG(os.fstat(descriptor).st_mode)
        self._held: deque[bytes] = deque()
        self._held_bytes = 0
        self._lock = threading.RLock()

    def fileno(self) -> int:
        return self._descriptor

    def isatty(self) -> bool:
        return os.isatty(self._descriptor)

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        line = bytes(data)
        with self._lock:
            if self._held_bytes + len(line) > MAX_HELD_BYTES and not self.catch_up():
                metrics.DROPPED_LOG_LINES.inc()
            else:
                self._held.append(line)
                self._held_bytes += len(line)
                self.catch_up()
        return len(line)

    def catch_up(self, seconds: float = 0) -> bool:
        """Writes what is held, waiting this long for a slow reader. Whether all is written."""
        deadline = time.monotonic() + seconds
        with self._lock, suppress(OSError):
            while self._held and self._has_room(deadline):
                line = self._held[0]
                # A pipe that has room promises only this much.
                part = line[: select.PIPE_BUF] if self._may_block else line
                written = os.write(self._descriptor, part)
                self._held_bytes -= written
                if written == len(line):
                    self._held.popleft()
                else:
                    self._held[0] = line[written:]
        return not self._held

    def _has_room(self, deadline: float) -> bool:
        if not self._may_block:
            return True
        seconds = max(0, deadline - time.monotonic())
        return bool(select.select([], [self._descriptor], [], seconds)[1])


def protect(name: Literal["stdout", "stderr"]) -> None:
    """Puts an Output under that stream, unless it has been replaced already."""
    stream = getattr(sys, name)
    if stream is not None and stream is getattr(sys, f"__{name}__"):
        raw: Any = Output(stream.fileno())
        text = io.TextIOWrapper(raw, stream.encoding, "backslashreplace", line_buffering=True)
        setattr(sys, name, text)
        atexit.register(raw.catch_up, LAST_SECONDS)


async def write_held() -> None:
    """A periodic task, so that the log resumes even if nothing new is logged."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(output := getattr(stream, "buffer", None), Output):
            output.catch_up()
