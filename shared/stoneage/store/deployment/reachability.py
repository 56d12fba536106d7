"""Whether Redis can be reached."""

from stoneage.store.redis.client import Redis


async def ping_partitions(redis: Redis, partitions: int) -> None:
    """Raises RedisUnavailableError unless the primary of every partition answers."""
    for partition in range(partitions):
        await redis.call(partition, "PING")
