"""The table creates, seats and starts games, keeps their clocks, and lets players leave."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from stoneage.archive.files import ArchiveError
from stoneage.gameplay.writer import Writer, refused
from stoneage.history.game import Game, read
from stoneage.messaging.service import Service
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context
from stoneage.store.events.append import Outcome
from stoneage.store.queues import requests
from stoneage.store.queues.inbox import StreamEntry
from stoneage.table import seating, timekeeping


def create(context: Context) -> Service:
    settings = context.settings

    def respond(game: Game, message: StreamEntry, now_ms: int) -> Outcome:
        request = requests.REQUEST.validate_json(message.request)
        if now_ms > getattr(request, "expires_ms", now_ms):
            return Outcome()
        if isinstance(request, requests.Create):
            return seating.create(game, request, now_ms, settings)
        if game.seq == 0:
            return refused(Refusal.GAME_OVER)
        match request:
            case requests.Join():
                return seating.join(game, request, now_ms, settings)
            case requests.Act():
                return seating.act(game, request.action, now_ms, settings)
            case requests.Check():
                return timekeeping.check(game, request, now_ms, settings)
        raise ValueError(f"the table takes no {request.type} request")

    service = Service(context, "table")
    service.on_inbox(Writer(context, service.name, respond, _recall_archived).handle)
    service.every(timekeeping.SWEEP_EVERY_SECONDS, partial(timekeeping.sweep, context))
    return service


async def _recall_archived(
    context: Context, _partition: int, messages: Sequence[StreamEntry], games: dict[str, Game]
) -> None:
    """So that a repeated request gets the same answer after its game has left Redis."""
    for message in messages:
        if games[message.game].seq == 0 and message.request:
            request = requests.REQUEST.validate_json(message.request)
            with suppress(ArchiveError):
                if isinstance(request, requests.Join | requests.Act) and (
                    stored := await context.logs.archived(message.game)
                ):
                    games[message.game] = read(Game(message.game), stored.entries)
