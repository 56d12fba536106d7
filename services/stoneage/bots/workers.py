"""Running many games on several cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_QUEUED_FOR_EACH = 16


def cores() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(function: Callable[[T], R], tasks: Iterable[T], jobs: int) -> Generator[R, None, None]:
    """`map` on `jobs` processes. One job runs in this process, where a debugger can see it."""
    if jobs == 1:
        yield from map(function, tasks)
        return
    others = set(multiprocessing.active_children())
    pending: deque[Future[R]] = deque()
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), serve_parent) as pool:
        try:
            for task in tasks:
                pending.append(pool.submit(function, task))
                if len(pending) >= jobs * _QUEUED_FOR_EACH:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BaseException:
            # Leaving the pool waits for its work, and a user's bot may never return.
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def serve_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends with it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
