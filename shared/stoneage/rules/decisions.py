"""Asking a seat to decide."""

from stoneage.rules.events import DecisionKind, DecisionOpened, Event
from stoneage.rules.state import State


def ask(state: State, seat: int, kind: DecisionKind) -> list[Event]:
    return [DecisionOpened(decision=state.decisions_asked + 1, seat=seat, kind=kind)]
