"""In a slow game of accounts, the table looks for days off when a decision opens."""

from stoneage.catalog.routing import Subscription
from stoneage.history.game import Game
from stoneage.rules.events import DaysOffEnded, DaysOffTaken, DecisionOpened


def _needs_a_look(game: Game) -> bool:
    """A game with no clock is often played live, so most of its decisions are spared the cost.

    The table also looks when an account changes its days off, and before a game expires.
    """
    state = game.state
    return state.days_off_apply and (
        state.clock is not None
        or state.decisions_asked == 1
        or any(seat.days_off_until_ms for seat in state.seats)
    )


SUBSCRIPTIONS = (
    Subscription(DecisionOpened, when=_needs_a_look, if_record_has=lambda _: "accounts"),
    # A commit is for one seat, and another's days off may be missing too.
    Subscription(DaysOffTaken),
    Subscription(DaysOffEnded),
)
