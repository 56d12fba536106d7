"""Checking a box's notices against their games, at the last moment before they are sent."""

from collections.abc import Sequence
from typing import NamedTuple

from stoneage.history.ids import partition_of
from stoneage.notices.occasions import NEED_THE_GAME, still_holds
from stoneage.notices.words import Item
from stoneage.rules.seats import numbered
from stoneage.runtime.context import Context, now_ms
from stoneage.store.notices.looking import looking_at
from stoneage.store.notices.notice import Notice


class Sifted(NamedTuple):
    """A notice that is in neither list is stale."""

    to_send: list[Item]
    # Turns whose players are looking. They are told if they leave without moving.
    held: list[Notice]


async def sift(context: Context, notices: Sequence[Notice]) -> Sifted:
    sifted = Sifted([], [])
    for notice in notices:
        if (game := notice.game) is None:
            sifted.to_send.append(Item(notice, []))
            continue
        if (record := await context.logs.record(game)) is None:
            continue
        partition, loaded = partition_of(game), None
        if notice.kind in NEED_THE_GAME and not record.over:
            loaded = (await context.games.load(partition, {game: record.hash}))[game]
        if not still_holds(notice, record, loaded):
            continue
        (looking,) = await looking_at(context.redis, partition, [game], now_ms())
        if notice.seat not in looking:
            others = [name for seat, name in numbered(record.names) if name and seat != notice.seat]
            sifted.to_send.append(Item(notice, others))
        elif notice.asks_for_move:
            sifted.held.append(notice)
    return sifted
