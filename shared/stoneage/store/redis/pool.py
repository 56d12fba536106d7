"""The connections to one Redis node, in a redis-py pool that never sends a command twice."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis.asyncio import ConnectionPool
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from stoneage.store.redis.url import Address, RedisUrl

Word = str | bytes | int
Command = tuple[Word, ...]

# How long a node may take to accept a connection and answer, besides the time a command blocks.
REPLY_SECONDS = 3.0
# The client limits ordinary calls. Blocking ones come on top: a few for each partition.
MAX_CONNECTIONS = 4_096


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
        "max_connections": MAX_CONNECTIONS,
    }
    return ConnectionPool(**(url.pool_options(node) | overrides | fixed))


class NodePool:
    def __init__(self, url: RedisUrl, node: Address) -> None:
        self._pool = connection_pool(url, node)
        self._closed = False

    async def execute(self, commands: Sequence[Command], blocks: float = 0) -> list[Any]:
        """Sends the commands on one connection, and raises the first error reply, if any."""
        async with asyncio.timeout(REPLY_SECONDS + blocks):
            connection = await self._pool.get_connection()  # type: ignore[no-untyped-call]
            reusable = False
            try:
                await connection.send_packed_command(connection.pack_commands(commands))
                replies = [await connection.read_response() for _ in commands]
                reusable = not self._closed
                return replies
            finally:
                # After an error more replies may come, and the next call must not read them.
                if not reusable:
                    await connection.disconnect(nowait=True)
                await self._pool.release(connection)

    async def close(self) -> None:
        """Closes the idle connections. The others close when their calls end."""
        self._closed = True
        with suppress(RedisError, OSError):
            await self._pool.disconnect(inuse_connections=False)
