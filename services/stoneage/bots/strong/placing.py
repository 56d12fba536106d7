"""Where to place: a quick heuristic, and a search that plays out the phase with it."""

from math import fsum

from stoneage.bots.strong.model import Model
from stoneage.bots.strong.options import Option, Turn
from stoneage.bots.strong.position_evaluator import PositionEvaluator
from stoneage.bots.strong.stock import Memo
from stoneage.bots.strong.tribe_evaluator import BIT
from stoneage.rules.events import PeoplePlaced
from stoneage.rules.evolve import evolve
from stoneage.rules.moves import Place
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import CARD_SPOTS, Spot
from stoneage.rules.state import State

# How many placements the search plays out. This fixes the work that a move takes.
WIDTH = 9
# The heuristic takes a claim that gains this many points without looking at the gathering spots.
_URGENT = 5.0
# A resource spot is less likely than a claim to be gone next turn, so its gain counts this much.
_CROWDING = 0.4
# Taking a spot also keeps it from a rival. This share of the rival's gain counts as our own.
_DENIAL = 0.7

# The dearest card is often left, so it counts as bought only once someone stands on it.
_LIKELY_BOUGHT = set(BIT) - {max(CARD_SPOTS, key=CARD_SPOTS.__getitem__)}


class PlacementSearch:
    """Places for any seat in the round of `state`. Results are cached between calls."""

    def __init__(self, model: Model, state: State) -> None:
        self.position = PositionEvaluator(model, state)
        self._empty_board = state._replace(spots={})
        self._opening_gains = Memo(self._opening_gains_of)

    def place(self, state: State, seat: SeatNumber, width: int = WIDTH) -> Place:
        """Of `width` placements, the likeliest to win if everyone then follows the heuristic."""
        if width == 1:
            _, spot, people = self._heuristic(state, seat, self.turn(state, seat))
            return Place(spot=spot, people=people)
        # If this round may or may not be the last, placements for both cases are tried.
        aims = dict.fromkeys([self.position.ends(set(state.spots)), self.position.ends(set(BIT))])
        tried = [
            (self.position.evaluate(self._rollout(state, seat, option, last), seat).chance, option)
            for last in aims
            for option in self._candidates(state, seat, last)[:width]
        ]
        _, spot, people = max(tried, key=lambda each: each[0])[1]
        return Place(spot=spot, people=people)

    def turn(self, state: State, seat: SeatNumber, last: bool | None = None) -> Turn:
        """`last` is whether the seat plays for the end; left out, whether the end is likely."""
        if last is None:
            last = self.position.ends(_LIKELY_BOUGHT.union(state.spots))
        return Turn(state, seat, self.position.planner(seat, last))

    def _heuristic(self, state: State, seat: SeatNumber, turn: Turn) -> Option:
        claims = turn.claims()
        best = max(self._with_denial(state, seat, claims), default=None)
        if best and best.gain >= _URGENT:
            return best
        gatherers = turn.gathering_options(claims)
        if best and (not gatherers or best.gain > max(0, gatherers[0].gain * _CROWDING)):
            return best
        return gatherers[0] if gatherers else turn.other_gathering_options([])[0]

    def _with_denial(self, state: State, seat: SeatNumber, claims: list[Option]) -> list[Option]:
        rivals = [rival for rival in state.seats_from(seat)[1:] if state.idle_people(rival)]
        rival_gains = [self._opening_gains[rival] for rival in rivals]
        # Only one of these rivals would have got the spot, and hurting one of several counts less.
        share = _DENIAL / max(1, len(rivals)) / (state.players - 1)
        return [
            Option(gain + share * fsum([each[spot] for each in rival_gains]), spot, people)
            for gain, spot, people in claims
        ]

    def _opening_gains_of(self, seat: SeatNumber) -> dict[Spot, float]:
        """What each claim would gain a seat as its first placement."""
        claims = self.turn(self._empty_board, seat).claims()
        return dict.fromkeys(BIT, 0.0) | {spot: gain for gain, spot, _ in claims if gain > 0}

    def _candidates(self, state: State, seat: SeatNumber, last: bool) -> list[Option]:
        turn = self.turn(state, seat, last)
        first, claims = self._heuristic(state, seat, turn), turn.claims()
        gatherers = turn.gathering_options(claims)
        others = (
            self._with_denial(state, seat, claims)
            + gatherers
            + turn.other_gathering_options(gatherers)
        )
        # Whoever takes a stack's last tile decides whether the game goes on.
        others.sort(
            key=lambda each: (self.position.ends({each.spot}) > self.position.ends(set()), each)
        )
        return [first, *[each for each in others[::-1] if each[1:] != first[1:]]]

    def _rollout(self, state: State, me: SeatNumber, option: Option, last: bool) -> State:
        """The board once everyone has placed. `last` is whether `me` plays for the end."""
        state = evolve(state, PeoplePlaced(seat=me, spot=option.spot, people=option.people))
        waiting = list(state.seats_from(state.turn))
        while waiting:
            seat = waiting.pop(0)
            if not state.idle_people(seat):
                continue
            turn = self.turn(state, seat, last if seat == me else None)
            if turn.possible:
                _, spot, people = self._heuristic(state, seat, turn)
                state = evolve(state, PeoplePlaced(seat=seat, spot=spot, people=people))
                waiting.append(seat)
        return state
