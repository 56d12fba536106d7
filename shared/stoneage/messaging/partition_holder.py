"""Holding this copy's share of a service's partitions, and reading only those."""

import asyncio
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


class Reader(Protocol):
    """Reads one stream or channel of a partition. It may be started again after it has stopped."""

    def start(self) -> None: ...

    async def stop(self) -> None:
        """Finishes what is being handled, and takes no more."""


class PartitionHolder:
    """While Redis cannot be asked, a copy goes on reading the partitions that it had."""

    def __init__(
        self, context: Context, service: str, readers_for: Callable[[int], Sequence[Reader]]
    ) -> None:
        self.held: set[int] = set()
        self._context = context
        self._service = service
        self._readers_for = readers_for
        self._readers: dict[int, Sequence[Reader]] = {}
        # The service's running copies, as of the last renewal.
        self._copies: frozenset[str] = frozenset()
        self._gauge = metrics.PARTITIONS_HELD.labels(service)

    async def renew(self) -> None:
        """Renews the lease, and returns once this copy holds exactly its share."""
        context = self._context
        # A copy whose handler hangs lets its lease run out, so that another copy takes over.
        while all(service != self._service for service, _ in context.health.stalled()):
            wanted = self._share()
            await self._hand_over(self.held - wanted)
            running = await leases.renew(context.redis, self._service, context.copy_id, wanted)
            granted, self._copies = running[context.copy_id], frozenset(running)
            await self._hand_over(self.held - granted)
            self._start_reading(granted - self.held)
            if self._share() == granted:
                return
            if self._share() == wanted:
                await asyncio.sleep(WAIT_FOR_HANDOVER_SECONDS)

    async def release(self) -> None:
        await self._stop_reading(set(self.held))
        with suppress(RedisUnavailableError, TimeoutError):
            async with asyncio.timeout(RELEASE_SECONDS):
                await leases.release(self._context.redis, self._service, self._context.copy_id)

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
        self.held |= partitions
        self._gauge.set(len(self.held))

    async def _hand_over(self, partitions: Set[int]) -> None:
        """Finishing a batch can outlast the lease, so that is renewed meanwhile for the rest.

        If it ran out, the deal would change again, and busy copies would never stop swapping.
        """
        if not partitions:
            return
        context, kept = self._context, self.held - partitions
        stopping = asyncio.create_task(self._stop_reading(partitions))
        try:
            while not (await asyncio.wait([stopping], timeout=RENEW_EVERY_SECONDS))[0]:
                with suppress(RedisUnavailableError):
                    await leases.renew(context.redis, self._service, context.copy_id, kept)
            await stopping
        finally:
            stopping.cancel()

    async def _stop_reading(self, partitions: Set[int]) -> None:
        if partitions:
            readers = [reader for each in partitions for reader in self._readers[each]]
            await asyncio.gather(*[reader.stop() for reader in readers])
            self.held -= partitions
            self._gauge.set(len(self.held))
