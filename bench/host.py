"""A real server under measurement: every process of it, Redis included."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psutil

from stoneage.store.keys import keys_of
from tests.support.processes import COLD, Fleet, Server
from tests.support.waiting import until

# All load comes from one address. Nothing else differs from the defaults.
ONE_ADDRESS = {
    "games_per_minute": 100_000,
    "games_per_day": 100_000,
    "sockets_per_address": 100_000,
}


class Host:
    def __init__(self, folder: Path, server: Any, beside: Fleet, partitions: int) -> None:
        self.folder = folder
        self.partitions = partitions
        self.server = server
        self.redis = server.redis()
        gateways = [each for name, each in beside.services.items() if name.startswith("gateway")]
        self.urls = [each.url for each in (server, *gateways)]
        self._pids = [each.process.pid for each in (server, *beside.services.values())]

    def processes(self) -> list[psutil.Process]:
        parents = map(psutil.Process, self._pids)
        return [each for parent in parents for each in (parent, *parent.children(recursive=True))]

    def cpu_seconds(self) -> float:
        """With children that have ended, such as Redis's rewrites of its append-only file."""
        return sum(sum(process.cpu_times()[:4]) for process in self.processes())

    def commits(self) -> int:
        feeds = [keys_of(partition).feed for partition in range(self.partitions)]
        return sum(self.redis.xinfo_stream(feed)["entries-added"] for feed in feeds)

    def memory_mb(self) -> dict[str, float]:
        return {
            "redis_mb": self.redis.info("memory")["used_memory"] / 1e6,
            "python_mb": sum(self.python_mb().values()),
        }

    def python_mb(self) -> dict[str, float]:
        """Resident memory, by the service that a process runs."""
        sizes: Counter[str] = Counter()
        for process in self.processes():
            if process.name() not in ("sh", "redis-server", "valkey-server"):
                words = process.cmdline()
                name = words[words.index("run") + 1] if "run" in words else "up"
                sizes[f"{name}_mb"] += process.memory_info().rss
        return {name: size / 1e6 for name, size in sizes.items()}

    def await_archive(self) -> None:
        schedules = [keys_of(partition).due for partition in range(self.partitions)]
        until(lambda: not self.redis.exists(*schedules), "the archive", seconds=600)


@contextmanager
def host(
    *flags: str,
    gateways: int = 1,
    partitions: int = 1,
    beside: Sequence[str] = (),
    **settings: object,
) -> Iterator[Host]:
    """`stoneage up`, with any more gateways, and the copies named in `beside`, as processes."""
    with tempfile.TemporaryDirectory(prefix="stoneage-bench-") as name, ExitStack() as stack:
        folder, settings = Path(name), {**ONE_ADDRESS, **settings}
        # A forked process would have other memory than a user's.
        server = Server(folder, flags, settings, COLD)
        if partitions > 1:
            server.command("partitions", partitions).check_returncode()
        stack.callback(server.stop)
        server.start()
        more = Fleet(folder, server.redis_url, {**settings, "log_moves": False}, COLD)
        stack.callback(more.stop)
        more.start(*beside, *[f"gateway.{number}" for number in range(1, gateways)])
        yield Host(folder, server, more, partitions)
