"""The table creates, seats and starts games, keeps their clocks, and lets players leave."""

from functools import partial

from stoneage.history.game import Game
from stoneage.runtime.context import Context
from stoneage.runtime.service import Service
from stoneage.runtime.writer import Writer
from stoneage.store import requests
from stoneage.store.append import Outcome
from stoneage.store.inbox import Message
from stoneage.table import seating, timekeeping


def create(context: Context) -> Service:
    settings = context.settings

    def respond(game: Game, message: Message, now_ms: int) -> Outcome:
        request = requests.REQUEST.validate_json(message.request)
        if now_ms > getattr(request, "expires_ms", now_ms):
            return Outcome()
        if isinstance(request, requests.Create):
            return seating.create(game, request, now_ms, settings)
        if game.seq == 0:
            return Outcome(reply={"refusal": "GAME_OVER"})  # Archived since it was looked up.
        match request:
            case requests.Join():
                return seating.join(game, request, now_ms, settings)
            case requests.Act():
                return seating.act(game, request.action, now_ms, settings)
            case requests.Check():
                return timekeeping.check(game, request, now_ms, settings)
        raise ValueError(f"the table takes no {request.type} request")

    service = Service(context, "table")
    service.on_inbox(Writer(context, service.name, respond).handle)
    service.every(timekeeping.SWEEP_EVERY_SECONDS, partial(timekeeping.sweep, context))
    return service
