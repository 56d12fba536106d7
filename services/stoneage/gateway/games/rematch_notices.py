"""Telling the other players that a rematch was asked for."""

from stoneage.gateway.games.rematches import Rematch
from stoneage.history.ids import GameId
from stoneage.history.record import Record
from stoneage.rules.seats import SeatNumber
from stoneage.runtime.context import Context, now_ms
from stoneage.store.notices import boxes
from stoneage.store.notices.notice import Notice
from stoneage.store.notices.recipients import boxes_of


async def tell_others(
    context: Context, game: GameId, record: Record, rematch: Rematch, asker: SeatNumber
) -> None:
    """`record` is the ended game's. Each player is told once of each rematch."""
    if rematch.status not in (None, "waiting"):
        return
    asked = {asker, *(rematch.record.asked_for_by if rematch.record else ())}
    notice = Notice("rematch", game, rematch.number, sender=record.accounts[asker])
    posts = [
        (box, notice._replace(seat=seat))
        for seat, box in boxes_of(record).items()
        if seat not in asked
    ]
    await boxes.post(context.redis, posts, now_ms())
