"""Where to place: a quick instinct, and a search that plays the placement out with it."""

from math import fsum

from stoneage.bots.strong.model import Model
from stoneage.bots.strong.options import Option, Turn
from stoneage.bots.strong.outlook import BIT
from stoneage.bots.strong.standing import Judge
from stoneage.bots.strong.stock import Memo
from stoneage.rules.events import PeoplePlaced
from stoneage.rules.evolve import evolve
from stoneage.rules.moves import Place
from stoneage.rules.spots import CARD_SPOTS, Spot
from stoneage.rules.state import State

# How many placements the search plays out. This fixes the work that a move takes.
WIDTH = 9
# A spot that gains this much is taken without a thought for the resource spots.
_URGENT = 5.0
# The risk that a resource spot is lost by waiting, against that of a spot for one tribe.
_CROWDING = 0.4
# The share of a rival's gain from a spot that is denied by taking it first.
_DENIAL = 0.7

# The dearest card is often left, so it counts as bought only once someone stands on it.
_LIKELY_BOUGHT = set(BIT) - {max(CARD_SPOTS, key=CARD_SPOTS.__getitem__)}


class Placer:
    """Places for any seat in the round of `state`. What it works out is kept for the next turn."""

    def __init__(self, model: Model, state: State) -> None:
        self.judge = Judge(model, state)
        self._empty_board = state._replace(spots={})
        self._appetites = Memo(self._appetite)

    def place(self, state: State, seat: int, width: int = WIDTH) -> Place:
        """Of `width` placements, the likeliest to win if everyone then follows their instinct."""
        if width == 1:
            _, spot, people = self._instinct(state, seat, self.turn(state, seat))
            return Place(spot=spot, people=people)
        # While the end is in doubt, the seat may play for it or for another round.
        stances = dict.fromkeys([self.judge.ends(set(state.spots)), self.judge.ends(set(BIT))])
        tried = [
            (self.judge.verdict(self._play_out(state, seat, option, last), seat).chance, option)
            for last in stances
            for option in self._candidates(state, seat, last)[:width]
        ]
        _, spot, people = max(tried, key=lambda each: each[0])[1]
        return Place(spot=spot, people=people)

    def turn(self, state: State, seat: int, last: bool | None = None) -> Turn:
        """`last` is whether the seat plays for the end; left out, whether the end is likely."""
        if last is None:
            last = self.judge.ends(_LIKELY_BOUGHT.union(state.spots))
        return Turn(state, seat, self.judge.foreman(seat, last))

    def _instinct(self, state: State, seat: int, turn: Turn) -> Option:
        claims = turn.claims()
        best = max(self._with_denial(state, seat, claims), default=None)
        if best and best.gain >= _URGENT:
            return best
        crews = turn.crews(claims)
        if best and (not crews or best.gain > max(0, crews[0].gain * _CROWDING)):
            return best
        return crews[0] if crews else turn.other_crews([])[0]

    def _with_denial(self, state: State, seat: int, claims: list[Option]) -> list[Option]:
        rivals = [rival for rival in state.seats_from(seat)[1:] if state.idle_people(rival)]
        appetites = [self._appetites[rival] for rival in rivals]
        # One of them would have had the spot, and that one is only a part of the opposition.
        share = _DENIAL / max(1, len(rivals)) / (state.players - 1)
        return [
            Option(gain + share * fsum([each[spot] for each in appetites]), spot, people)
            for gain, spot, people in claims
        ]

    def _appetite(self, seat: int) -> dict[Spot, float]:
        """What each spot for one tribe would gain a seat as its first placement."""
        claims = self.turn(self._empty_board, seat).claims()
        return dict.fromkeys(BIT, 0.0) | {spot: gain for gain, spot, _ in claims if gain > 0}

    def _candidates(self, state: State, seat: int, last: bool) -> list[Option]:
        turn = self.turn(state, seat, last)
        first, claims = self._instinct(state, seat, turn), turn.claims()
        crews = turn.crews(claims)
        others = self._with_denial(state, seat, claims) + crews + turn.other_crews(crews)
        # Whoever takes a stack's last tile decides whether the game goes on.
        others.sort(key=lambda each: (self.judge.ends({each.spot}) > self.judge.ends(set()), each))
        return [first, *[each for each in others[::-1] if each[1:] != first[1:]]]

    def _play_out(self, state: State, me: int, option: Option, last: bool) -> State:
        """The board once everyone has placed. `last` is whether `me` plays for the end."""
        state = evolve(state, PeoplePlaced(seat=me, spot=option.spot, people=option.people))
        waiting = list(state.seats_from(state.turn))
        while waiting:
            seat = waiting.pop(0)
            if not state.idle_people(seat):
                continue
            turn = self.turn(state, seat, last if seat == me else None)
            if turn.possible:
                _, spot, people = self._instinct(state, seat, turn)
                state = evolve(state, PeoplePlaced(seat=seat, spot=spot, people=people))
                waiting.append(seat)
        return state
