"""Leases on partitions: each partition of a service is read by one copy at a time.

A lease only saves work. Two copies that both believe that they hold a partition do no harm, since
an append succeeds only if the game is still as its writer saw it. So leases are never written to
the disk or to a replica, and are simply taken again after a restart or a failover.
"""

from collections.abc import Collection, Iterable

from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall

# A copy that has not renewed its lease for this long, by Redis's clock, has lost it.
LEASE_MS = 1_500

# Each running copy of a service, and the partitions that it holds.
Leases = dict[str, frozenset[int]]


def leases_key(service: str) -> str:
    return keys_of(META).named(f"copies:leases:{service}")


async def renew(redis: Redis, service: str, copy: str, wanted: Collection[int]) -> Leases:
    """Keeps or takes the wanted partitions that no other copy holds, and frees any others."""
    return await _call(redis, "renew_lease", service, copy=copy, wanted=list(wanted))


async def release(redis: Redis, service: str, copy: str) -> None:
    await redis.call(META, "HDEL", leases_key(service), copy)


async def assignment(
    redis: Redis, services: Iterable[str], partitions: range
) -> dict[str, dict[int, str | None]]:
    """The copy that holds each partition of each service; None where no copy does."""
    found = {}
    for service in services:
        leases = await _call(redis, "list_leases", service)
        holders = {partition: copy for copy, held in leases.items() for partition in held}
        found[service] = {partition: holders.get(partition) for partition in partitions}
    return found


async def _call(redis: Redis, function: str, service: str, **arguments: object) -> Leases:
    call = FunctionCall(function)
    command = call.command(leases=call.key(leases_key(service)), lease_ms=LEASE_MS, **arguments)
    return {copy.decode(): frozenset(held) for copy, held in await redis.call(META, *command)}
