"""Moving audited games out of Redis. A slow or absent archive holds up no signature."""

import asyncio
from itertools import islice

from prometheus_client import Counter

from stoneage.archive.files import ArchiveError
from stoneage.audit.erasing import write_to_archive
from stoneage.audit.signing import is_audited
from stoneage.observability.logs import describe, logger
from stoneage.runtime.context import Context

ARCHIVED = Counter("stoneage_games_archived", "Ended games moved from Redis to the archive.")
FAILURES = Counter("stoneage_archive_failures", "Failed tries at archiving a game.")

GAMES_AT_ONCE = 4
MAX_WAITING = 100_000


class Archiver:
    """Forgetting a game loses nothing: the table reminds us until it has left Redis."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._waiting: dict[str, None] = {}
        self._wanted = asyncio.Event()

    def want(self, game: str) -> None:
        if len(self._waiting) < MAX_WAITING:
            self._waiting[game] = None
        self._wanted.set()

    async def move_some(self) -> None:
        """Waits until there is a game to move."""
        while not self._waiting:
            self._wanted.clear()
            await self._wanted.wait()
        games = list(islice(self._waiting, GAMES_AT_ONCE))
        outcomes = await asyncio.gather(*map(self._move, games), return_exceptions=True)
        for game in games:
            del self._waiting[game]
        for outcome in outcomes:
            if outcome is not None:
                raise outcome

    async def _move(self, game: str) -> None:
        context = self._context
        # A game whose record changes while it is being copied is copied again.
        while (stored := await context.logs.live(game)) and is_audited(stored.record):
            try:
                await write_to_archive(context, stored)
            except ArchiveError as error:
                FAILURES.inc()
                logger("audit").error("could not archive", game=game, error=describe(error))
                return
            if await context.logs.remove_archived(stored):
                context.games.drop(game)
                ARCHIVED.inc()
                logger("audit").info("archived", game=game, seq=stored.record.seq)
                return
