"""Which faults come when. The seed settles it; how processes interleave is up to the machine."""

import random
from typing import NamedTuple

from stoneage.catalog import SERVICES
from tests.faults.chaos.faults import FAULTS, ON_PROCESSES

SHORTEST_SECONDS = 0.2
# This share of faults comes whether or not play has resumed since the one before.
SUDDEN = 0.3
# There are many services, so a fault of another kind is dealt this many times as often.
WEIGHT = 3


class Planned(NamedTuple):
    gap_seconds: float
    sudden: bool
    kind: str
    target: str
    seconds: float
    seed: int


def schedule(seed, count, gap_seconds, longest_seconds):
    """Every fault once, and then whole shuffled decks. Faults overlap."""
    rng, cards = random.Random(seed), list(FAULTS)
    rng.shuffle(cards)
    while len(cards) < count:
        deck = [
            (kind, target)
            for kind, target in FAULTS
            for _ in range(1 if kind in ON_PROCESSES and target in SERVICES else WEIGHT)
        ]
        cards += rng.sample(deck, len(deck))
    return [
        Planned(
            rng.uniform(0, 2 * gap_seconds),
            rng.random() < SUDDEN,
            *card,
            rng.uniform(SHORTEST_SECONDS, longest_seconds),
            rng.getrandbits(32),
        )
        for card in cards[:count]
    ]
