"""Growing a tribe. One that is at its maximum gains nothing."""

from stoneage.rules.events import AgricultureGained, Event, PersonBorn, Source, ToolGained
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import MAX_AGRICULTURE, MAX_PEOPLE, State, Tribe
from stoneage.rules.tools import can_improve


def can_gain_tool(tribe: Tribe) -> bool:
    return can_improve(tribe.tools)


def can_gain_agriculture(tribe: Tribe) -> bool:
    return tribe.agriculture < MAX_AGRICULTURE


def can_gain_person(tribe: Tribe) -> bool:
    return tribe.people < MAX_PEOPLE


def tool(state: State, seat: SeatNumber, source: Source) -> list[Event]:
    if not can_gain_tool(state.tribes[seat]):
        return []
    return [ToolGained(seat=seat, source=source)]


def agriculture(state: State, seat: SeatNumber, source: Source) -> list[Event]:
    if not can_gain_agriculture(state.tribes[seat]):
        return []
    return [AgricultureGained(seat=seat, source=source)]


def person(state: State, seat: SeatNumber) -> list[Event]:
    if not can_gain_person(state.tribes[seat]):
        return []
    return [PersonBorn(seat=seat)]
