"""A real server under measurement: every process of it, Redis included."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from stoneage.store.keys import keys_of
from tests.support.processes import Server
from tests.support.waiting import until

# All load comes from one address. Nothing else differs from the defaults.
ONE_ADDRESS = {
    "games_per_minute": 100_000,
    "games_per_day": 100_000,
    "sockets_per_address": 100_000,
}


class Host:
    def __init__(self, folder: Path, server: Any) -> None:
        self.folder = folder
        self.server = server
        self.redis = server.redis()

    def processes(self) -> list[psutil.Process]:
        parent = psutil.Process(self.server.process.pid)
        return [parent, *parent.children(recursive=True)]

    def cpu_seconds(self) -> float:
        """With children that have ended, such as Redis's rewrites of its append-only file."""
        return sum(sum(process.cpu_times()[:4]) for process in self.processes())

    def memory_mb(self) -> dict[str, float]:
        python = [each for each in self.processes() if each.name() not in ("sh", "redis-server")]
        return {
            "redis_mb": self.redis.info("memory")["used_memory"] / 1e6,
            "python_mb": sum(process.memory_info().rss for process in python) / 1e6,
        }

    def await_archive(self, running: int = 0) -> None:
        until(lambda: self.redis.zcard(keys_of(0).due) <= running, "the archive", seconds=600)


@contextmanager
def host(*flags: str, **settings: object) -> Iterator[Host]:
    with tempfile.TemporaryDirectory(prefix="stoneage-bench-") as folder:
        server = Server(Path(folder), flags, {**ONE_ADDRESS, **settings})
        try:
            yield Host(Path(folder), server.start())
        finally:
            server.stop()
