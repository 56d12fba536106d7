"""Placing and reading seeks. Requests that come together share one call to Redis."""

import asyncio

from stoneage.gateway.games.batcher import Batcher
from stoneage.runtime.context import Context
from stoneage.store.pairing import seeks
from stoneage.store.pairing.seeks import Query, Visit, Wish
from stoneage.store.partitions import META


class Seeking:
    def __init__(self, context: Context) -> None:
        redis, settings = context.redis, context.settings
        self._wishes = Batcher[Wish, Visit](lambda _, batch: seeks.place(redis, settings, batch))
        self._queries = Batcher[Query, list[Visit]](
            lambda _, batch: seeks.visit(redis, settings, batch)
        )

    async def place(self, wish: Wish) -> Visit:
        placed = asyncio.Future[Visit]()
        self._wishes.add(META, wish, placed)
        return await placed

    async def visit(self, query: Query) -> list[Visit]:
        found = asyncio.Future[list[Visit]]()
        self._queries.add(META, query, found)
        return await found
