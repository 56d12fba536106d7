"""From a batch of the feed to one new view of each game in it."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from stoneage.history.game import Game
from stoneage.observability.logs import logger
from stoneage.projection.views import Update, store
from stoneage.runtime.context import Context
from stoneage.store.queues.inbox import StreamEntry
from stoneage.store.redis.errors import RedisUnavailableError

# A game on its way between two services will have moved on in a moment, so its view waits this
# long at most for the next commit. Its entries stay pending meanwhile, and cannot be lost.
HOLD_SECONDS = 0.1

Run = tuple[Game, list[StreamEntry]]


class FeedProjector:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._log = logger("projection")
        self._held: defaultdict[int, dict[str, Run]] = defaultdict(dict)
        self._releases: dict[int, asyncio.Task[None]] = {}

    async def project(self, partition: int, messages: Sequence[StreamEntry]) -> None:
        games, held = self._context.games, self._held[partition]
        by_game: dict[str, list[StreamEntry]] = {}
        for message in messages:
            earlier = held.pop(message.game, None)
            by_game.setdefault(message.game, earlier[1] if earlier else []).append(message)
            if message.fields.get(b"has_private") == b"0":
                games.follow(message.game, message.hash, message.commit)
        # An entry may come again, so the last is not always the newest.
        newest = {game: max(run, key=_seq).hash for game, run in by_game.items()}
        folded = await games.load(partition, newest)
        ready = []
        for game in folded.values():
            run = game, by_game[game.id]
            if game.state.status == "playing" and game.state.decision is None:
                held[game.id] = run
            else:
                ready.append(run)
        if held and partition not in self._releases:
            self._releases[partition] = asyncio.create_task(self._release(partition))
        await self._store(partition, ready)

    async def _release(self, partition: int) -> None:
        held = self._held[partition]
        try:
            while held:
                seen = dict(held)
                await asyncio.sleep(HOLD_SECONDS)
                waited = [held.pop(game) for game, run in seen.items() if held.get(game) is run]
                with suppress(RedisUnavailableError):
                    await self._store(partition, waited)
        finally:
            del self._releases[partition]

    async def _store(self, partition: int, runs: Sequence[Run]) -> None:
        if not runs:
            return
        updates = [_update(game, messages) for game, messages in runs if game.seq]
        handled = [message.id for _, messages in runs for message in messages]
        await store(self._context.redis, partition, updates, handled)
        if self._context.settings.log_moves:
            for game, messages in runs:
                for message in messages:
                    self._log.info("projected", game=game.id, seq=_seq(message))


def _seq(message: StreamEntry) -> int:
    seq = message.fields.get(b"seq", b"")
    return int(seq) if seq.isdigit() else 0


def _update(game: Game, messages: Sequence[StreamEntry]) -> Update:
    relist = any(message.fields.get(b"service") == b"table" for message in messages)
    # Commits go out only as an unbroken run up to the view; a gateway fills gaps from the log.
    unbroken = list(map(_seq, messages)) == list(range(game.seq - len(messages) + 1, game.seq + 1))
    whole = unbroken and messages[-1].hash == game.hash
    return Update(game, [message.commit for message in messages] if whole else (), relist)
