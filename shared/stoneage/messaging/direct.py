"""Handling the moves that reach a partition's holder by pub/sub, and so never touch the disk.

Nothing here is retried. The sender of a move that gets no reply puts it into the service's inbox,
where outages are waited out and a move that cannot be handled becomes a dead letter.
"""

import asyncio

from stoneage.messaging.broker import DRAIN_SECONDS
from stoneage.messaging.consumer import BATCH_SIZE, Handler
from stoneage.observability import metrics
from stoneage.observability.logs import error_fields, logger
from stoneage.observability.tasks import spawn
from stoneage.runtime.context import Context, now_ms
from stoneage.store.queues.inbox import StreamEntry
from stoneage.store.queues.submit import direct_channel, direct_entries
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.outage import Outage

# While this many moves are waiting, further ones are left to come through the inbox.
MAX_WAITING = 10_000


class DirectReceiver:
    # While it cannot listen, moves come through the inbox.
    failing_since: float | None = None

    def __init__(
        self, context: Context, service: str, partition: int, handler: Handler, outage: Outage
    ) -> None:
        self._service = service
        self._partition = partition
        self._handler = handler
        self._outage = outage
        self._listener = context.listeners.of(partition)
        self._channel = direct_channel(partition, service)
        self._listening = False
        self._waiting: list[StreamEntry] = []
        self._handling: asyncio.Task[None] | None = None
        self._entries = metrics.ENTRIES.labels(service)
        self._latency = metrics.LATENCY.labels(service)

    def start(self) -> None:
        self._listening = True
        self._listener.listen(self._channel, self._on_message)

    async def stop(self) -> None:
        if self._listening:
            self._listening = False
            self._listener.leave(self._channel)
        if self._handling is not None:
            await asyncio.wait([self._handling], timeout=DRAIN_SECONDS)

    def _on_message(self, message: bytes) -> None:
        if message and len(self._waiting) < MAX_WAITING:
            self._waiting += direct_entries(message)
            if self._handling is None or self._handling.done():
                self._handling = spawn(self._service, "moves", self._handle_waiting())

    async def _handle_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:BATCH_SIZE], self._waiting[BATCH_SIZE:]
            try:
                await self._handler(self._partition, batch)
            except RedisUnavailableError as error:
                self._outage.note(error)
            except Exception as error:
                logger(self._service).warning("moves are left to the inbox", **error_fields(error))
            else:
                self._entries.inc(len(batch))
                self._latency.observe(max(0, now_ms() - batch[0].sent_ms) / 1000)
