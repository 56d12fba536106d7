"""Making views durable a moment after they were shown, so that no move waits for that sync.

The entries of the feed that led to a view are acknowledged only when it is saved. If Redis or this
process dies before, they are still pending, and the view is made again.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from stoneage.history.ids import GameId
from stoneage.store.readmodels.updates import ViewUpdate, save_views
from stoneage.store.redis.client import Redis
from stoneage.store.redis.errors import RedisUnavailableError

# Well within the time after which pending entries are delivered again.
SAVE_EVERY_SECONDS = 0.5
# A call saves about this many entries' views, so that moves get their turn in between.
ENTRIES_A_CALL = 200

# A game's newest view, or None if it has left Redis, and the ids of the entries that led to it.
Unsaved = tuple[ViewUpdate | None, list[bytes]]


class ViewSaver:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._unsaved: defaultdict[int, dict[GameId, Unsaved]] = defaultdict(dict)

    def add(
        self, partition: int, game: GameId, update: ViewUpdate | None, entry_ids: Sequence[bytes]
    ) -> None:
        earlier, earlier_ids = self._unsaved[partition].get(game, (None, []))
        # An entry that is delivered again may give an older view than one already shown.
        if earlier and update and earlier.seq > update.seq:
            update = earlier
        self._unsaved[partition][game] = update, [*earlier_ids, *entry_ids]

    async def save(self) -> None:
        """What cannot be saved is dropped, since its entries will be delivered again."""
        unsaved, self._unsaved = self._unsaved, defaultdict(dict)
        await asyncio.gather(*[self._save(*each) for each in unsaved.items()])

    async def save_if_possible(self) -> None:
        with suppress(RedisUnavailableError):
            await self.save()

    async def _save(self, partition: int, unsaved: dict[GameId, Unsaved]) -> None:
        while unsaved:
            updates: list[ViewUpdate] = []
            handled: list[bytes] = []
            while unsaved and len(handled) < ENTRIES_A_CALL:
                _, (update, entry_ids) = unsaved.popitem()
                updates += [update] if update else []
                handled += entry_ids
            await save_views(self._redis, partition, updates, handled)
