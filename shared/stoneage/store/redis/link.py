"""One connection to Redis. redis-py opens it and logs in; replies are then read as they arrive.

Its own way of reading, through a stream and a task for each reply, was a tenth of a move's CPU.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, Self, cast

import hiredis
from redis._parsers.base import BaseParser
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import InvalidResponse, RedisError

CONNECT_SECONDS = 3.0
# A call that is given less time than this may overrun it.
WATCH_SECONDS = 3.0


class Link(asyncio.Protocol):
    def __init__(self, connection: AbstractConnection) -> None:
        self._loop = asyncio.get_running_loop()
        # Its writer would close the socket if it were collected.
        self._connection: Any = connection
        self._transport: asyncio.Transport = cast(Any, connection)._writer.transport
        self._transport.set_protocol(self)
        self._reader = hiredis.Reader(InvalidResponse, BaseParser.parse_error)
        self._replies: list[Any] = []
        self._expected = 0
        self._answered: asyncio.Future[list[Any]] | None = None
        self._deadline = 0.0
        self._alarm: asyncio.TimerHandle | None = None
        # A subscriber's: takes each reply, and may raise to end the link.
        self.on_reply: Callable[[Any], None] = self._collect
        self.ended: asyncio.Future[Exception] = self._loop.create_future()

    @classmethod
    async def open(cls, connection: AbstractConnection) -> Self:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                await connection.connect_check_health(check_health=False)
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        return cls(connection)

    def send(self, commands: Sequence[Any]) -> None:
        if self._transport.is_closing():
            self.close()
        else:
            self._transport.write(b"".join(map(hiredis.pack_command, commands)))

    async def ask(self, commands: Sequence[Any], seconds: float) -> list[Any]:
        """The replies in order. After any error, an error reply too, the link is closed."""
        if self.ended.done():
            raise self.ended.result()
        if not commands:
            return []
        self._replies, self._expected = [], len(commands)
        answered: asyncio.Future[list[Any]] = self._loop.create_future()
        self._answered = answered
        self._deadline = self._loop.time() + seconds
        if self._alarm is None:
            self._alarm = self._loop.call_later(WATCH_SECONDS, self._watch)
        try:
            self.send(commands)
            return await answered
        except BaseException:
            # Replies may still be on their way, and would be read as another command's.
            self.close()
            raise
        finally:
            self._answered, self._replies = None, []

    def close(self, cause: Exception | None = None) -> None:
        if not self.ended.done():
            self.ended.set_result(cause or RedisConnectionError("the connection is closed"))
            if self._answered is not None and not self._answered.done():
                self._answered.set_exception(self.ended.result())
            self._transport.abort()
            self._connection._reader = self._connection._writer = None

    def data_received(self, data: bytes) -> None:
        try:
            self._reader.feed(data)
            while (reply := self._reader.gets()) is not False:
                if isinstance(reply, RedisError):
                    raise reply
                self.on_reply(reply)
        except Exception as error:
            self.close(error)

    def connection_lost(self, exc: Exception | None) -> None:
        self.close(exc)

    def _collect(self, reply: Any) -> None:
        self._replies.append(reply)
        answered = self._answered
        if len(self._replies) == self._expected and answered is not None and not answered.done():
            answered.set_result(self._replies)

    def _watch(self) -> None:
        """One alarm serves many calls, since a timer for each is a cost on every move."""
        self._alarm = None
        if self._answered is not None and not self._answered.done():
            if (left := self._deadline - self._loop.time()) > 0:
                self._alarm = self._loop.call_later(min(left, WATCH_SECONDS), self._watch)
            else:
                self.close(TimeoutError())
