"""The `strong` bot's answer to any decision."""

from stoneage.bots.strong import resolving
from stoneage.bots.strong.model import Model
from stoneage.bots.strong.placing import PlacementSearch
from stoneage.bots.strong.position_evaluator import PositionEvaluator
from stoneage.rules import engine
from stoneage.rules.moves import Move
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import State


def choose(model: Model, state: State, seat: SeatNumber) -> Move:
    moves = engine.legal_moves(state)
    if len(moves) == 1:
        return moves[0]
    if state.stage == "placement":
        return PlacementSearch(model, state).place(state, seat)
    return resolving.choose(PositionEvaluator(model, state), state, seat, moves)
