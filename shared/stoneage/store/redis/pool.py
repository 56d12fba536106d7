"""The connections to one Redis node. No command is ever sent twice.

redis-py makes the connections. Its pool is not asked to lend them, since that takes a lock and
records metrics, which costs more CPU than the rest of a small call.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import hiredis
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from stoneage.store.redis.url import Address, RedisUrl

Word = str | bytes | int
Command = tuple[Word, ...]

# How long a node may take to accept a connection and answer, besides the time a command blocks.
REPLY_SECONDS = 3.0


def connection_pool(url: RedisUrl, node: Address, **overrides: Any) -> ConnectionPool:
    fixed: dict[str, Any] = {
        # After a lost reply nobody knows whether a write happened, so only the caller may retry.
        "retry": Retry(NoBackoff(), 0),
        # Callers set one deadline for a whole exchange.
        "socket_timeout": None,
        "health_check_interval": 0,
        # Callers read replies as RESP2 has them, in bytes.
        "protocol": 2,
        "decode_responses": False,
        # Saves two commands for each new connection.
        "driver_info": None,
    }
    return ConnectionPool(**(url.pool_options(node) | overrides | fixed))


def new_connection(url: RedisUrl, node: Address) -> AbstractConnection:
    """It connects when it is first used."""
    connection: AbstractConnection = connection_pool(url, node).make_connection()  # type: ignore[no-untyped-call]
    return connection


class NodePool:
    def __init__(self, url: RedisUrl, node: Address) -> None:
        self._url = url
        self._node = node
        self._idle: list[AbstractConnection] = []
        self._closed = False

    async def execute(self, commands: Sequence[Command], blocks: float = 0) -> list[Any]:
        """Sends the commands on one connection, and raises the first error reply, if any."""
        packed = b"".join(map(hiredis.pack_command, commands))  # type: ignore[arg-type]
        async with asyncio.timeout(REPLY_SECONDS + blocks):
            connection, reusable = await self._take(), False
            try:
                await connection.send_packed_command(packed, check_health=False)
                replies = [await connection.read_response() for _ in commands]
                reusable = not self._closed
                return replies
            finally:
                # After an error more replies may come, and the next call must not read them.
                if reusable:
                    self._idle.append(connection)
                else:
                    await connection.disconnect(nowait=True)

    async def close(self) -> None:
        """Closes the idle connections. The others close when their calls end."""
        self._closed = True
        while self._idle:
            with suppress(RedisError, OSError):
                await self._idle.pop().disconnect()

    async def _take(self) -> AbstractConnection:
        """Redis, or a proxy, may have closed a connection while it was idle."""
        while self._idle:
            connection = self._idle.pop()
            with suppress(RedisError, OSError):
                if not await connection.can_read():
                    return connection
            await connection.disconnect(nowait=True)
        return new_connection(self._url, self._node)
