"""All phases together, for code that plays whole games: the verifier, bots and scenarios."""

from stoneage.rules import choice, dice, feeding, phase, placement, resolution, scoring, table
from stoneage.rules import moves as mv
from stoneage.rules.chance import Chance
from stoneage.rules.events import Event
from stoneage.rules.evolve import fold
from stoneage.rules.moves import Move
from stoneage.rules.phase import Phase, Phases
from stoneage.rules.refusals import Refusal
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import State

PHASES: Phases = {
    "table": table.PHASE,
    "placement": Phase({mv.Place: placement.place}, placement.next_events),
    "resolution": Phase(
        {
            mv.Resolve: resolution.resolve,
            mv.Buy: resolution.buy,
            mv.Decline: resolution.decline,
            mv.UseTools: dice.use_tools,
            mv.PickDie: dice.pick_die,
            mv.TakeResources: choice.take_resources,
        },
        resolution.next_events,
    ),
    "feeding": Phase(
        {mv.Feed: feeding.feed, mv.Starve: feeding.starve, mv.TakeResources: choice.take_resources},
        feeding.next_events,
    ),
    "scoring": Phase({}, scoring.next_events),
}


def legal_moves(state: State) -> list[Move]:
    """Every move that answers the open decision, each once."""
    if state.decision is None:
        return []
    if state.stage == "placement":
        return placement.legal_moves(state, state.decision.seat)
    if state.stage == "resolution":
        return resolution.legal_moves(state, state.decision.seat)
    return feeding.legal_moves(state, state.decision.seat)


def decide(state: State, seat: SeatNumber, move: Move, chance: Chance) -> list[Event] | Refusal:
    """The events of the move itself, without those that follow from it."""
    return phase.decide(state, seat, move, chance, PHASES)


def advance(state: State, chance: Chance) -> tuple[State, list[Event]]:
    """Plays on by itself until a player must decide or the game ends."""
    return phase.advance(state, chance, PHASES)


def play(state: State, seat: SeatNumber, move: Move, chance: Chance) -> State | Refusal:
    """The state at the next decision, or at the end, after a move."""
    events = decide(state, seat, move, chance)
    if isinstance(events, Refusal):
        return events
    return advance(fold(state, events), chance)[0]
