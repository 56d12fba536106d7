"""FastStream middleware: what happens around every batch, whichever handler it is for."""

import asyncio
import copy
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from faststream import BaseMiddleware, ContextRepo, StreamMessage

from stoneage.history.ids import is_game_id
from stoneage.messaging.decoding import entries_of
from stoneage.observability import metrics
from stoneage.observability.logs import describe, error_fields, logger
from stoneage.runtime.context import Context, now_ms
from stoneage.store.queues import dead_letters
from stoneage.store.queues.consumer_groups import ConsumerGroup
from stoneage.store.queues.inbox import RawEntry, added_ms
from stoneage.store.redis.outage import AWAY, Outage

Batch = StreamMessage[Any]
Next = Callable[[Batch], Awaitable[Any]]


class StreamState:
    """What the middleware of one stream keeps between batches."""

    def __init__(self, context: Context, group: ConsumerGroup, outage: Outage) -> None:
        self.group = group
        self.redis = context.redis
        self.outage = outage
        # Held while a batch is being handled.
        self.lock = asyncio.Lock()
        self.heartbeat = partial(context.health.beat, group.name, group.stream)
        self.entries = metrics.ENTRIES.labels(group.name)
        self.latency = metrics.LATENCY.labels(group.name)
        self.dead_letters = metrics.DEAD_LETTERS.labels(group.name)


class StreamMiddleware(BaseMiddleware):
    """FastStream makes a new instance of each middleware for every batch."""

    def __init__(self, stream: StreamState, msg: Any, /, *, context: ContextRepo) -> None:
        super().__init__(msg, context=context)
        self.stream = stream


class OneBatchAtATime(StreamMiddleware):
    """New and claimed entries arrive in different tasks. A handler never runs twice at once."""

    async def consume_scope(self, call_next: Next, msg: Batch) -> None:
        async with self.stream.lock:
            await call_next(msg)


class Monitoring(StreamMiddleware):
    """Tells the health check that the stream is making progress, and updates the metrics."""

    async def consume_scope(self, call_next: Next, msg: Batch) -> None:
        stream, entries = self.stream, entries_of(msg)
        stream.heartbeat()
        await call_next(msg)
        stream.entries.inc(len(entries))
        stream.latency.observe(max(0, now_ms() - added_ms(entries[0].id)) / 1000)


class WaitOutOutage(StreamMiddleware):
    """If Redis or the database is away, pauses and leaves the batch pending, to come again."""

    async def consume_scope(self, call_next: Next, msg: Batch) -> None:
        try:
            await call_next(msg)
        except AWAY as error:
            await self.stream.outage.pause(error)


class DeadLetters(StreamMiddleware):
    """Finds the entry that is invalid or makes the handler raise, and sets that one aside.

    A failed batch is halved and each half is handled again, until the entry stands alone. This is
    safe because handlers are idempotent.
    """

    async def consume_scope(self, call_next: Next, msg: Batch) -> None:
        try:
            await call_next(msg)
            return
        except AWAY:
            raise
        except Exception as error:
            entries = entries_of(msg)
            if len(entries) == 1:
                await self._set_aside(entries[0], error)
                return
        middle = len(entries) // 2
        for half in (entries[:middle], entries[middle:]):
            smaller = copy.copy(msg)
            smaller.body = half
            await self.consume_scope(call_next, smaller)

    async def _set_aside(self, entry: RawEntry, error: Exception) -> None:
        stream = self.stream
        if not await dead_letters.add(stream.redis, stream.group, entry, describe(error)):
            return
        stream.dead_letters.inc()
        game = entry.fields.get(b"game", b"").decode(errors="replace")
        logger(stream.group.name).error(
            "dead letter",
            game=game if is_game_id(game) else "",
            entry=entry.id.decode(),
            **error_fields(error),
        )


def middleware_for(stream: StreamState) -> list[Callable[..., BaseMiddleware]]:
    """The outermost comes first."""
    return [
        partial(middleware, stream)
        for middleware in (OneBatchAtATime, Monitoring, WaitOutOutage, DeadLetters)
    ]
