"""FastStream's Redis broker, reading through a client that loses no work.

Left to itself FastStream creates groups at the end of a stream, never rereads what a dead
consumer left pending, and exits when a group is deleted. It also knows only one node.
"""

import asyncio
import time
from contextlib import suppress
from typing import Any, NamedTuple

from faststream.redis import RedisBroker
from faststream.redis.configs.state import ConnectionState
from redis.exceptions import ResponseError

from stoneage.runtime.context import Context
from stoneage.store.redis.client import pairs
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.outage import Outage

RECLAIM_AFTER_MS = 1_500
RECLAIM_EVERY_SECONDS = 0.9
FORGET_CONSUMER_MS = 600_000


class Source(NamedTuple):
    partition: int
    stream: str


class GroupReader:
    """The three calls that a FastStream stream subscriber makes of its client."""

    def __init__(self, context: Context, service: str, outage: Outage) -> None:
        self.partition_of: dict[str, int] = {}
        self._context = context
        self._redis = context.redis
        self._service = service
        self._outage = outage
        self._reclaimed: dict[str, float] = {}
        self._cursors: dict[str, bytes] = {}

    async def ping(self) -> bool:
        return True  # A subscriber may start while Redis is away: reading retries.

    async def xgroup_create(self, **_: Any) -> None:
        """Groups are created when a read finds them missing, so that a deleted one returns too."""

    async def aclose(self) -> None:
        """The connections belong to the process."""

    async def xreadgroup(self, streams: dict[str, str], count: int, block: int, **_: Any) -> Any:
        (stream,) = streams
        source = Source(self.partition_of[stream], stream)
        self._context.health.beat(self._service, stream)
        try:
            try:
                entries = await self._reclaim(source, count) or await self._read(
                    source, count, block
                )
            except ResponseError as error:
                if "NOGROUP" not in str(error):
                    raise
                await self._create_group(source)
                return ()
        except RedisUnavailableError as error:
            await self._outage.pause(error)
            return ()
        except ResponseError as error:
            await self._outage.pause(RedisUnavailableError(f"{stream}: {error}"))
            return ()
        return ((stream.encode(), [(entry, pairs(fields or ())) for entry, fields in entries]),)

    async def forget_gone_consumers(self, source: Source) -> None:
        group = (source.stream, self._service)
        with suppress(ResponseError):
            for flat in await self._redis.call(source.partition, "XINFO", "CONSUMERS", *group):
                consumer = pairs(flat)
                if not consumer[b"pending"] and consumer[b"idle"] > FORGET_CONSUMER_MS:
                    removal = ("XGROUP", "DELCONSUMER", *group, consumer[b"name"])
                    await self._redis.call(source.partition, *removal)

    async def _read(self, source: Source, count: int, block_ms: int) -> Any:
        reply = await self._redis.call(
            source.partition,
            *("XREADGROUP", "GROUP", self._service, self._context.copy_id),
            *("COUNT", count, "BLOCK", block_ms, "STREAMS", source.stream, ">"),
            blocks=block_ms / 1000,
        )
        return reply[0][1] if reply else ()

    async def _reclaim(self, source: Source, count: int) -> Any:
        """What a consumer took and has not acknowledged in time, this one included."""
        partition, stream = source
        if time.monotonic() < self._reclaimed.get(stream, 0) + RECLAIM_EVERY_SECONDS:
            return ()
        cursor, entries, *_ = await self._redis.call(
            partition,
            *("XAUTOCLAIM", stream, self._service, self._context.copy_id, RECLAIM_AFTER_MS),
            *(self._cursors.get(stream, b"0-0"), "COUNT", count),
        )
        self._cursors[stream] = cursor
        if cursor == b"0-0":
            self._reclaimed[stream] = time.monotonic()
        return entries

    async def _create_group(self, source: Source) -> None:
        creation = ("XGROUP", "CREATE", source.stream, self._service, "0", "MKSTREAM")
        try:
            await self._redis.call(source.partition, *creation)
        except ResponseError as error:
            if "BUSYGROUP" not in str(error):
                raise
            await asyncio.sleep(0)


class _Connection(ConnectionState[Any]):
    def __init__(self, reader: GroupReader) -> None:
        super().__init__()
        self._reader = reader

    async def connect(self) -> GroupReader:
        self._client, self._connected = self._reader, True
        return self._reader


class Broker(RedisBroker):
    def __init__(self, reader: GroupReader, drain_seconds: float) -> None:
        self._reader = reader
        silent: Any = None
        super().__init__(logger=silent, apply_types=False, graceful_timeout=drain_seconds)

    def _make_connection_state(
        self, connection_options: dict[str, Any], kwargs: dict[str, Any]
    ) -> ConnectionState[Any]:
        return _Connection(self._reader)
