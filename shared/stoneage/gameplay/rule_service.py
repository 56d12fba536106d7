"""Placement, resolution, feeding and scoring: one loop, each with its own part of the rules."""

from typing import NamedTuple

from stoneage.gameplay.clock_outage import spare_banks
from stoneage.gameplay.writer import Writer, committed, refused
from stoneage.history import writing
from stoneage.history.game import Game
from stoneage.messaging.service import Service
from stoneage.rules.causes import Answer
from stoneage.rules.engine import Holder, holder
from stoneage.rules.events import ClockExpired, Event, PlayerReturned, StandInSeated
from stoneage.rules.moves import Move
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context
from stoneage.store.events.append import Outcome
from stoneage.store.queues.inbox import StreamEntry

# What a commit says of the seat, ahead of the move itself.
ATTENDANCE = (ClockExpired, StandInSeated, PlayerReturned)


class RuleService(NamedTuple):
    """`handed_by` are the events that give it a game; `emits` is held to the truth by a test."""

    name: Holder
    handed_by: tuple[type[Event], ...]
    moves: tuple[type[Move], ...]
    emits: tuple[type[Event], ...]

    def create(self, context: Context) -> Service:
        def respond(game: Game, message: StreamEntry, now_ms: int) -> Outcome:
            mine = holder(game.state) == self.name
            if not message.request:
                owed = writing.follow(game, now_ms) if mine else None
                return committed(owed, context.settings) if owed else Outcome()
            answer = Answer.model_validate_json(message.request)
            step = writing.answer(game, answer, now_ms) if mine else Refusal.DECISION_NOT_OPEN
            return refused(step) if isinstance(step, Refusal) else committed(step, context.settings)

        service = Service(context, self.name)
        service.on_inbox(Writer(context, self.name, respond, spare_banks).handle)
        return service
