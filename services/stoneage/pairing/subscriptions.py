"""Pairing hears when one of its tables exists, and when that starts or cannot."""

from stoneage.catalog.routing import Subscription
from stoneage.rules.events import GameAborted, GameCreated, GameStarted, SeatLeft

SUBSCRIPTIONS = (
    Subscription(GameCreated),
    Subscription(SeatLeft),
    Subscription(GameStarted),
    Subscription(GameAborted),
)
