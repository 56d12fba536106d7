"""Ratings hears of each game's last commit, which always reveals the seed."""

from stoneage.catalog.routing import Subscription
from stoneage.rules.events import SeedRevealed

SUBSCRIPTIONS = (Subscription(SeedRevealed),)
