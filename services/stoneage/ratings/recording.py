"""Taking the results of ended games from their logs to the database."""

import asyncio

from stoneage.archive.files import ArchiveError
from stoneage.database import rerating, results
from stoneage.history.formats import NewerReleaseError
from stoneage.history.ids import GameId
from stoneage.history.results import Result, result_of
from stoneage.observability.logs import describe, logger
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events import unrecorded
from stoneage.store.events.packing import DamagedEntryError
from stoneage.store.events.records import live_records

GAMES_AT_ONCE = 20
# Between the transactions of a long run, so that SQLite's other writers get their turn.
PAUSE_SECONDS = 0.05
# How long until a game that still runs, or that cannot be read, is looked at again.
RECHECK_MS = 120_000
# ValueError is a commit that does not parse.
UNREADABLE = (ArchiveError, DamagedEntryError, NewerReleaseError, ValueError)


async def read_result(context: Context, game: GameId) -> Result | None:
    """None for a game that still runs, or is nowhere."""
    stored = await context.logs.live(game) or await context.logs.archived(game)
    return result_of(stored) if stored else None


async def record_ended(context: Context, partition: int, games: unrecorded.Due) -> None:
    """Records those that have ended, and puts off the others. Safe to repeat."""
    redis, ended, later = context.redis, [], {}
    records = await live_records(redis, partition, list(games))
    for game in games:
        try:
            if game in records and not records[game].over:
                later[game] = games[game]
            elif result := await read_result(context, game):
                ended.append(result)
        except UNREADABLE as error:
            logger("ratings").error("could not read a result", game=game, error=describe(error))
            await unrecorded.add(redis, game, now_ms() + RECHECK_MS)
    if ended:
        await context.database.write(results.record_and_rerate, ended)
    await unrecorded.settle(redis, partition, later, until_ms=now_ms() + RECHECK_MS)
    await unrecorded.settle(redis, partition, {g: at for g, at in games.items() if g not in later})


async def rate_stale_games(context: Context) -> None:
    """Until none is left. Any number of processes may do this at once."""
    while await context.database.read(rerating.has_stale):
        await context.database.write(rerating.rate_stale)
        await asyncio.sleep(PAUSE_SECONDS)
