"""Sharded pub/sub, with one connection for each partition."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from redis.exceptions import RedisError

from stoneage.observability.logs import describe, error_fields, logger
from stoneage.store.redis.client import REPLY_SECONDS, Redis
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.link import Link
from stoneage.store.redis.outage import RETRY_SECONDS, Outage

PING_SECONDS = 1.5

# Takes each message. An empty one says that something may have changed unheard.
Receiver = Callable[[bytes], None]


class Channel(NamedTuple):
    receive: Receiver
    live: asyncio.Event

    async def subscribed(self) -> None:
        if not self.live.is_set():
            try:
                async with asyncio.timeout(REPLY_SECONDS):
                    await self.live.wait()
            except TimeoutError:
                raise RedisUnavailableError("cannot subscribe") from None


class Listener:
    def __init__(self, redis: Redis, partition: int) -> None:
        self._redis = redis
        self._partition = partition
        self._channels: dict[bytes, Channel] = {}
        self._link: Link | None = None
        self._unanswered_since: float | None = None
        self._leaving: Counter[bytes] = Counter()
        self._outage = Outage("listener")
        self._task = asyncio.create_task(self._run())

    def listen(self, name: str, receive: Receiver) -> Channel:
        channel = self._channels[name.encode()] = Channel(receive, asyncio.Event())
        self._send("SSUBSCRIBE", name)
        return channel

    def leave(self, name: str) -> None:
        del self._channels[name.encode()]
        self._leaving[name.encode()] += 1
        self._send("SUNSUBSCRIBE", name)

    async def close(self) -> None:
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task

    def _send(self, *command: str | bytes) -> None:
        """With no link there is nothing to do: the next one subscribes to every channel."""
        if self._link is not None:
            self._link.send([command])

    async def _run(self) -> None:
        while True:
            try:
                await self._connect_and_listen()
            except (RedisUnavailableError, RedisError, OSError) as error:
                self._outage.note(RedisUnavailableError(describe(error)))
                await self._redis.forget(self._partition)
            except Exception as error:
                # Were this loop to end, the process would be deaf for good and still look healthy.
                logger("listener").error("the listener failed", **error_fields(error))
            for channel in self._channels.values():
                channel.live.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _connect_and_listen(self) -> None:
        address = await self._redis.primary(self._partition)
        link = self._link = await Link.open(self._redis.topology.connection(address))
        try:
            link.on_reply, self._unanswered_since = self._read, None
            self._leaving.clear()
            link.send([("SSUBSCRIBE", channel) for channel in self._channels])
            while self._redis.known_primary(self._partition) in (address, None):
                self._ping()
                await asyncio.wait([link.ended], timeout=PING_SECONDS)
                if link.ended.done():
                    raise link.ended.result()
            raise RedisUnavailableError("the primary has changed")
        finally:
            self._link = None
            link.close()

    def _ping(self) -> None:
        if self._unanswered_since is None:
            self._unanswered_since = time.monotonic()
            self._send("PING")
        elif time.monotonic() - self._unanswered_since > REPLY_SECONDS:
            raise RedisUnavailableError("no answer to a ping")

    def _read(self, reply: Any) -> None:
        self._unanswered_since = None
        if isinstance(reply, list) and len(reply) == 3:
            self._heard(*reply)

    def _heard(self, kind: bytes, name: bytes, message: bytes) -> None:
        if kind == b"sunsubscribe":
            if name not in self._leaving:
                raise RedisUnavailableError("the partition has moved to another node")
            self._leaving -= Counter([name])
        elif (channel := self._channels.get(name)) is not None:
            if kind == b"ssubscribe":
                channel.live.set()
                message = b""
            try:
                channel.receive(message)
            except Exception as error:
                logger("listener").error("a message could not be read", **error_fields(error))


class Listeners:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._listeners: dict[int, Listener] = {}

    def of(self, partition: int) -> Listener:
        if partition not in self._listeners:
            self._listeners[partition] = Listener(self._redis, partition)
        return self._listeners[partition]

    async def close(self) -> None:
        for listener in self._listeners.values():
            await listener.close()
