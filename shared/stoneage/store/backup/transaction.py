"""Writing a restore's keys in transactions, so that an interrupted one leaves no half of a key."""

from collections.abc import Sequence

from stoneage.store.redis.client import Command, Redis

WRITE_SECONDS = 60


class WriteRefusedError(Exception):
    """Redis answered a write in a transaction with an error."""


async def write_atomically(redis: Redis, partition: int, writes: Sequence[Command]) -> None:
    replies = await redis.pipeline(partition, [("MULTI",), *writes, ("EXEC",)], WRITE_SECONDS)
    for reply in replies[-1]:
        if isinstance(reply, Exception):
            raise WriteRefusedError(f"Redis refused a write: {reply}")
