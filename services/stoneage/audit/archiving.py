"""Moving audited games out of Redis, in a task of its own so that signing never waits for it."""

import asyncio
from contextlib import suppress
from itertools import islice

from prometheus_client import Counter

from stoneage.archive.files import ArchiveError
from stoneage.audit.erasing import write_to_archive
from stoneage.history.ids import GameId
from stoneage.observability.logs import describe, logger
from stoneage.runtime.context import Context
from stoneage.store.deployment import marks
from stoneage.store.events.packing import DamagedEntryError
from stoneage.store.redis.errors import RedisUnavailableError

ARCHIVED = Counter("stoneage_games_archived", "Ended games moved from Redis to the archive.")
FAILURES = Counter("stoneage_archive_failures", "Failed tries at archiving a game.")

GAMES_AT_ONCE = 4
MAX_WAITING = 100_000


class Archiver:
    """Its queue is only in memory: the table repeats its reminder until a game has left Redis."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._waiting: dict[GameId, None] = {}
        self._has_work = asyncio.Event()

    def enqueue(self, game: GameId) -> None:
        if len(self._waiting) < MAX_WAITING:
            self._waiting[game] = None
        self._has_work.set()

    async def archive_batch(self) -> None:
        """Waits until a game is queued, and archives the first few."""
        while not self._waiting:
            self._has_work.clear()
            await self._has_work.wait()
        games = list(islice(self._waiting, GAMES_AT_ONCE))
        outcomes = await asyncio.gather(*map(self._archive, games), return_exceptions=True)
        for game in games:
            del self._waiting[game]
        for outcome in outcomes:
            if outcome is not None:
                raise outcome

    async def _archive(self, game: GameId) -> None:
        try:
            await self._move(game)
        except (ArchiveError, DamagedEntryError) as error:
            FAILURES.inc()
            logger("audit").error("could not archive", game=game, error=describe(error))

    async def _move(self, game: GameId) -> None:
        context = self._context
        # A game whose record changes while it is being copied is copied again.
        while (stored := await context.logs.live(game)) and stored.record.audited:
            await write_to_archive(context, stored)
            if await context.logs.remove_archived(stored):
                context.games.drop(game)
                ARCHIVED.inc()
                logger("audit").info("archived", game=game, seq=stored.record.seq)
                # A full Redis refuses this, and games must still leave it then.
                with suppress(RedisUnavailableError):
                    await marks.write(context.redis, last_archived=game)
                return
