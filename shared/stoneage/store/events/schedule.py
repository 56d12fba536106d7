"""When the table should next look at each game, and the record of when it last did."""

from typing import NamedTuple

from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall


class SweepTimes(NamedTuple):
    """Both are 0 while no game of the partition has a clock."""

    last_sweep_ms: int
    outage_ended_ms: int


async def sweep(
    redis: Redis, partition: int, now_ms: int, *, outage_ms: int, recheck_ms: int, limit: int
) -> None:
    """Sends the table a `Check` for up to `limit` due games, and puts each off by `recheck_ms`.

    More than `outage_ms` since the last sweep is an outage: every game with a clock is then due.
    """
    keys, call = keys_of(partition), FunctionCall("sweep")
    command = call.command(
        due=call.key(keys.due),
        clocks=call.key(keys.clocks),
        sweep_times=call.key(keys.sweep_times),
        inbox=call.key(keys.inbox("table")),
        now_ms=now_ms,
        outage_ms=outage_ms,
        recheck_ms=recheck_ms,
        limit=limit,
    )
    await redis.call(partition, *command)


async def sweep_times(redis: Redis, partition: int) -> SweepTimes:
    found = await redis.call(partition, "HMGET", keys_of(partition).sweep_times, "at", "resumed")
    return SweepTimes(*[int(each or 0) for each in found])
