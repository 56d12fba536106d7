"""A service: a FastStream application that handles batches from its streams, and does chores."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Literal, Self

import orjson
from faststream import AckPolicy, FastStream, StreamMessage
from faststream.redis import StreamSub
from redis.exceptions import ResponseError

from stoneage.messaging.broker import Broker, GroupReader, Source
from stoneage.observability import metrics
from stoneage.observability.logs import describe, error_fields, logger
from stoneage.runtime.context import Context, now_ms
from stoneage.runtime.lifecycle import PeriodicTask
from stoneage.store.keys import keys_of
from stoneage.store.queues.inbox import StreamEntry, message_of
from stoneage.store.redis.client import pairs
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.outage import Outage

BATCH_SIZE = 100
BLOCK_MS = 1_000
DRAIN_SECONDS = 3.0
LAG_EVERY_SECONDS = 10.0
MAX_LETTER_FIELD_BYTES = 16_384
MAX_LETTER_FIELDS = 16

# Acknowledges what it has handled. What it leaves comes again after a second or two; so does the
# batch if it raises RedisUnavailableError. An entry that makes it raise anything else is a
# dead letter.
Handler = Callable[[int, Sequence[StreamEntry]], Awaitable[None]]


class _Stream(StreamSub[Literal[True]]):
    def add_prefix(self, prefix: str) -> Self:
        # There is none to add, and FastStream would make a deep copy twice for every batch.
        return self


class Service:
    def __init__(self, context: Context, name: str) -> None:
        self.name = name
        self.log = logger(name)
        self._context = context
        self._outage = Outage(name)
        self._reader = GroupReader(context, name, self._outage)
        self._broker = Broker(self._reader, DRAIN_SECONDS)
        self.app = FastStream(self._broker, logger=None, serializer=None)
        self._handlers: dict[str, Handler] = {}
        self._chores: list[tuple[float, PeriodicTask]] = [
            (0.5, self._watch_partitions),
            (LAG_EVERY_SECONDS, self._measure_lag),
            (600, self._forget_gone_consumers),
        ]
        self._tasks: list[asyncio.Task[None]] = []
        self._sources: list[Source] = []
        self._partitions = 0
        self._entries = metrics.ENTRIES.labels(name)
        self._latency = metrics.LATENCY.labels(name)
        self._dead_letters = metrics.DEAD_LETTERS.labels(name)

    def on_inbox(self, handler: Handler) -> None:
        self._handlers[f"inbox:{self.name}"] = handler

    def on_feed(self, handler: Handler) -> None:
        self._handlers["feed"] = handler

    def every(self, seconds: float, chore: PeriodicTask) -> None:
        self._chores.append((seconds, chore))

    async def start(self) -> None:
        await self.app.start()
        await self._watch_partitions()
        self._tasks = [asyncio.create_task(self._repeat(*chore)) for chore in self._chores]

    async def stop(self) -> None:
        """Finishes the batches in hand, and takes no more."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.app.stop()

    async def _watch_partitions(self) -> None:
        while self._partitions < self._context.membership.partitions:
            partition, self._partitions = self._partitions, self._partitions + 1
            for stream, handler in self._handlers.items():
                await self._subscribe(Source(partition, keys_of(partition).named(stream)), handler)

    async def _subscribe(self, source: Source, handler: Handler) -> None:
        self._reader.partition_of[source.stream] = source.partition
        self._sources.append(source)
        subscriber = self._broker.subscriber(
            stream=_Stream(
                source.stream,
                group=self.name,
                consumer=self._context.copy_id,
                batch=True,
                max_records=BATCH_SIZE,
                polling_interval=BLOCK_MS,
            ),
            ack_policy=AckPolicy.MANUAL,
            parser=_unparsed,
            decoder=_raw,
            no_reply=True,
        )

        @subscriber
        async def consume(batch: dict[str, Any]) -> None:
            await self._consume(source, handler, batch["message_ids"], batch["data"])

        await subscriber.start()

    async def _consume(
        self, source: Source, handler: Handler, ids: list[bytes], data: list[dict[bytes, bytes]]
    ) -> None:
        messages = []
        for entry, fields in zip(ids, data, strict=True):
            try:
                messages.append(message_of(source.partition, entry, fields))
            except ValueError as error:
                await self._bury(source, entry, fields, error)
        if messages:
            await self._handle(source, handler, messages)
        self._entries.inc(len(ids))
        self._latency.observe(max(0, now_ms() - int(ids[0].partition(b"-")[0])) / 1000)

    async def _handle(self, source: Source, handler: Handler, messages: list[StreamEntry]) -> None:
        try:
            await handler(source.partition, messages)
        except RedisUnavailableError as error:
            await self._outage.pause(error)
        except Exception as error:
            if len(messages) == 1:
                await self._bury(source, messages[0].id, messages[0].fields, error)
                return
            # Halve the batch until the entry at fault stands alone. Handlers are idempotent.
            middle = len(messages) // 2
            await self._handle(source, handler, messages[:middle])
            await self._handle(source, handler, messages[middle:])

    async def _bury(
        self, source: Source, entry: bytes, fields: dict[bytes, bytes], error: Exception
    ) -> None:
        keys = keys_of(source.partition)
        kept = {
            name[:64].decode(errors="replace"): value[:MAX_LETTER_FIELD_BYTES].decode(
                errors="replace"
            )
            for name, value in list(fields.items())[:MAX_LETTER_FIELDS]
        }
        letter = ("service", self.name, "error", describe(error), "entry", orjson.dumps(kept))
        args = (self.name, entry, int(source.stream != keys.feed), *letter)
        try:
            await self._context.redis.fcall(
                source.partition, "bury", [source.stream, keys.dead], args
            )
        except RedisUnavailableError as away:
            await self._outage.pause(away)
            return
        self._dead_letters.inc()
        game = kept.get("game", "")[:32]
        self.log.error("dead letter", game=game, entry=entry.decode(), **error_fields(error))

    async def _repeat(self, seconds: float, chore: PeriodicTask) -> None:
        while True:
            try:
                await chore()
            except RedisUnavailableError as error:
                self._outage.note(error)
            except Exception as error:
                self.log.error("a chore failed", **error_fields(error))
            await asyncio.sleep(seconds)

    async def _measure_lag(self) -> None:
        for partition, stream in self._sources:
            kind = "feed" if stream == keys_of(partition).feed else "inbox"
            waiting = await lag(self._context, Source(partition, stream), self.name)
            metrics.LAG.labels(self.name, partition, kind).set(waiting)

    async def _forget_gone_consumers(self) -> None:
        for source in self._sources:
            await self._reader.forget_gone_consumers(source)


async def lag(context: Context, source: Source, group: str) -> int:
    """How many entries a group has yet to acknowledge."""
    partition, stream = source
    # An inbox holds nothing else; the feed also holds what has been handled.
    if stream == keys_of(partition).feed:
        with suppress(ResponseError):
            for found in map(pairs, await context.redis.call(partition, "XINFO", "GROUPS", stream)):
                if found[b"name"] == group.encode() and found[b"lag"] is not None:
                    return int(found[b"lag"] + found[b"pending"])
    return int(await context.redis.call(partition, "XLEN", stream))


async def _unparsed(batch: Any) -> StreamMessage[Any]:
    # Entries are plain JSON fields, not FastStream's envelope.
    return StreamMessage(raw_message=batch, body=b"", message_id="-", correlation_id="-")


async def _raw(message: StreamMessage[Any]) -> Any:
    return message.raw_message
