"""What a game weighs, what an idle server costs, and how soon a server is ready."""

import time
from collections.abc import Iterator
from statistics import mean, median

from bench.host import Host, host
from bench.load import Figures, drive
from bench.versus import GAMES, OURS
from stoneage.store.keys import keys_of

IDLE_SECONDS = 20


def footprint(runs: int) -> Iterator[tuple[str, Figures]]:
    yield "size", _sizes(signed=False)
    yield "size, signed", _sizes(signed=True)
    for name, flags in OURS.items():
        starts = []
        for run in range(runs):
            began = time.perf_counter()
            with host(*flags) as server:
                starts.append(time.perf_counter() - began)
                if run == 0:
                    time.sleep(2)
                    before = server.cpu_seconds()
                    time.sleep(IDLE_SECONDS)
                    idle = {
                        "idle_cpu_percent": (server.cpu_seconds() - before) * 100 / IDLE_SECONDS
                    }
                    idle |= server.memory_mb()
        yield name, {"ready_seconds": median(starts), **idle}


def _sizes(*, signed: bool) -> Figures:
    with host() as server:
        for _ in drive(server, GAMES, [{"leave": 2, "moves": 1}], signed=signed):
            running = [
                _freed_by_deleting(server, game)
                for game in server.redis.zrange(keys_of(0).due, 0, -1)
                if server.redis.hget(keys_of(0).game(game), "holder")
            ]
    with host() as server:
        list(drive(server, GAMES, [{"archived": True}], signed=signed))
        archived = [file.stat().st_size for file in server.folder.rglob("*.jsonl.gz")]
    return {
        "running_kb": mean(running) / 1000,
        "running_most_kb": max(running) / 1000,
        "archived_kb": mean(archived) / 1000,
        "archived_most_kb": max(archived) / 1000,
    }


def _freed_by_deleting(server: Host, game: str) -> int:
    """MEMORY USAGE would leave out what the allocator rounds up, which is some percent."""
    keys = keys_of(0)
    steps = server.redis.pipeline().info("memory")
    steps.delete(keys.log(game), keys.game(game), keys.view(game)).info("memory")
    before, _, after = steps.execute()
    return int(before["used_memory"] - after["used_memory"])
