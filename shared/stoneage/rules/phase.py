"""The shape of one phase's rules, and running them. It imports no phase itself."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from stoneage.rules.chance import Chance
from stoneage.rules.events import Event
from stoneage.rules.evolve import fold
from stoneage.rules.holder import Holder, holder
from stoneage.rules.moves import Move
from stoneage.rules.refusals import Refusal
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import State
from stoneage.rules.value import Value

M = TypeVar("M", bound=Move)

# Gives the events of a seat's move, or the reason why the move is not allowed.
MoveRule = Callable[[State, SeatNumber, M, Chance], list[Event] | Refusal]
# Gives the next events that need no player: a roll's yield, a harvest, the next question.
AutomaticRule = Callable[[State, Chance], list[Event]]


class Phase(NamedTuple):
    moves: Mapping[type[Value], MoveRule[Any]]
    next_events: AutomaticRule


# The engine has all five. A service has only its own.
Phases = Mapping[Holder, Phase]


def decide(
    state: State, seat: SeatNumber, move: Move, chance: Chance, phases: Phases
) -> list[Event] | Refusal:
    """The events of the move itself, without those that follow from it."""
    held_by = holder(state)
    if state.decision is None or held_by is None or held_by not in phases:
        return Refusal.DECISION_NOT_OPEN
    if state.decision.seat != seat:
        return Refusal.NOT_YOUR_TURN
    rule = phases[held_by].moves.get(type(move))
    return rule(state, seat, move, chance) if rule else Refusal.WRONG_MOVE


def advance(state: State, chance: Chance, phases: Phases) -> tuple[State, list[Event]]:
    """Plays on by itself until a player must decide, the game ends, or it leaves `phases`."""
    events: list[Event] = []
    while state.decision is None:
        held_by = holder(state)
        if held_by is None or held_by not in phases:
            break
        step = phases[held_by].next_events(state, chance)
        if not step:
            break
        state = fold(state, step)
        events += step
    return state, events
