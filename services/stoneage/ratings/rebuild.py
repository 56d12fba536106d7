"""Making history and ratings again from the logs and the archive, in place, while games go on."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import islice

from stoneage.database import claims, rerating, results
from stoneage.history.ids import GameId
from stoneage.history.results import Result
from stoneage.ratings.recording import GAMES_AT_ONCE, UNREADABLE, rate_stale_games, read_result
from stoneage.runtime.context import Context


async def rebuild_ratings(context: Context) -> int:
    """Gives the number of results that were found."""
    database, found = context.database, await record_all(context)
    after: str | None = ""
    while after is not None:
        after = await database.write(rerating.mark_all_stale, after)
    await rate_stale_games(context)
    await database.write(rerating.drop_baseless)
    return found


async def record_all(context: Context) -> int:
    """Records every ended game of an account. One that cannot be read keeps the result it has."""
    found = 0
    async for games in _all_games(context):
        claimed = await context.database.read(claims.of_games, games)
        ended: list[Result] = []
        for game in games:
            with suppress(*UNREADABLE):
                result = await read_result(context, game)
                if result and (game in claimed or any(seat.account for seat in result.seats)):
                    ended.append(result)
        if ended:
            await context.database.write(results.record, ended)
        found += len(ended)
    return found


async def _all_games(context: Context) -> AsyncIterator[list[GameId]]:
    """The archive comes last, so a game that moves there meanwhile is not missed."""
    for partition in context.partitions:
        async for games in context.logs.live_games(partition):
            for start in range(0, len(games), GAMES_AT_ONCE):
                yield games[start : start + GAMES_AT_ONCE]
    archived = context.archive.games()
    while some := await asyncio.to_thread(lambda: list(islice(archived, GAMES_AT_ONCE))):
        yield some
