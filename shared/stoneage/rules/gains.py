"""Growing a tribe. One that is at its maximum gains nothing."""

from stoneage.rules.events import AgricultureGained, Event, PersonBorn, Source, ToolGained
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import MAX_AGRICULTURE, MAX_PEOPLE, State
from stoneage.rules.tools import can_improve


def tool(state: State, seat: SeatNumber, source: Source) -> list[Event]:
    if not can_improve(state.tribes[seat].tools):
        return []
    return [ToolGained(seat=seat, source=source)]


def agriculture(state: State, seat: SeatNumber, source: Source) -> list[Event]:
    if state.tribes[seat].agriculture >= MAX_AGRICULTURE:
        return []
    return [AgricultureGained(seat=seat, source=source)]


def person(state: State, seat: SeatNumber) -> list[Event]:
    if state.tribes[seat].people >= MAX_PEOPLE:
        return []
    return [PersonBorn(seat=seat)]
