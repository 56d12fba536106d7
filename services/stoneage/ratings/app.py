"""Ratings keeps the result of each ended game that an account played, and rates it."""

from collections.abc import Sequence

from stoneage.messaging.service import Service
from stoneage.ratings.recording import GAMES_AT_ONCE, rate_stale_games, record_ended
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events import unrecorded
from stoneage.store.queues.consumer_groups import ConsumerGroup
from stoneage.store.queues.inbox import StreamEntry, acknowledge

LOOK_EVERY_SECONDS = 1.0


def create(context: Context) -> Service:
    service, redis = Service(context, "ratings"), context.redis

    @service.on_inbox
    async def record_results(partition: int, entries: Sequence[StreamEntry]) -> None:
        for start in range(0, len(entries), GAMES_AT_ONCE):
            some = entries[start : start + GAMES_AT_ONCE]
            games = await unrecorded.among(redis, partition, [entry.game for entry in some])
            await record_ended(context, partition, games)
            await acknowledge(redis, partition, service.name, some)
            inbox = ConsumerGroup.on_inbox(partition, service.name)
            context.health.beat(service.name, inbox.stream)

    @service.every(LOOK_EVERY_SECONDS)
    async def find_unannounced_results() -> None:
        for partition in service.partitions:
            while games := await unrecorded.due(redis, partition, now_ms(), GAMES_AT_ONCE):
                await record_ended(context, partition, games)

    @service.every(LOOK_EVERY_SECONDS)
    async def finish_rerating() -> None:
        # One copy is enough, since they would only take turns.
        if service.holds(0):
            await rate_stale_games(context)

    return service
