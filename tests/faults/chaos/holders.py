"""The check that each partition of each service ends up with exactly one holder."""

import asyncio
import time

from stoneage.catalog import INBOXES
from tests.faults.rig.checks import Finding
from tests.support.waiting import PATIENCE_SECONDS

# A copy that reads a stream asks Redis for entries more often than this.
READING_MS = 2_000


async def until_held(deployment):
    """Waits until the running copies share all partitions. Gives what is wrong if they never do."""
    return await _until_none(lambda: _unheld(deployment))


async def check_holders(deployment):
    """A lease alone proves little, so this also asks Redis which copies read each inbox."""
    return await until_held(deployment) or await _until_none(lambda: _other_readers(deployment))


async def _until_none(findings):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (found := [each async for each in findings()]) and time.monotonic() < deadline:
        await asyncio.sleep(0.1)
    return found


async def _unheld(deployment):
    for service in INBOXES:
        holders = await deployment.holders(service)
        running = {copy.id for copy in deployment.processes(service)}
        if set(holders) != running:
            yield Finding("holder", service, f"{holders} hold its partitions, and {running} run")


async def _other_readers(deployment):
    for service in INBOXES:
        for keys, holder in zip(deployment.keys, await deployment.holders(service), strict=True):
            consumers = await deployment.ask("XINFO CONSUMERS", keys.inbox(service), service)
            readers = [each["name"].decode() for each in consumers if each["idle"] < READING_MS]
            if readers != [holder]:
                detail = f"{holder} holds it, and {readers} read it"
                yield Finding("holder", keys.inbox(service), detail)
