"""The bots hear of each commit that leaves a bot to move."""

from stoneage.catalog.routing import Subscription
from stoneage.history.game import Game
from stoneage.rules.events import (
    DecisionOpened,
    PlayerResigned,
    PlayerReturned,
    SeatAbandoned,
    WaitEnded,
)


def _bot_to_move(game: Game) -> bool:
    return game.state.bot_to_move


SUBSCRIPTIONS = (
    Subscription(DecisionOpened, when=_bot_to_move),
    # A bot takes over the open decision of a player who leaves.
    Subscription(PlayerResigned, when=_bot_to_move),
    Subscription(SeatAbandoned, when=_bot_to_move),
    # A stand-in that waited while everyone was away goes on.
    Subscription(PlayerReturned, when=_bot_to_move),
    Subscription(WaitEnded, when=_bot_to_move),
)
