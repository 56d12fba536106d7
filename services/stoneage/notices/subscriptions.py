"""Notices hears when a person is asked to decide or their deadline moves, and of the news below."""

from stoneage.catalog.routing import Subscription
from stoneage.rules import events

NEWS: tuple[type[events.Event], ...] = (
    events.GameCreated,
    events.GameStarted,
    events.StandInSeated,
    events.GameEnded,
    events.GameAborted,
)

SUBSCRIPTIONS = (
    Subscription(events.DecisionOpened, when=lambda game: not game.state.bot_to_move),
    Subscription(events.PlayerReturned),
    Subscription(events.ClockResumed),
    Subscription(events.WaitEnded),
    Subscription(events.ClockExtended),
    Subscription(events.ClockRestarted),
    Subscription(events.DaysOffTaken),
    Subscription(events.DaysOffEnded),
    *(Subscription(event) for event in NEWS),
)
