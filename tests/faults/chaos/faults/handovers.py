"""Faults that make partitions change hands."""

import asyncio
import signal
import time

from stoneage.catalog import INBOXES
from stoneage.store.deployment.leases import LEASE_MS, leases_key

# How long a fault waits for another copy to take over. Other faults may keep that from happening.
HANDOVER_SECONDS = 3 * LEASE_MS / 1000


async def join_and_leave(blow):
    deployment, service = blow.deployment, blow.rng.choice(INBOXES)
    async with blow.on(deployment.spares[service]) as (spare,):
        await deployment.start(spare)
        joined = await _until(deployment, service, lambda ids: spare.id and spare.id in ids)
        await asyncio.sleep(blow.seconds)
        await deployment.stop(spare, signal.SIGTERM)
    return joined


async def kill_holder(blow):
    """It stays away until another copy has its partitions."""
    deployment = blow.deployment
    if (holder := await _a_holder(blow)) is None:
        return False
    async with blow.on(holder):
        await deployment.stop(holder, signal.SIGKILL)
        replaced = await _until_replaced(deployment, holder)
        await deployment.start(holder)
    return replaced


async def freeze_holder(blow):
    """It wakes when another copy has its partitions, so that both believe that they hold them."""
    if (holder := await _a_holder(blow)) is None:
        return False
    async with blow.on(holder):
        holder.send(signal.SIGSTOP)
        replaced = await _until_replaced(blow.deployment, holder)
        holder.send(signal.SIGCONT)
    return replaced


async def delete_leases(blow):
    services = blow.rng.choice([INBOXES, [blow.rng.choice(INBOXES)]])
    with blow.in_force(", ".join(services)):
        return await blow.deployment.ask("DEL", *map(leases_key, services))


async def _a_holder(blow):
    """One that no other fault has, and whose service has another copy to take over."""
    deployment = blow.deployment
    for service in blow.rng.sample(INBOXES, len(INBOXES)):
        ids, copies = await deployment.holders(service), deployment.processes(service)
        holders = [copy for copy in copies if copy.id and copy.id in ids]
        if holders and not any(deployment.busy[copy].locked() for copy in copies):
            return blow.rng.choice(holders)
    return None


async def _until_replaced(deployment, holder):
    return await _until(deployment, holder.service, lambda ids: all(ids) and holder.id not in ids)


async def _until(deployment, service, condition):
    deadline = time.monotonic() + HANDOVER_SECONDS
    while not condition(await deployment.holders(service)):
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.1)
    return True
