"""From a batch of the feed to one new view of each game in it."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from stoneage.history.game import Game
from stoneage.history.ids import NO_COMMITS, GameId, Seq
from stoneage.observability.logs import logger
from stoneage.observability.tasks import spawn
from stoneage.projection.saving import ViewSaver
from stoneage.projection.views import view_update
from stoneage.runtime.context import Context
from stoneage.store.queues.inbox import StreamEntry
from stoneage.store.readmodels.updates import ViewUpdate, show_views
from stoneage.store.redis.errors import RedisUnavailableError

# A game with no open decision is waiting for a service, whose commit will follow in a moment. Its
# view is held back this long, to save writing one that is replaced at once. Its entries are not
# acknowledged meanwhile, so a crash loses nothing.
HOLD_SECONDS = 0.1

# A game, and the entries of the feed that its next view will acknowledge.
PendingView = tuple[Game, list[StreamEntry]]


class FeedProjector:
    def __init__(self, context: Context, saver: ViewSaver) -> None:
        self._context = context
        self._saver = saver
        self._log = logger("projection")
        self._held: defaultdict[int, dict[GameId, PendingView]] = defaultdict(dict)
        self._flushers: dict[int, asyncio.Task[None]] = {}

    async def project(self, partition: int, entries: Sequence[StreamEntry]) -> None:
        games, held = self._context.games, self._held[partition]
        by_game: dict[GameId, list[StreamEntry]] = {}
        for entry in entries:
            earlier = held.pop(entry.game, None)
            by_game.setdefault(entry.game, earlier[1] if earlier else []).append(entry)
            if entry.fields.get(b"has_private") == b"0":
                games.follow(entry.game, entry.hash, entry.commit)
        # An entry may be delivered again, so the last of a batch is not always the newest.
        newest = {game: max(run, key=_seq).hash for game, run in by_game.items()}
        folded = await games.load(partition, newest)
        ready = []
        for game in folded.values():
            run = game, by_game[game.id]
            if game.state.status == "playing" and game.state.decision is None:
                held[game.id] = run
            else:
                ready.append(run)
        if held and partition not in self._flushers:
            self._flushers[partition] = spawn(
                "projection", "held views", self._flush_held(partition)
            )
        await self._store(partition, ready)

    async def _flush_held(self, partition: int) -> None:
        held = self._held[partition]
        try:
            while held:
                seen = dict(held)
                await asyncio.sleep(HOLD_SECONDS)
                waited = [held.pop(game) for game, run in seen.items() if held.get(game) is run]
                with suppress(RedisUnavailableError):
                    await self._store(partition, waited)
        finally:
            del self._flushers[partition]

    async def _store(self, partition: int, runs: Sequence[PendingView]) -> None:
        if not runs:
            return
        updates = {game.id: _update(game, entries) for game, entries in runs if game.seq}
        await show_views(self._context.redis, partition, list(updates.values()))
        for game, entries in runs:
            self._saver.add(partition, game.id, updates.get(game.id), [each.id for each in entries])
        if self._context.settings.log_moves:
            for game, entries in runs:
                for entry in entries:
                    self._log.info("projected", game=game.id, seq=_seq(entry))


def _seq(entry: StreamEntry) -> Seq:
    seq = entry.fields.get(b"seq", b"")
    return Seq(int(seq)) if seq.isdigit() else NO_COMMITS


def _update(game: Game, entries: Sequence[StreamEntry]) -> ViewUpdate:
    relist = any(entry.fields.get(b"service") == b"table" for entry in entries)
    # The commits are published only if they lead up to the view without a gap. Otherwise the
    # gateways read them from the log.
    unbroken = list(map(_seq, entries)) == list(range(game.seq - len(entries) + 1, game.seq + 1))
    whole = unbroken and entries[-1].hash == game.hash
    return view_update(game, [entry.commit for entry in entries] if whole else (), relist)
