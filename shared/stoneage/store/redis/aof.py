"""Rewriting Redis's append-only file, which until then remembers whatever was deleted."""

import asyncio
from collections.abc import Iterable

from redis.exceptions import ResponseError

from stoneage.store.redis.client import Redis

POLL_SECONDS = 0.05
REWRITE_SECONDS = 600


class RewriteError(Exception):
    pass


async def rewrite_files(redis: Redis, partitions: Iterable[int]) -> None:
    """On each primary that keeps one. Returns once the old files are gone."""
    primaries = {await redis.primary(partition): partition for partition in partitions}
    try:
        async with asyncio.timeout(REWRITE_SECONDS):
            for partition in primaries.values():
                # A rewrite that is already under way may have started before the deletion.
                if (await _info_when_idle(redis, partition)).get("aof_enabled") != "1":
                    continue
                await redis.call(partition, "BGREWRITEAOF")
                info = await _info_when_idle(redis, partition)
                if info.get("aof_last_bgrewrite_status") != "ok":
                    raise RewriteError("the rewrite failed; Redis's log says why")
    except ResponseError as error:
        raise RewriteError(str(error)) from None
    except TimeoutError:
        raise RewriteError(f"the rewrite has not ended after {REWRITE_SECONDS} s") from None


async def _info_when_idle(redis: Redis, partition: int) -> dict[str, str]:
    while True:
        text = (await redis.call(partition, "INFO", "persistence")).decode()
        facts = dict(line.split(":", 1) for line in text.splitlines() if ":" in line)
        if "1" not in (facts.get("aof_rewrite_in_progress"), facts.get("aof_rewrite_scheduled")):
            return facts
        await asyncio.sleep(POLL_SECONDS)
