"""The bots hear of each commit that leaves a bot to move."""

from stoneage.catalog.routing import Subscription
from stoneage.history.game import Game
from stoneage.rules.events import DecisionOpened, PlayerResigned


def _bot_to_move(game: Game) -> bool:
    return game.state.bot_to_move


SUBSCRIPTIONS = (
    Subscription(DecisionOpened, when=_bot_to_move),
    # A bot takes over the decision of a player who resigns in their own turn.
    Subscription(PlayerResigned, when=_bot_to_move),
)
