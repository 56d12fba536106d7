"""Finding the address of a partition's primary: one node, under Sentinel, or in a cluster.

This asks one question through redis-py's plain client, and not through its `Sentinel` or
`RedisCluster`. `tests/faults/test_redis_py.py` shows what those would get wrong:

- `Sentinel` names the old primary until a failover has dealt with the last replica, and its
  connections keep writing there. Those writes are lost.
- `RedisCluster` cannot start while its first primary is down, though most partitions are up. Its
  pipelines send WAIT to another node than the write that is to be waited for.
"""

import asyncio
from typing import Any

from redis.asyncio import Redis as RedisClient
from redis.crc import key_slot
from redis.exceptions import RedisError, ResponseError

from stoneage.store.partitions import hash_tag
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.pool import connection_pool
from stoneage.store.redis.url import Address, RedisUrl

LOOKUP_SECONDS = 1.5


class Discovery:
    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        # Whom to ask, in order: the URL's hosts, and any other nodes of their cluster.
        self._seeds = list(url.seeds)

    async def primary(self, partition: int) -> Address:
        problem = "no node knows the primary"
        for seed in list(self._seeds):
            try:
                async with asyncio.timeout(LOOKUP_SECONDS):
                    if address := await self._ask(seed, partition):
                        return address
            except (RedisError, OSError) as error:
                problem = str(error) or "no answer"
            # Ask the others first next time.
            self._seeds.sort(key=seed.__eq__)
        raise RedisUnavailableError(f"cannot reach Redis at {self._url}: {problem}")

    def rotate(self) -> None:
        """Asks another seed first next time. One that is cut off gives outdated answers."""
        self._seeds.append(self._seeds.pop(0))

    async def _ask(self, seed: Address, partition: int) -> Address | None:
        name = self._url.sentinel_name
        options = self._url.sentinel_options if name else {}
        async with RedisClient.from_pool(connection_pool(self._url, seed, **options)) as client:
            if name:
                found: Any = await client.sentinel_get_master_addr_by_name(
                    name, return_responses=True
                )
                return Address(found[0].decode(), found[1]) if found else None
            try:
                slot_ranges = await client.cluster("SLOTS")
            except ResponseError:
                return seed  # It is not a cluster.
        return self._read_slots(slot_ranges, seed, partition)

    def _read_slots(self, slot_ranges: Any, seed: Address, partition: int) -> Address | None:
        """Finds the partition's primary in a reply to CLUSTER SLOTS, and updates the seeds."""
        slot, primary = key_slot(hash_tag(partition).encode()), None
        known = list(self._url.seeds)
        for first, last, *nodes in slot_ranges:
            # A node with no host has the host of the one that answered.
            members = [
                Address((host or b"").decode() or seed.host, port) for host, port, *_ in nodes
            ]
            known += members
            if first <= slot <= last:
                primary = members[0]
        # In their old order, without the nodes that have left.
        self._seeds = [each for each in dict.fromkeys(self._seeds + known) if each in known]
        return primary
