"""Which faults come when. The seed settles it; how processes interleave is up to the machine."""

import random
from typing import NamedTuple

from tests.faults.chaos.faults import Fault

SHORTEST_SECONDS = 0.1
# This share of faults may last the longest time. The others last a fifth of it at most.
LONG = 0.15
# This share of faults waits until play has gone on since the last one that did so.
PATIENT = 0.15


class Planned(NamedTuple):
    fault: Fault
    gap_seconds: float
    patient: bool
    seconds: float
    seed: int


def schedule(faults, seed, gap_seconds, longest_seconds):
    """Every fault once, and then whole shuffled decks without end. Faults overlap."""
    rng, deck = random.Random(seed), faults
    while True:
        for fault in rng.sample(deck, len(deck)):
            longest = longest_seconds if rng.random() < LONG else longest_seconds / 5
            yield Planned(
                fault,
                rng.uniform(0, 2 * gap_seconds),
                rng.random() < PATIENT,
                rng.uniform(SHORTEST_SECONDS, longest),
                rng.getrandbits(32),
            )
        deck = [fault for fault in faults for _ in range(fault.cards)]
