"""Asking a seat to decide."""

from functools import lru_cache

from stoneage.rules.events import DecisionKind, DecisionOpened, Event
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import State


def ask(state: State, seat: SeatNumber, kind: DecisionKind) -> list[Event]:
    return [_opened(state.decisions_asked + 1, seat, kind)]


# Events are immutable, so games can share them. A cached one is ten times quicker than a new one.
@lru_cache(maxsize=8192)
def _opened(decision: int, seat: SeatNumber, kind: DecisionKind) -> Event:
    return DecisionOpened(decision=decision, seat=seat, kind=kind)
