"""Worker processes of low priority, so that a bot's thinking never delays a person's move."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from stoneage.bots.workers import serve_parent

T = TypeVar("T")

TIMEOUT_SECONDS = 20.0
NICENESS = 10


class WorkerPool:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._free = asyncio.Semaphore(workers)
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[[], T]) -> T:
        async with self._free:
            # Started on first use: many servers never see a strong bot.
            pool = self._pool = self._pool or ProcessPoolExecutor(
                self._workers, multiprocessing.get_context("spawn"), _become_worker
            )
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    return await asyncio.wrap_future(pool.submit(work))
            except (BrokenProcessPool, TimeoutError):
                if pool is self._pool:
                    self.close()
                raise

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            # The executor has no public way to end a busy worker before Python 3.14.
            for worker in list(pool._processes.values()):
                worker.kill()
            pool.shutdown(wait=True, cancel_futures=True)


def _become_worker() -> None:
    os.nice(NICENESS)
    serve_parent()
