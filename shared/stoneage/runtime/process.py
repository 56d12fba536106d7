"""Running some services in this process until told to stop."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from stoneage.observability.logs import logger
from stoneage.runtime.context import Context, now_ms
from stoneage.runtime.garbage_collection import YOUNG_EVERY_SECONDS, Collector
from stoneage.runtime.lifecycle import PeriodicTask, Runnable
from stoneage.store.deployment import registry
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.outage import Outage
from stoneage.store.redis.server_info import OLDEST_REDIS

HEARTBEAT_SECONDS = 1.0
ASK_SENTINEL_SECONDS = 1.0
TIDY_CACHE_SECONDS = 15.0


class UnusableRedisError(Exception):
    pass


async def check_redis(context: Context) -> None:
    """Fails if Redis cannot serve at all, and warns if it could lose games."""
    context.membership = await registry.membership(context.redis)
    nodes = [await context.nodes.of(partition) for partition in context.partitions]
    if any(node.version < OLDEST_REDIS for node in nodes):
        raise UnusableRedisError("Redis 7.0 or later is needed")
    if await registry.is_partly_restored(context.redis):
        raise UnusableRedisError("a backup is only partly restored: let `stoneage restore` finish")
    for warning in {warning for node in nodes for warning in node.warnings()}:
        logger("redis").warning(warning)


@asynccontextmanager
async def running(context: Context, services: Sequence[Runnable]) -> AsyncIterator[None]:
    heartbeat = _Heartbeat(context, [service.name for service in services])
    for service in services:
        await service.start()
    await heartbeat.beat()
    collector = Collector()
    chores = [
        heartbeat.keep_beating(),
        _repeat("cache", TIDY_CACHE_SECONDS, context.games.drop_archived),
        _repeat("collector", YOUNG_EVERY_SECONDS, collector.collect_young),
        _repeat("collector", TIDY_CACHE_SECONDS, collector.collect_all_if_grown),
    ]
    if context.redis.url.sentinel_name:
        chores.append(_repeat("sentinel", ASK_SENTINEL_SECONDS, context.redis.follow_sentinel))
    tasks = [asyncio.create_task(chore) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        with suppress(RedisUnavailableError, TimeoutError):
            async with asyncio.timeout(1):
                await registry.withdraw(context.redis, heartbeat.services, context.copy_id)
        # The gateway goes first, so that the moves it holds are still answered.
        await asyncio.gather(*[each.stop() for each in services if each.name == "gateway"])
        await asyncio.gather(*[each.stop() for each in services if each.name != "gateway"])
        await context.redis.close()


class _Heartbeat:
    def __init__(self, context: Context, services: Sequence[str]) -> None:
        self.services = services
        self._context = context
        self._outage = Outage(services[0] if len(services) == 1 else "all")

    async def keep_beating(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self.beat()

    async def beat(self) -> None:
        context = self._context
        context.health.beat("process", "heartbeat")
        stalled = {service for service, _ in context.health.stalled()}
        healthy = [service for service in self.services if service not in stalled]
        try:
            try:
                await registry.announce(context.redis, healthy, context.copy_id, now_ms())
            finally:
                # A Redis that is too full to write to can still be read.
                context.membership = await registry.membership(context.redis)
        except RedisUnavailableError as error:
            self._outage.note(error)


async def _repeat(name: str, seconds: float, chore: PeriodicTask) -> None:
    outage = Outage(name)
    while True:
        await asyncio.sleep(seconds)
        try:
            await chore()
        except RedisUnavailableError as error:
            outage.note(error)
