"""Taking moves from a gateway in the same process. `gateway/games/shortcut.py` says why."""

from collections.abc import Sequence

from stoneage.gameplay.writer import Writer
from stoneage.history.commit import canonical
from stoneage.history.game import Game
from stoneage.messaging.service import Service
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events.append import Outcome, Write
from stoneage.store.queues.inbox import StreamEntry
from stoneage.store.queues.submit import Submission

# Marks an entry as a move that a player waits for. The caller answers it, so nothing is published.
_WAITING = b"local"


class LocalMoves:
    def __init__(self, context: Context, service: Service, writer: Writer) -> None:
        self._games = context.games
        self._service = service
        self._writer = writer

    def holds(self, partition: int) -> bool:
        return self._service.holds(partition)

    async def commit(self, partition: int, moves: Sequence[Submission]) -> list[Game | None]:
        # Of two moves in one game, only one is tried.
        tried = {move.game: move for move in reversed(moves)}
        decided, _ = await self._writer.decide(partition, list(map(self._entry, tried.values())))
        writes = [
            Write(entry, seen, Outcome(outcome.step, sender=tried[seen.id].sender))
            for entry, seen, outcome in decided
            if outcome.step
        ]
        applied = await self._writer.append(partition, writes) if writes else []
        after = {
            seen.id: outcome.step.game
            for (_, seen, outcome), done in zip(writes, applied, strict=True)
            if done and outcome.step
        }
        return [after.get(move.game) if move is tried[move.game] else None for move in moves]

    def _entry(self, move: Submission) -> StreamEntry:
        cached, request = self._games.newest(move.game), canonical(move.answer)
        digest = cached.hash if cached else None
        return StreamEntry(b"%d-0" % now_ms(), move.game, digest, b"", request, _WAITING, {}, True)
