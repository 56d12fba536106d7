"""A service's consumer group on one stream: creating it, claiming entries, and its backlog.

New entries are read by FastStream (see `stoneage.messaging`). These are the other commands.
"""

from contextlib import suppress
from typing import NamedTuple, Self

from redis.exceptions import ResponseError

from stoneage.store.keys import keys_of
from stoneage.store.queues.inbox import RawEntry
from stoneage.store.redis.client import Redis, pairs
from stoneage.store.redis.errors import RedisUnavailableError

# Where a scan of the pending entries begins, and what Redis answers when the scan is complete.
SCAN_START = b"0-0"


class ConsumerGroup(NamedTuple):
    """A group is named after its service. Each running copy of the service is one consumer."""

    partition: int
    stream: str
    name: str

    @classmethod
    def on_inbox(cls, partition: int, service: str) -> Self:
        return cls(partition, keys_of(partition).inbox(service), service)

    @classmethod
    def on_feed(cls, partition: int, service: str) -> Self:
        return cls(partition, keys_of(partition).feed, service)

    @property
    def reads_feed(self) -> bool:
        return self.stream == keys_of(self.partition).feed


async def create(redis: Redis, group: ConsumerGroup) -> None:
    """Creates the group at the start of its stream, and the stream too, unless they exist."""
    try:
        await redis.call(
            group.partition, "XGROUP", "CREATE", group.stream, group.name, "0", "MKSTREAM"
        )
    except ResponseError as error:
        if "BUSYGROUP" not in str(error):
            raise RedisUnavailableError(f"{group.stream}: {error}") from None


async def claim(
    redis: Redis, group: ConsumerGroup, consumer: str, *, idle_ms: int, cursor: bytes, count: int
) -> tuple[bytes, list[RawEntry]]:
    """Takes over entries that any consumer read `idle_ms` ago or more and has not acknowledged.

    Returns the cursor for the next call, and the entries. A missing group has none.
    """
    try:
        cursor, entries, *_ = await redis.call(
            group.partition,
            *("XAUTOCLAIM", group.stream, group.name, consumer, idle_ms, cursor, "COUNT", count),
        )
    except ResponseError as error:
        if "NOGROUP" in str(error):
            return SCAN_START, []
        raise RedisUnavailableError(f"{group.stream}: {error}") from None
    return cursor, [RawEntry(entry_id, pairs(fields or ())) for entry_id, fields in entries]


async def lag(redis: Redis, group: ConsumerGroup) -> int:
    """How many entries the group has yet to acknowledge."""
    # Handled entries are deleted from an inbox, so its length is its lag. The feed keeps them.
    if group.reads_feed:
        with suppress(ResponseError):
            groups = await redis.call(group.partition, "XINFO", "GROUPS", group.stream)
            for found in map(pairs, groups):
                if found[b"name"] == group.name.encode() and found[b"lag"] is not None:
                    return int(found[b"lag"] + found[b"pending"])
    return int(await redis.call(group.partition, "XLEN", group.stream))


async def remove_idle_consumers(redis: Redis, group: ConsumerGroup, idle_ms: int) -> None:
    """Redis remembers a consumer for ever, and every restart of a service adds one."""
    partition, stream, name = group
    with suppress(ResponseError):  # The group does not exist just now.
        for consumer in map(pairs, await redis.call(partition, "XINFO", "CONSUMERS", stream, name)):
            if not consumer[b"pending"] and consumer[b"idle"] > idle_ms:
                await redis.call(
                    partition, "XGROUP", "DELCONSUMER", stream, name, consumer[b"name"]
                )
