"""Faults of the disks under Redis, the archive and the logs."""

import asyncio
import math
import signal
import time
from contextlib import suppress

from stoneage.archive.files import SUFFIX
from tests.support.waiting import eventually

PAGE_BYTES = 4096
# Under other faults it can take this long until audit first tries to archive an ended game.
ARCHIVE_SECONDS = 15.0
REDIS_WRITE_SECONDS = 2.0


async def fill_redis_disk(blow):
    """With `appendfsync always`, Redis ends at the first write that fails."""
    deployment, disk = blow.deployment, blow.deployment.disks["Redis"]
    async with blow.on(deployment.node) as (node,):
        await _keep_full(disk, lambda: not node.alive, REDIS_WRITE_SECONDS)
        hit = node.search_log("No space left|Short write")
        # It may be just about to end.
        node.signal_to_end(signal.SIGKILL)
        await eventually(lambda: not node.alive)
        disk.free()
        await deployment.start(node)
    return bool(hit)


async def fill_log_disk(blow):
    deployment = blow.deployment
    async with blow.on(deployment.disks["logs"]) as (disk,):
        deployment.logs_full_until, moves = math.inf, deployment.play.players.moves
        await asyncio.to_thread(disk.fill)
        # A log could still grow to the end of its last block.
        for copy in deployment.services.copies:
            with suppress(OSError), copy.log.open("ab", buffering=0) as log:
                log.write(b"\n".rjust(-log.tell() % PAGE_BYTES))
        await asyncio.sleep(blow.seconds)
        disk.free()
        deployment.logs_full_until = time.time()
        # A gateway logs each move.
        return deployment.play.players.moves - moves


async def fill_archive_disk(blow):
    """It stays full until a write to it has failed."""
    deployment = blow.deployment
    await deployment.play.players.resigned_game(blow.rng)
    async with blow.on(deployment.disks["archive"]) as (disk,):
        failed = _watch_audit(deployment, "No space left")
        try:
            return await _keep_full(disk, failed, ARCHIVE_SECONDS)
        finally:
            disk.free()


async def obstruct_archive(blow):
    """A folder stands where an ended game's file must go, until a write has failed on it."""
    deployment = blow.deployment
    game = await deployment.play.players.resigned_game(blow.rng)
    path = deployment.services.settings["archive"] / game.id[-2:] / f"{game.id}{SUFFIX}"
    failed = _watch_audit(deployment, f"cannot write {game.id} to the archive")
    deployment.obstructed.add(game.id)
    try:
        path.mkdir(parents=True)
    except FileExistsError:
        return False
    with blow.in_force(game.id):
        try:
            return await _wait_for(failed, ARCHIVE_SECONDS)
        finally:
            path.rmdir()


def _watch_audit(deployment, text):
    """A condition: whether a copy of audit has logged the text since this call."""
    sizes = {copy: copy.log.stat().st_size for copy in deployment.services.of("audit")}
    return lambda: any(text in copy.output_since(size) for copy, size in sizes.items())


async def _keep_full(disk, condition, seconds):
    await asyncio.to_thread(disk.fill)
    return await _wait_for(lambda: condition() or disk.fill(), seconds)


async def _wait_for(condition, seconds):
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
    return met
