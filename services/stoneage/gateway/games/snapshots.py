"""Reading a game's view: from the projection, or from its log when it is past or archived."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.history.commit import Entry
from stoneage.history.game import Game, read
from stoneage.history.record import Record
from stoneage.runtime.context import Context
from stoneage.store.queues import inbox
from stoneage.store.readmodels import queries
from stoneage.store.readmodels.views import by_viewer, render

# A new game's first view is a moment behind it. One that stays away has been lost.
_PAUSES_SECONDS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.0, 1.0)
_LOST_AFTER_SECONDS = 0.05


class Snapshot(NamedTuple):
    record: Record
    seq: int
    hash: str
    views: dict[int | None, bytes]

    def view(self, seat: int | None) -> bytes:
        """With blanks where `Names` puts the names."""
        return self.views.get(seat) or self.views[None]


async def current(context: Context, game: str) -> Snapshot:
    for pause in _PAUSES_SECONDS:
        record, stored = await queries.record_and_view(context.redis, game)
        if record is None:
            archived = await context.logs.archived(game)
            if archived is None:
                raise Problem(ErrorCode.NO_SUCH_GAME)
            return await asyncio.to_thread(_folded, game, archived.record, archived.entries)
        if stored is not None:
            return Snapshot(record, stored.seq, stored.hash, by_viewer(stored.views))
        if pause == _LOST_AFTER_SECONDS:
            await inbox.send(context.redis, "projection", game)
        await asyncio.sleep(pause)
    raise Problem(ErrorCode.UNAVAILABLE, "The projection service has not answered.")


async def past(context: Context, game: str, record: Record, seq: int) -> Snapshot:
    if not 1 <= seq <= record.seq:
        raise Problem(ErrorCode.NO_SUCH_COMMIT, f"The game has commits 1 to {record.seq}.")
    entries = await context.logs.entries(game, 0, seq)
    return await asyncio.to_thread(_folded, game, record, entries)


def _folded(game_id: str, record: Record, entries: Sequence[Entry]) -> Snapshot:
    game = read(Game(game_id), entries)
    return Snapshot(record, game.seq, game.hash or "", by_viewer(render(game)))
