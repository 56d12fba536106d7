"""Finding the game that follows an ended one.

Its id is derived from the ended game's, so that every gateway arrives at the same one. A rematch
that is aborted counts as called off, and the next has another id.
"""

import hmac
from typing import NamedTuple

import orjson

from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.history.endings import ending
from stoneage.history.ids import GameId, Seq, game_id, partition_of
from stoneage.history.record import Record
from stoneage.rules.seats import SeatNumber
from stoneage.runtime.context import Context
from stoneage.store.clients import rematches
from stoneage.store.events.records import publish_record_change, update_record
from stoneage.views.offers import Json

MAX_CALLED_OFF = 100


class Rematch(NamedTuple):
    id: GameId
    # How many were called off before this one.
    number: int
    # Both are None until it has been created.
    record: Record | None
    status: str | None


async def current(context: Context, game: GameId) -> Rematch:
    """The first rematch of `game` that has not been called off."""
    for number in range(await rematches.called_off(context.redis, game) or 0, MAX_CALLED_OFF):
        rematch = await _numbered(context, game, number)
        if rematch.status != "aborted":
            return rematch
    raise Problem(ErrorCode.NO_REMATCH, f"{MAX_CALLED_OFF} rematches have been called off.")


async def announce(context: Context, game: GameId, rematch: Rematch, seat: SeatNumber) -> None:
    """Notes that a seat has asked for the rematch, and tells those who follow the ended game."""
    await rematches.remember(context.redis, game, rematch.number)
    if rematch.record is None or seat not in rematch.record.asked_for_by:
        await update_record(context.redis, rematch.id, {f"asked:{seat}": "1"})
    await publish_record_change(context.redis, game)


async def report_change(context: Context, record: Record) -> None:
    """If this game is a rematch, has those who follow the game before it read the offer again."""
    if record.rematch_of is not None:
        await publish_record_change(context.redis, record.rematch_of)


async def offer(context: Context, game: GameId, record: Record) -> Json | None:
    """The `rematch` of a game's view."""
    if not record.over or record.owner is not None:
        return None
    if (number := await rematches.called_off(context.redis, game)) is None:
        return None
    rematch = await _numbered(context, game, number)
    if rematch.record is None or rematch.status == "aborted" or not rematch.record.asked_for_by:
        return None
    return {"id": rematch.id, "status": rematch.status, "seats": rematch.record.asked_for_by}


async def _numbered(context: Context, game: GameId, number: int) -> Rematch:
    # The first has the id that release 0.1.0 derives too.
    label = f"rematch {game} {number}" if number else f"rematch {game}"
    derived = hmac.digest(await context.secret(), label.encode(), "sha256")
    following = game_id(partition_of(game), derived)
    record = await context.logs.record(following)
    if record is None:
        return Rematch(following, number, None, None)
    if not record.over:
        return Rematch(following, number, record, "waiting" if record.waiting else "playing")
    (last,) = await context.logs.entries(following, Seq(record.seq - 1))
    ended = ending(orjson.loads(last.commit), record)
    return Rematch(following, number, record, ended["status"] if ended else None)
