"""Leasing this copy's share of a service's partitions, and reading only those."""

import asyncio
import time
from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from typing import Protocol

from stoneage.messaging.balancing import deal
from stoneage.observability import metrics
from stoneage.runtime.context import Context
from stoneage.store.deployment import leases
from stoneage.store.redis.errors import RedisUnavailableError

RENEW_EVERY_SECONDS = 0.4
# How soon a copy asks again for a partition that another copy is about to hand over.
WAIT_FOR_HANDOVER_SECONDS = 0.05
# How long a stopping copy waits for Redis to free its partitions. They are freed anyway soon after.
RELEASE_SECONDS = 0.5
# A copy gives up its lease on a partition that it has failed to read for this long.
GIVE_UP_SECONDS = 2.0
# Every copy reads a partition that it has seen no lease on for this long.
ORPHAN_SECONDS = 3.0


class Reader(Protocol):
    """Reads one stream or channel of a partition. It may be started again after it has stopped."""

    # By the monotonic clock. None while it works.
    failing_since: float | None

    def start(self) -> None: ...

    async def stop(self) -> None:
        """Finishes what is being handled, and takes no more."""


class PartitionLease:
    """No partition stays unread for want of a lease.

    In a cluster, the node with the leases may be down, or one copy may be cut off from one node.
    The partitions concerned are then read by every copy, until a lease on them is seen again.
    """

    def __init__(
        self, context: Context, service: str, readers_for: Callable[[int], Sequence[Reader]]
    ) -> None:
        self.reading: set[int] = set()
        self._context = context
        self._service = service
        self._readers_for = readers_for
        self._readers: dict[int, Sequence[Reader]] = {}
        # The service's running copies, as of the last renewal.
        self._copies: frozenset[str] = frozenset()
        self._granted: frozenset[int] = frozenset()
        # When any copy was last seen to have a lease on each partition.
        self._leased_at: dict[int, float] = {}
        self._gauge = metrics.PARTITIONS_HELD.labels(service)

    async def renew(self) -> None:
        """Renews the lease, and returns once this copy holds exactly its share."""
        context = self._context
        # A copy whose handler hangs lets its lease run out, so that another copy takes over.
        while all(service != self._service for service, _ in context.health.stalled()):
            wanted = self._share() - self._failing()
            await self._hand_over(self.reading - self._share() - self._orphans())
            try:
                await self._ask_for(wanted)
            except RedisUnavailableError:
                self._start_reading(self._orphans() - self.reading)
                raise
            to_read = self._granted | self._orphans() | (self._share() & self._failing())
            await self._hand_over(self.reading - to_read)
            self._start_reading(to_read - self.reading)
            if (now_wanted := self._share() - self._failing()) == self._granted:
                return
            if now_wanted == wanted:
                await asyncio.sleep(WAIT_FOR_HANDOVER_SECONDS)

    async def release(self) -> None:
        await self._stop_reading(set(self.reading))
        with suppress(RedisUnavailableError, TimeoutError):
            async with asyncio.timeout(RELEASE_SECONDS):
                await leases.release(self._context.redis, self._service, self._context.copy_id)

    async def _ask_for(self, wanted: Set[int]) -> None:
        copy = self._context.copy_id
        running = await leases.renew(self._context.redis, self._service, copy, wanted)
        self._granted, self._copies = running[copy], frozenset(running)
        self._leased_at |= dict.fromkeys(frozenset().union(*running.values()), time.monotonic())

    def _failing(self) -> set[int]:
        long_ago = time.monotonic() - GIVE_UP_SECONDS
        return {
            partition
            for partition in self.reading
            for reader in self._readers[partition]
            if reader.failing_since is not None and reader.failing_since < long_ago
        }

    def _orphans(self) -> set[int]:
        now, seen = time.monotonic(), self._leased_at.setdefault
        return {each for each in self._context.partitions if now - seen(each, now) > ORPHAN_SECONDS}

    def _share(self) -> frozenset[int]:
        if not self._copies:
            return frozenset()
        return deal(self._copies, len(self._context.partitions))[self._context.copy_id]

    def _start_reading(self, partitions: Set[int]) -> None:
        for partition in partitions:
            if partition not in self._readers:
                self._readers[partition] = self._readers_for(partition)
            for reader in self._readers[partition]:
                reader.start()
        self.reading |= partitions
        self._gauge.set(len(self.reading))

    async def _hand_over(self, partitions: Set[int]) -> None:
        """Finishing a batch can outlast the lease, so that is renewed meanwhile for the rest.

        If it ran out, the deal would change again, and busy copies would never stop swapping.
        """
        if not partitions:
            return
        kept = self._granted - partitions
        stopping = asyncio.create_task(self._stop_reading(partitions))
        try:
            while not (await asyncio.wait([stopping], timeout=RENEW_EVERY_SECONDS))[0]:
                with suppress(RedisUnavailableError):
                    await self._ask_for(kept)
            await stopping
        finally:
            stopping.cancel()

    async def _stop_reading(self, partitions: Set[int]) -> None:
        if partitions:
            readers = [reader for each in partitions for reader in self._readers[each]]
            await asyncio.gather(*[reader.stop() for reader in readers])
            self.reading -= partitions
            self._gauge.set(len(self.reading))
