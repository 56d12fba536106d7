"""When the table should next look at a game, so that none waits for ever."""

from stoneage.config.settings import Settings
from stoneage.history.game import Game
from stoneage.rules.holder import holder

# How long a game may wait on a service or a bot before the table sends that service a reminder.
WAKE_AFTER_MS = 5_000


def due_ms(game: Game, settings: Settings) -> int:
    """When a game needs attention, if nothing more happens in it."""
    state = game.state
    if state.status == "waiting":
        return game.created_ms + settings.start_within_seconds * 1000
    if state.over:
        return game.at_ms + settings.archive_after_seconds * 1000
    if waits_on(game):
        return game.at_ms + WAKE_AFTER_MS
    return game.deadline_ms or game.at_ms + settings.idle_seconds * 1000


def waits_on(game: Game) -> str | None:
    """The service that must act next; None if a person must."""
    state = game.state
    if state.decision is not None:
        return "bots" if state.bot_to_move else None
    return None if state.status == "waiting" else holder(state) or "audit"
