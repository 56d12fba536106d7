"""Running some services in this process until told to stop."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial

from stoneage.observability import output
from stoneage.observability.tasks import supervise
from stoneage.runtime.context import Context
from stoneage.runtime.garbage_collection import (
    CHECK_GROWTH_EVERY_SECONDS,
    YOUNG_EVERY_SECONDS,
    Collector,
)
from stoneage.runtime.heartbeat import HEARTBEAT_SECONDS, send_heartbeat
from stoneage.runtime.lifecycle import PeriodicTask, Runnable
from stoneage.runtime.periodic import repeat
from stoneage.store.deployment import registry
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.outage import Outage

ASK_SENTINEL_SECONDS = 1.0
WRITE_LOG_SECONDS = 1.0
TIDY_CACHE_SECONDS = 15.0
# How long a stopping process waits for Redis to take it off the list of running copies.
WITHDRAW_SECONDS = 1.0


@asynccontextmanager
async def running(context: Context, services: Sequence[Runnable]) -> AsyncIterator[None]:
    """Starts the services and the process's own periodic tasks, and stops them all at the end."""
    names = [service.name for service in services]
    for service in services:
        await service.start()
    # Others should know of this process by the time it says that it has started.
    with suppress(RedisUnavailableError):
        await send_heartbeat(context, names)
    tasks = _start_periodic_tasks(context, names)
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        with suppress(RedisUnavailableError, TimeoutError):
            async with asyncio.timeout(WITHDRAW_SECONDS):
                await registry.withdraw(context.redis, names, context.copy_id)
                await context.marks.keep()
        # The gateway stops first, so that the moves that it has taken are still answered.
        await asyncio.gather(*[each.stop() for each in services if each.name == "gateway"])
        await asyncio.gather(*[each.stop() for each in services if each.name != "gateway"])
        await context.listeners.close()
        await context.close()


def _start_periodic_tasks(context: Context, services: Sequence[str]) -> list[asyncio.Task[None]]:
    def every(seconds: float, name: str, task: PeriodicTask) -> asyncio.Task[None]:
        return supervise(name, "periodic", partial(repeat, name, seconds, task, Outage(name)))

    process, collector = services[0] if len(services) == 1 else "all", Collector()
    tasks = [
        every(HEARTBEAT_SECONDS, process, partial(send_heartbeat, context, services)),
        every(HEARTBEAT_SECONDS, "marks", context.marks.keep),
        every(WRITE_LOG_SECONDS, "log", output.write_held),
        every(TIDY_CACHE_SECONDS, "cache", context.games.drop_archived),
        every(YOUNG_EVERY_SECONDS, "collector", collector.collect_young),
        every(CHECK_GROWTH_EVERY_SECONDS, "collector", collector.collect_all_if_grown),
    ]
    if context.redis.url.sentinel_name:
        tasks.append(every(ASK_SENTINEL_SECONDS, "sentinel", context.redis.follow_sentinel))
    return tasks
