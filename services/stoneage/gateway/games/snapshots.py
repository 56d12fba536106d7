"""Reading a game's view: from the projection, or from its log when it is past or archived."""

import asyncio
from typing import NamedTuple

from stoneage.gateway.games.replays import Replays, views_of
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.history.ids import GameId, Seq, partition_of
from stoneage.history.record import Record
from stoneage.rules.seats import SeatNumber
from stoneage.runtime.context import Context
from stoneage.store.queues import inbox
from stoneage.store.readmodels import queries
from stoneage.store.readmodels.views import RenderedViews
from stoneage.views.offers import Json

# The projection stores a game's first view a moment after the game is created, so a missing view
# is read again after each of these pauses.
_PAUSES_SECONDS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.0, 1.0)
# By this pause the view may have been deleted, so the projection is asked to make it again.
_REBUILD_AT_PAUSE_SECONDS = 0.05
# A view that is behind its log is read again after each of these, and then served as it is.
_LAG_PAUSES_SECONDS = (0.005, 0.015, 0.03, 0.05, 0.1, 0.3)


class Snapshot(NamedTuple):
    record: Record
    seq: Seq
    hash: str
    views: RenderedViews

    def view(self, seat: SeatNumber | None) -> Json:
        """Its names are null until `with_names` fills them in."""
        return self.views.view(seat)


class Snapshots:
    def __init__(self, context: Context, replays: Replays) -> None:
        self._context = context
        self._replays = replays

    async def current(self, game: GameId, just_read: Record | None = None) -> Snapshot:
        """With the record that the caller has `just_read`, an ended game may need no more reads."""
        if just_read is not None and (end := self._replays.known_end(just_read)):
            return Snapshot(just_read, just_read.seq, *end)
        context = self._context
        for pause in _PAUSES_SECONDS:
            record, stored = await queries.record_and_view(context.redis, game)
            if record is None:
                archived = await context.logs.archived_cached(game)
                if archived is None:
                    raise Problem(ErrorCode.NO_SUCH_GAME)
                return await self.past(game, archived.record, archived.record.seq)
            if stored is not None:
                views = RenderedViews(stored.views)
                if not views.outdated:
                    return Snapshot(record, stored.seq, stored.hash, views)
                folded = (await context.games.load(partition_of(game), {game: stored.hash}))[game]
                if folded.seq:
                    return Snapshot(record, folded.seq, *views_of(folded))
            if pause == _REBUILD_AT_PAUSE_SECONDS:
                await inbox.send(context.redis, "projection", game)
            await asyncio.sleep(pause)
        raise Problem(ErrorCode.UNAVAILABLE, "The projection service has not answered.")

    async def recent(self, game: GameId, just_read: Record) -> Snapshot:
        """Gives the projection half a second to reach this record's commit.

        So a client sees its own move, and no view that a crash of Redis has set back for a moment.
        """
        snapshot = await self.current(game, just_read)
        for pause in _LAG_PAUSES_SECONDS:
            if snapshot.seq >= just_read.seq:
                break
            await asyncio.sleep(pause)
            snapshot = await self.current(game)
        return snapshot

    async def past(self, game: GameId, record: Record, seq: Seq) -> Snapshot:
        if not 1 <= seq <= record.seq:
            raise Problem(ErrorCode.NO_SUCH_COMMIT, f"The game has commits 1 to {record.seq}.")
        return Snapshot(record, seq, *await self._replays.views(game, record, seq))
