"""Bots play bot seats, stand in for players who have left, and give hints.

A bot is handed its seat's view and nothing else.
"""

import asyncio
from collections.abc import Coroutine, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any, Literal, NamedTuple

from stoneage.bots.admission import AdmissionQueue
from stoneage.bots.hints import hint
from stoneage.bots.levels import choose
from stoneage.bots.worker_pool import WorkerPool
from stoneage.history.game import Game
from stoneage.messaging.service import Service
from stoneage.observability.logs import error_fields
from stoneage.rules import engine
from stoneage.rules.causes import Answer
from stoneage.rules.moves import Move
from stoneage.rules.refusals import Refusal
from stoneage.rules.state import Decision
from stoneage.runtime.context import Context, now_ms
from stoneage.store.keys import keys_of
from stoneage.store.queues import requests
from stoneage.store.queues.inbox import StreamEntry, acknowledgement
from stoneage.store.queues.submit import Submission, submission
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.views.view import view_of

STAND_IN = "greedy"
QUICK_LEVELS = ("random", "greedy")


class Turn(NamedTuple):
    message: StreamEntry
    game: Game
    decision: Decision
    by: Literal["bot", "clock"]

    @property
    def level(self) -> str:
        return self.game.state.seats[self.decision.seat].bot or STAND_IN

    @property
    def watched(self) -> bool:
        """Whether a person is waiting for this game to go on."""
        return not all(seat.played_by_bot for seat in self.game.state.seats)


class Bots(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "bots")
        self._workers = WorkerPool(context.settings.bot_workers)
        # Games of bots alone and hints queue here first, so a person's opponent is never far back.
        self._unwatched = asyncio.Semaphore(context.settings.bot_workers)
        self._hints = asyncio.Semaphore(context.settings.bot_workers)
        self._thinking: dict[tuple[int, bytes], asyncio.Task[None]] = {}
        self._pondering: set[tuple[str, int]] = set()
        self._admission = AdmissionQueue[Turn]()
        self.on_inbox(self._play)

    async def stop(self) -> None:
        await super().stop()
        for task in self._thinking.values():
            task.cancel()
        self._workers.close()

    async def _play(self, partition: int, messages: Sequence[StreamEntry]) -> None:
        messages = [each for each in messages if (partition, each.id) not in self._thinking]
        games = await self._context.games.as_sent(partition, messages)
        quick, handled = [], []
        for message in messages:
            game = games[message.game]
            request = requests.REQUEST.validate_json(message.request) if message.request else None
            turn = _turn(message, game, request)
            if isinstance(request, requests.Hint):
                self._later(partition, message, self._hint(partition, message, game, request))
            elif turn is None or (game.id, turn.decision.id) in self._pondering:
                handled.append(message)
            elif turn.level not in QUICK_LEVELS:
                self._pondering.add((game.id, turn.decision.id))
                self._later(partition, message, self._ponder(partition, turn))
            elif turn.watched:
                quick.append(turn)
            elif replaced := self._admission.enqueue(partition, game.id, turn):
                if replaced.decision.id > turn.decision.id:
                    self._admission.enqueue(partition, game.id, replaced)
                    handled.append(message)
                elif replaced.message.id != message.id:
                    handled.append(replaced.message)
        moves = []
        for turn in quick + self._admission.admit(partition):
            moves.append(await self._move(turn))
            handled.append(turn.message)
            await asyncio.sleep(0)
        await self._submit(partition, moves, handled)

    async def _ponder(self, partition: int, turn: Turn) -> None:
        try:
            async with nullcontext() if turn.watched else self._unwatched:
                move = await self._move(turn)
            await self._submit(partition, [move], [turn.message])
        finally:
            self._pondering.discard((turn.game.id, turn.decision.id))

    async def _move(self, turn: Turn) -> Submission:
        _, game, decision, by = turn
        try:
            work = partial(choose, turn.level, view_of(game, decision.seat))
            move = work() if turn.level in QUICK_LEVELS else await self._workers.run(work)
            _check(game, decision, move)
        except Exception as error:
            self.log.error("a bot failed", game=game.id, seq=game.seq, **error_fields(error))
            move = engine.legal_moves(game.state)[0]
        if self._context.settings.log_moves:
            self.log.info("chose", game=game.id, seq=game.seq, decision=decision.id, by=by)
        return Submission(
            game.id, Answer(by=by, seat=decision.seat, decision=decision.id, move=move)
        )

    async def _submit(
        self, partition: int, moves: Sequence[Submission], handled: Sequence[StreamEntry]
    ) -> None:
        if moves:
            await self._context.redis.call(partition, *submission(partition, moves))
        if handled:
            await self._context.redis.pipeline(
                partition, acknowledgement(partition, self.name, handled)
            )

    async def _hint(
        self, partition: int, message: StreamEntry, game: Game, request: requests.Hint
    ) -> None:
        decision = game.state.decision
        answer: dict[str, Any] = {"refusal": Refusal.NOT_YOUR_TURN.name}
        if decision and decision.seat == request.seat:
            if found := await self._advice(game, request):
                answer = {"decision": decision.id, **found}
            else:
                message = message._replace(reply_to=b"")
        if message.reply_to:
            copy, line = message.answer(answer)
            channel = keys_of(partition).replies(copy.decode())
            await self._context.redis.call(partition, "SPUBLISH", channel, line)
        await self._submit(partition, [], [message])

    async def _advice(self, game: Game, request: requests.Hint) -> dict[str, Any] | None:
        """None if thinking fails, or if nobody waits for it any more."""
        async with self._hints:
            try:
                if now_ms() < request.expires_ms:
                    return await self._workers.run(partial(hint, view_of(game, request.seat)))
            except Exception as error:
                self.log.error("a hint failed", game=game.id, seq=game.seq, **error_fields(error))
        return None

    def _later(
        self, partition: int, message: StreamEntry, work: Coroutine[None, None, None]
    ) -> None:
        """The entry stays pending meanwhile, so that nothing is lost if this process dies."""

        def finished(task: asyncio.Task[None]) -> None:
            del self._thinking[partition, message.id]
            error = None if task.cancelled() else task.exception()
            if error is not None and not isinstance(error, RedisUnavailableError):
                self.log.error("a bot's task failed", game=message.game, **error_fields(error))

        task = self._thinking[partition, message.id] = asyncio.create_task(work)
        task.add_done_callback(finished)


def _turn(message: StreamEntry, game: Game, request: requests.Request | None) -> Turn | None:
    decision = game.state.decision
    if decision is None:
        return None
    if game.state.seats[decision.seat].played_by_bot:
        return Turn(message, game, decision, "bot")
    if isinstance(request, requests.TimeUp) and request.decision == decision.id:
        return Turn(message, game, decision, "clock")
    return None


def _check(game: Game, decision: Decision, move: Move) -> None:
    assert game.secrets is not None
    outcome = engine.decide(game.state, decision.seat, move, game.secrets.chance)
    if isinstance(outcome, Refusal):
        raise ValueError(f"its move was refused: {outcome.code}")


create = Bots
