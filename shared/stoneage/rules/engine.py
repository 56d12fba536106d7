"""The rules as one whole: who holds a game, what a move does, and what follows by itself."""

from typing import Literal

from stoneage.rules import feeding, placement, resolution, scoring, table
from stoneage.rules.chance import Chance
from stoneage.rules.events import Event
from stoneage.rules.evolve import fold
from stoneage.rules.moves import Move
from stoneage.rules.refusals import Refusal
from stoneage.rules.state import Stage, State

Holder = Literal["table", "placement", "resolution", "feeding", "scoring"]

_HOLDER_OF: dict[Stage, Holder] = {
    "opening": "placement",
    "placement": "placement",
    "resolution": "resolution",
    "feeding": "feeding",
    "closing": "scoring",
}


def holder(state: State) -> Holder | None:
    """The one service that may take a game further; none once it is over."""
    if state.status == "playing":
        return "scoring" if state.claims else _HOLDER_OF[state.stage]
    return "table" if state.status == "waiting" else None


def legal_moves(state: State) -> list[Move]:
    """Every move that answers the open decision, each once."""
    if state.decision is None:
        return []
    if state.stage == "placement":
        return placement.legal_moves(state, state.decision.seat)
    if state.stage == "resolution":
        return resolution.legal_moves(state, state.decision.seat)
    return feeding.legal_moves(state, state.decision.seat)


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Event] | Refusal:
    """The events of the move itself."""
    if state.decision is None:
        return Refusal.DECISION_NOT_OPEN
    if state.decision.seat != seat:
        return Refusal.NOT_YOUR_TURN
    if state.stage == "placement":
        return placement.decide(state, seat, move)
    if state.stage == "resolution":
        return resolution.decide(state, seat, move, chance)
    return feeding.decide(state, seat, move)


def settle(state: State, chance: Chance, only: Holder | None = None) -> tuple[State, list[Event]]:
    """All that follows by itself: up to a decision, the end, or `only` handing the game on."""
    events: list[Event] = []
    while state.decision is None:
        held_by = holder(state)
        if held_by is None or (only is not None and held_by != only):
            break
        step = _owed(state, held_by, chance)
        if not step:
            break
        state = fold(state, step)
        events += step
    return state, events


def play(state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
    """The state at the next decision, or at the end, after a move."""
    events = decide(state, seat, move, chance)
    if isinstance(events, Refusal):
        return events
    return settle(fold(state, events), chance)[0]


def _owed(state: State, held_by: Holder, chance: Chance) -> list[Event]:
    match held_by:
        case "resolution":
            return resolution.owed(state)
        case "placement":
            return placement.owed(state, chance)
        case "feeding":
            return feeding.owed(state)
        case "scoring":
            return scoring.owed(state)
        case "table":
            return table.owed(state, chance)
