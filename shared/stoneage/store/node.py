"""What a partition's primary says of itself: its memory, its replicas and how it persists."""

import time
from typing import NamedTuple

from redis.exceptions import ResponseError

from stoneage.store.errors import RedisAwayError
from stoneage.store.redis import Redis
from stoneage.store.topology import Address

FRESH_SECONDS = 1.0
OLDEST_REDIS = (7, 0)
WAITAOF_SINCE = (7, 2)


class Node(NamedTuple):
    version: tuple[int, ...]
    used_memory: int
    max_memory: int
    eviction: str
    replicas: int
    append_only: bool
    # None where CONFIG is not allowed, as at most hosted services.
    fsync: str | None

    @property
    def must_wait_for_disk(self) -> bool:
        """Whether a reply can leave before the disk has the write, and WAITAOF can mend that."""
        return self.append_only and self.fsync == "everysec" and self.version >= WAITAOF_SINCE

    def warnings(self) -> list[str]:
        found = []
        if self.eviction != "noeviction":
            found.append(f"Redis evicts keys ({self.eviction}): set maxmemory-policy noeviction")
        if not self.append_only:
            found.append("Redis does not persist every write: set appendonly yes")
        elif self.fsync is None:
            found.append("Redis does not show its configuration: make sure of appendfsync always")
        elif self.fsync != "always":
            found.append(f"Redis has appendfsync {self.fsync}: set appendfsync always")
        return found


class Nodes:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._seen: dict[int, tuple[float, Address | None, Node]] = {}
        self._hidden_config: set[Address] = set()

    async def of(self, partition: int) -> Node:
        seen = self._seen.get(partition)
        address = self._redis.known_primary(partition)
        if seen and seen[1] == address and time.monotonic() - seen[0] < FRESH_SECONDS:
            return seen[2]
        if seen and seen[1] == address:
            # One caller asks; the others go on with what is known.
            self._seen[partition] = (time.monotonic(), *seen[1:])
        node = await self._ask(partition)
        self._seen[partition] = (time.monotonic(), self._redis.known_primary(partition), node)
        return node

    async def _ask(self, partition: int) -> Node:
        sections = ("server", "memory", "persistence", "replication")
        text = (await self._redis.call(partition, "INFO", *sections)).decode()
        info = dict(line.split(":", 1) for line in text.splitlines() if ":" in line)
        return Node(
            version=tuple(map(int, info["redis_version"].split(".")[:2])),
            used_memory=int(info["used_memory"]),
            max_memory=int(info.get("maxmemory", 0)),
            eviction=info.get("maxmemory_policy", "noeviction"),
            replicas=text.count("state=online"),
            append_only=info.get("aof_enabled") == "1",
            fsync=await self._fsync(partition),
        )

    async def _fsync(self, partition: int) -> str | None:
        address = await self._redis.primary(partition)
        if address in self._hidden_config:
            return None
        try:
            reply = await self._redis.call(partition, "CONFIG", "GET", "appendfsync")
        except (ResponseError, RedisAwayError) as error:
            if isinstance(error, RedisAwayError) and "NoPermission" not in str(error):
                raise
            self._hidden_config.add(address)
            return None
        return reply[1].decode() if reply else None
