"""The archived games that this process has read lately.

Only its names ever change in an archived game. Whoever erases one marks its seat in Redis first,
and the mark lasts far longer than a game is kept here, so an erased name is gone at once.
"""

import asyncio
from collections.abc import Sequence

from cachetools import TTLCache

from stoneage.archive.files import Archive
from stoneage.history.commit import Entry
from stoneage.history.ids import GameId
from stoneage.history.stored_game import StoredGame
from stoneage.store.events.erasure import without_erased
from stoneage.store.redis.client import Redis
from stoneage.store.shared_cache import SharedCache

MAX_BYTES = 32_000_000
# A file that somebody changes or deletes by hand is noticed after this long.
KEEP_SECONDS = 300
# What Python needs for an entry beyond its text.
_BYTES_AN_ENTRY = 120


class ArchiveCache:
    def __init__(self, redis: Redis, archive: Archive) -> None:
        self._redis = redis
        self._archive = archive
        self._games = SharedCache[GameId, StoredGame | None](
            TTLCache(MAX_BYTES, KEEP_SECONDS, getsizeof=_size)
        )

    def __contains__(self, game: GameId) -> bool:
        return game in self._games.kept

    async def game(self, game: GameId) -> StoredGame | None:
        stored = await self._read(game)
        return None if stored is None else await without_erased(self._redis, stored)

    async def entries(self, game: GameId) -> Sequence[Entry]:
        stored = await self._read(game)
        return [] if stored is None else stored.entries

    async def _read(self, game: GameId) -> StoredGame | None:
        return await self._games.get(game, lambda: asyncio.to_thread(self._archive.read, game))


def _size(game: StoredGame | None) -> int:
    entries = game.entries if game else ()
    return sum(len(commit) + len(private) + _BYTES_AN_ENTRY for commit, private in entries)
