"""When the table should next look at each game, and the record of when it last did."""

from stoneage.history.downtime import Downtime
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall

MAX_DOWNTIMES = 1_000


async def sweep(
    redis: Redis,
    partition: int,
    now_ms: int,
    copy: str,
    *,
    outage_ms: int,
    max_skew_ms: int,
    recheck_ms: int,
    limit: int,
) -> bool:
    """Sends the table a `Check` for up to `limit` due games, and puts each off by `recheck_ms`.

    More than `outage_ms` since the last sweep is an outage: every game with a clock is then due.
    If time has gone back by more than `max_skew_ms`, every game is due. Gives False, and does
    nothing, if another copy is sweeping by a clock that differs from this one's.
    """
    keys, call = keys_of(partition), FunctionCall("sweep")
    command = call.command(
        due=call.key(keys.due),
        clocks=call.key(keys.clocks),
        sweep_times=call.key(keys.sweep_times),
        downtimes=call.key(keys.downtimes),
        inbox=call.key(keys.inbox("table")),
        now_ms=now_ms,
        copy=copy,
        outage_ms=outage_ms,
        max_skew_ms=max_skew_ms,
        max_downtimes=MAX_DOWNTIMES,
        recheck_ms=recheck_ms,
        limit=limit,
    )
    return bool(await redis.call(partition, *command))


async def downtimes(redis: Redis, partition: int) -> tuple[int, list[Downtime]]:
    """The time of the last sweep, and the latest outages. One whose start is unknown is from 0."""
    keys = keys_of(partition)
    swept, flat = await redis.pipeline(
        partition,
        [("HGET", keys.sweep_times, "at"), ("ZRANGE", keys.downtimes, 0, -1, "WITHSCORES")],
    )
    periods = zip(flat[::2], flat[1::2], strict=True)
    return int(swept or 0), [Downtime(int(start), int(float(end))) for start, end in periods]
