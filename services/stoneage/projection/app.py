"""Projection folds every commit of the feed into the views and lists that queries read.

Its inbox takes requests to write a game's view afresh, when a reader finds it missing.
"""

from collections.abc import Sequence

from stoneage.messaging.service import Service
from stoneage.projection.feed import FeedProjector
from stoneage.projection.saving import SAVE_EVERY_SECONDS, ViewSaver
from stoneage.projection.views import view_update
from stoneage.runtime.context import Context
from stoneage.store.queues.feed_trimming import trim_feed
from stoneage.store.queues.inbox import StreamEntry
from stoneage.store.readmodels.updates import write_views

TRIM_EVERY_SECONDS = 2.0


def create(context: Context) -> Service:
    service = Service(context, "projection")

    saver = ViewSaver(context.redis)
    service.on_feed(FeedProjector(context, saver).project)
    service.every(SAVE_EVERY_SECONDS, saver.save)
    service.on_stop(saver.save_if_possible)

    @service.on_inbox
    async def refresh(partition: int, entries: Sequence[StreamEntry]) -> None:
        games = await context.games.load(partition, {entry.game: None for entry in entries})
        updates = [view_update(game) for game in games.values() if game.seq]
        handled = [each.id for each in entries]
        await write_views(context.redis, partition, updates, handled)

    @service.every(TRIM_EVERY_SECONDS)
    async def trim() -> None:
        for partition in service.partitions:
            await trim_feed(context.redis, partition, context.settings.feed_retention)

    return service
