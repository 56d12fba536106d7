"""Sharded pub/sub, with one connection for each partition."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from stoneage.runtime.logs import describe, fault, logger
from stoneage.runtime.outage import RETRY_SECONDS, Outage
from stoneage.store.errors import RedisAwayError
from stoneage.store.redis import REPLY_SECONDS, Redis, write

PING_SECONDS = 1.5

# Takes each message. An empty one says that something may have changed unheard.
Receiver = Callable[[bytes], None]


class _Channel(NamedTuple):
    receive: Receiver
    subscribed: asyncio.Event


class Listener:
    def __init__(self, redis: Redis, partition: int) -> None:
        self._redis = redis
        self._partition = partition
        self._channels: dict[bytes, _Channel] = {}
        self._outbox: list[tuple[str | bytes, ...]] = []
        self._wake = asyncio.Event()
        self._leaving: Counter[bytes] = Counter()
        self._outage = Outage("listener")
        self._task = asyncio.create_task(self._run())

    def listen(self, channel: str, receive: Receiver) -> None:
        self._channels[channel.encode()] = _Channel(receive, asyncio.Event())
        self._send("SSUBSCRIBE", channel)

    async def subscribed(self, channel: str) -> None:
        event = self._channels[channel.encode()].subscribed
        if not event.is_set():
            try:
                async with asyncio.timeout(REPLY_SECONDS):
                    await event.wait()
            except TimeoutError:
                raise RedisAwayError("cannot subscribe") from None

    def leave(self, channel: str) -> None:
        del self._channels[channel.encode()]
        self._leaving[channel.encode()] += 1
        self._send("SUNSUBSCRIBE", channel)

    async def close(self) -> None:
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task

    def _send(self, *command: str | bytes) -> None:
        self._outbox.append(command)
        self._wake.set()

    async def _run(self) -> None:
        while True:
            try:
                await self._connect_and_listen()
            except* (RedisAwayError, RedisError, OSError) as errors:
                self._outage.note(RedisAwayError(describe(errors.exceptions[0])))
                await self._redis.forget(self._partition)
            except* Exception as errors:
                # Were this loop to end, the process would be deaf for good and still look healthy.
                logger("listener").error("the listener failed", **fault(errors.exceptions[0]))
            for channel in self._channels.values():
                channel.subscribed.clear()
            self._outbox.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _connect_and_listen(self) -> None:
        address = await self._redis.primary(self._partition)
        connection = self._redis.topology.connection(address)
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                await connection.connect_check_health(check_health=False)
            self._leaving.clear()
            self._outbox = [("SSUBSCRIBE", channel) for channel in self._channels]
            self._wake.set()
            self._unanswered_since: float | None = None
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._read(connection))
                tasks.create_task(self._write(connection))
                while self._redis.known_primary(self._partition) in (address, None):
                    await self._ping()
                raise RedisAwayError("the primary has changed")
        finally:
            await connection.disconnect(nowait=True)

    async def _ping(self) -> None:
        if self._unanswered_since is None:
            self._unanswered_since = time.monotonic()
            self._send("PING")
        elif time.monotonic() - self._unanswered_since > REPLY_SECONDS:
            raise RedisAwayError("no answer to a ping")
        await asyncio.sleep(PING_SECONDS)

    async def _write(self, connection: AbstractConnection) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            commands, self._outbox = self._outbox, []
            if commands:
                await write(connection, commands)

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            reply = await connection.read_response()
            self._unanswered_since = None
            if isinstance(reply, list) and len(reply) == 3:
                self._heard(*reply)

    def _heard(self, kind: bytes, name: bytes, message: bytes) -> None:
        if kind == b"sunsubscribe":
            if name not in self._leaving:
                raise RedisAwayError("the partition has moved to another node")
            self._leaving -= Counter([name])
        elif (channel := self._channels.get(name)) is not None:
            if kind == b"ssubscribe":
                channel.subscribed.set()
                message = b""
            try:
                channel.receive(message)
            except Exception as error:
                logger("listener").error("a message could not be read", **fault(error))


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
