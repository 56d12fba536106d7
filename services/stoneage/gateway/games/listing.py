"""The limit on how many of the lobby's tables come from one address."""

import asyncio

from stoneage.history.ids import GameId
from stoneage.runtime.context import Context, now_ms
from stoneage.store.clients import public_tables
from stoneage.store.readmodels.updates import unlist


async def make_room_for(context: Context, address: str, game: GameId) -> None:
    """Counts a new public table, and takes the address's oldest beyond the limit out of the lobby.

    Nothing is refused, since many people may share an address. An unlisted table fills by link.
    """
    redis, settings = context.redis, context.settings
    games = await public_tables.add(redis, address, game, now_ms(), settings.start_within_seconds)
    records = await asyncio.gather(*map(context.logs.live_record, games))
    waiting = [
        each
        for each, record in zip(games, records, strict=True)
        if record and record.waiting and not record.unlisted
    ]
    listed, surplus = waiting[: settings.listed_per_address], waiting[settings.listed_per_address :]
    for each in surplus:
        await unlist(redis, each)
    await public_tables.remove(redis, address, [each for each in games if each not in listed])
