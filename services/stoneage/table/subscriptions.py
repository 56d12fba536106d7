"""In a slow game of accounts, the table looks for days off whenever a decision opens."""

from stoneage.catalog.routing import Subscription
from stoneage.rules.events import DaysOffEnded, DaysOffTaken, DecisionOpened

SUBSCRIPTIONS = (
    Subscription(
        DecisionOpened,
        when=lambda game: game.state.days_off_stop_clocks,
        if_record_has=lambda _: "accounts",
    ),
    # A commit is for one seat, and another's days off may be missing too.
    Subscription(DaysOffTaken),
    Subscription(DaysOffEnded),
)
