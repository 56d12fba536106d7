"""What differs between live and slow games, apart from the times that are settings."""

from typing import NamedTuple

from stoneage.config.settings import DAY
from stoneage.rules.events import Clock
from stoneage.store.pairing.seeks import Pace


class Terms(NamedTuple):
    clock: Clock
    # The range of ratings starts at this many points each way, and grows until anyone will do.
    first_range: int
    range_per_second: int
    anyone_after_seconds: int
    # For this long, those who came are not paired again with someone who did not.
    avoid_seconds: int


TERMS: dict[Pace, Terms] = {
    "live": Terms(
        clock=Clock(seconds=60, bank_seconds=180),
        first_range=100,
        range_per_second=20,
        anyone_after_seconds=60,
        avoid_seconds=300,
    ),
    "slow": Terms(
        clock=Clock(seconds=DAY, bank_seconds=2 * DAY),
        first_range=100,
        range_per_second=2,
        anyone_after_seconds=600,
        avoid_seconds=DAY,
    ),
}
