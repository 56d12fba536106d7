"""What a game weighs, what an idle server costs, and how soon a server is ready."""

import time
from collections.abc import Iterator
from statistics import mean, median

from bench.host import host
from bench.load import Figures, drive
from stoneage.store.keys import keys_of

IDLE_SECONDS = 20


def footprint(runs: int) -> Iterator[tuple[str, Figures]]:
    yield "size", _sizes()
    for name, flags in (("up", ()), ("up --split", ("--split",))):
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


def _sizes() -> Figures:
    keys = keys_of(0)
    with host() as server:
        stages = [{"leave": 2, "moves": 1}, {"archived": True}]
        for number, _ in enumerate(drive(server, 50, stages)):
            if number == 0:
                running = [
                    sum(
                        server.redis.memory_usage(key(game), samples=0) or 0
                        for key in (keys.log, keys.game, keys.view)
                    )
                    for game in server.redis.zrange(keys.due, 0, -1)
                ]
        archived = [file.stat().st_size for file in server.folder.rglob("*.jsonl.gz")]
    return {
        "running_kb": mean(running) / 1000,
        "running_most_kb": max(running) / 1000,
        "archived_kb": mean(archived) / 1000,
        "archived_most_kb": max(archived) / 1000,
    }
