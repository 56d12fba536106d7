"""A program counts as looking at a game while it has a socket open for its seat.

A page, whose socket has an `Origin`, may be in a tab that is out of sight. It reports over HTTP.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from starlette.types import Scope

from stoneage.history.ids import GameId, partition_of
from stoneage.history.record import Record
from stoneage.observability.tasks import spawn
from stoneage.rules.seats import SeatNumber
from stoneage.runtime.context import Context, now_ms
from stoneage.store.notices import looking, watchlist
from stoneage.store.notices.recipients import boxes_of
from stoneage.store.redis.errors import RedisUnavailableError


async def look_away(context: Context, game: GameId, seat: SeatNumber, tab: str) -> None:
    await looking.look_away(context.redis, game, seat, tab, _after_delay(context))


async def check_soon(context: Context, game: GameId) -> None:
    """For a seat that has just got somebody to tell. It may be its turn already."""
    await watchlist.watch(context.redis, partition_of(game), [game], _after_delay(context))


def _after_delay(context: Context) -> int:
    """A page that shows the table, or is being loaded again, needs a moment to say so."""
    return now_ms() + context.settings.notice_delay_seconds * 1000


@asynccontextmanager
async def while_open(
    context: Context, game: GameId, record: Record, seat: SeatNumber | None, scope: Scope
) -> AsyncIterator[None]:
    if seat not in boxes_of(record) or record.over or b"origin" in dict(scope["headers"]):
        yield
        return
    assert seat is not None
    tab = secrets.token_hex(8)

    async def renew() -> None:
        while True:
            await asyncio.sleep(looking.RENEW_SECONDS)
            with suppress(RedisUnavailableError):
                await looking.look(context.redis, game, seat, tab, now_ms())

    await looking.look(context.redis, game, seat, tab, now_ms())
    renewing = spawn("gateway", "looking", renew())
    try:
        yield
    finally:
        renewing.cancel()
        with suppress(RedisUnavailableError):
            await look_away(context, game, seat, tab)
