"""Webhooks hear of a game's start, of each turn of a person, and of its end."""

from stoneage.catalog.routing import Subscription
from stoneage.rules.events import DecisionOpened, GameAborted, GameEnded, GameStarted

SUBSCRIPTIONS = (
    Subscription(GameStarted),
    Subscription(DecisionOpened, when=lambda game: not game.state.bot_to_move),
    Subscription(GameEnded),
    Subscription(GameAborted),
)
