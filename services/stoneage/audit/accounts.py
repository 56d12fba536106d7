"""Audit's part in erasing an account: the archive, and Redis's files."""

import asyncio

from stoneage.audit.erasing import READS_AT_ONCE, erase_in_archive
from stoneage.observability.logs import describe, logger
from stoneage.runtime.context import Context, now_ms
from stoneage.store.people import erasures
from stoneage.store.people.erasures import Seat
from stoneage.store.redis.aof import RewriteError, rewrite_files
from stoneage.store.redis.errors import RedisUnavailableError

LOOK_EVERY_SECONDS = 0.5
RETRY_AFTER_MS = 60_000
# A rewrite is heavy work, and anyone can make an account and erase it.
REWRITE_EVERY_SECONDS = 3600.0


async def erase_waiting_seats(context: Context) -> None:
    while seats := (await erasures.due_seats(context.redis, now_ms()))[:READS_AT_ONCE]:
        await asyncio.gather(*[erase_seat(context, seat) for seat in seats])


async def erase_seat(context: Context, seat: Seat) -> bool:
    """If the archive fails, the seat keeps waiting."""
    if error := await erase_in_archive(context, seat.game, seat.seat):
        logger("audit").error("could not erase a name", game=seat.game, error=describe(error))
        await erasures.add_seat(context.redis, seat, now_ms() + RETRY_AFTER_MS)
    else:
        await erasures.finish_seat(context.redis, seat)
    return error is None


async def rewrite_redis_files(context: Context) -> None:
    if await erasures.take_files_to_rewrite(context.redis):
        try:
            await rewrite_files(context.redis, context.partitions)
        except (RewriteError, RedisUnavailableError) as error:
            logger("audit").warning(
                "Redis's files hold erased names until it rewrites them", error=describe(error)
            )
