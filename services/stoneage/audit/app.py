"""Audit moves each ended game out of Redis, once its copy in the archive has been read back."""

import asyncio
from collections.abc import Sequence

from stoneage.runtime.context import Context
from stoneage.runtime.logs import describe
from stoneage.runtime.service import Service
from stoneage.store.archive import ArchiveError
from stoneage.store.inbox import Message, acknowledgement


def create(context: Context) -> Service:
    service = Service(context, "audit")

    async def handle(partition: int, messages: Sequence[Message]) -> None:
        for message in messages:
            # A game's last commit comes at once. The table's reminder, with no commit, comes when
            # it is time to archive, and again and again until the game has left Redis.
            if not message.commit:
                await archive(message.game)
            done = acknowledgement(partition, service.name, [message])
            await context.redis.pipeline(partition, done)

    async def archive(game: str) -> None:
        stored = await context.logs.live(game)
        if stored is None or not stored.record.over:
            return
        try:
            await asyncio.to_thread(context.archive.write, stored)
        except ArchiveError as error:
            service.log.error("could not archive", game=game, error=describe(error))
            return
        if await context.logs.retire(stored):
            context.games.drop(game)

    service.on_inbox(handle)
    return service
