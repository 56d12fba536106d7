"""FastStream's broker for the kind of Redis in use: one node, Sentinel or Cluster."""

import logging
from typing import Any, cast

from faststream.redis import RedisBroker, RedisClusterBroker, RedisSentinelBroker
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from stoneage.history.ids import MAX_PARTITIONS
from stoneage.messaging.read_errors import ReadErrorLogger
from stoneage.observability.logs import describe
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.url import Mode, RedisUrl

# How long one read waits in Redis for new entries.
BLOCK_MS = 1_000
# How long Redis may take to accept a connection or to answer, on top of that.
REPLY_SECONDS = 3.0
SENTINEL_REPLY_SECONDS = 1.5
# How long a stopping service waits for the batches that it is handling.
DRAIN_SECONDS = 3.0
# Each stream blocks one connection, and a service reads at most two streams of each partition.
MAX_CONNECTIONS = 4 * MAX_PARTITIONS


def create_broker(url: RedisUrl, mode: Mode) -> RedisBroker:
    options: dict[str, Any] = {
        **url.options,
        "socket_connect_timeout": REPLY_SECONDS,
        "socket_timeout": REPLY_SECONDS + BLOCK_MS / 1000,
        "max_connections": MAX_CONNECTIONS,
        "decode_responses": False,
        # A read that fails is reported at once, and its consumer starts again.
        "retry": Retry(NoBackoff(), 0),
        "graceful_timeout": DRAIN_SECONDS,
        "logger": ReadErrorLogger(),
        "log_level": logging.DEBUG,
    }
    first, *others = url.seeds
    if mode == "single":
        # The options hold the address, so the URL is left empty.
        return RedisBroker("redis://", **(url.pool_options(first) | options))
    options["ssl"] = url.tls
    if mode == "cluster":
        options |= {
            "startup_nodes": others,
            # Keep asking the URL's hosts, in case every node comes back at a new address.
            "dynamic_startup_nodes": False,
            # The partitions on the other nodes go on while one node is down.
            "require_full_coverage": False,
        }
        return RedisClusterBroker(host=first.host, port=cast(int, first.port), **options)
    sentinel_options = {
        **url.sentinel_options,
        "ssl": url.tls,
        "socket_connect_timeout": SENTINEL_REPLY_SECONDS,
        "socket_timeout": SENTINEL_REPLY_SECONDS,
    }
    return RedisSentinelBroker(
        sentinels=cast(list[tuple[str, int]], url.seeds),
        sentinel_master_name=cast(str, url.sentinel_name),
        sentinel_kwargs=sentinel_options,
        **options,
    )


async def follow_sentinel(broker: RedisSentinelBroker) -> None:
    """Asks Sentinel for the primary. If it has changed, redis-py reconnects after each read."""
    pool: Any = (await broker.connect()).connection_pool  # A SentinelConnectionPool.
    try:
        await pool.get_master_address()
    except RedisError as error:
        raise RedisUnavailableError(describe(error)) from None
