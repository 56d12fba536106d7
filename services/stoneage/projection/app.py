"""Projection folds every commit of the feed into the views and lists that queries read.

Its inbox takes requests to write a game's view afresh, when a reader finds it missing.
"""

from collections.abc import Sequence

from stoneage.messaging.service import Service
from stoneage.projection.feed import FeedProjector
from stoneage.projection.views import Update, store
from stoneage.runtime.context import Context
from stoneage.store.queues.feed_trimming import trim_feed
from stoneage.store.queues.inbox import StreamEntry

TRIM_EVERY_SECONDS = 2.0


def create(context: Context) -> Service:
    service = Service(context, "projection")

    service.on_feed(FeedProjector(context).project)

    @service.on_inbox
    async def refresh(partition: int, entries: Sequence[StreamEntry]) -> None:
        games = await context.games.load(partition, {entry.game: None for entry in entries})
        updates = [Update(game) for game in games.values() if game.seq]
        handled = [each.id for each in entries]
        await store(context.redis, partition, updates, handled, "inbox")

    @service.every(TRIM_EVERY_SECONDS)
    async def trim() -> None:
        for partition in context.partitions:
            await trim_feed(context.redis, partition, context.settings.feed_retention)

    return service
