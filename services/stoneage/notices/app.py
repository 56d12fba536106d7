"""Notices tells people that a game waits for them, and other news, by Web Push and by mail.

A move only puts its game on the watchlist. Once the game has stood still for a moment, `watcher`
posts a notice to whoever it waits for. `courier` sends what has been posted.
"""

import asyncio
from collections.abc import Sequence

from stoneage.messaging.consumer import BATCH_SIZE
from stoneage.messaging.service import Service
from stoneage.notices.courier import Courier
from stoneage.notices.watcher import Watcher
from stoneage.runtime.context import Context
from stoneage.store.queues.inbox import StreamEntry, acknowledge

POLL_SECONDS = 0.5
# A batch costs far more than an entry, and a sync of the disk. So entries are left to gather.
GATHER_SECONDS = 0.25


def create(context: Context) -> Service:
    service = Service(context, "notices")
    watcher, courier = Watcher(context), Courier(context)

    @service.on_inbox
    async def note_commits(partition: int, entries: Sequence[StreamEntry]) -> None:
        handled = await watcher.note(partition, entries)
        await acknowledge(context.redis, partition, service.name, handled)
        if len(entries) < BATCH_SIZE:
            await asyncio.sleep(GATHER_SECONDS)

    @service.every(POLL_SECONDS)
    async def tell() -> None:
        for partition in service.partitions:
            await watcher.check(partition)
        # One copy sends, so that no box needs a lock.
        if service.holds(0):
            await courier.poll()

    service.on_stop(courier.stop)
    return service
