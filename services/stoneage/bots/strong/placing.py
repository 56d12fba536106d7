"""Where to place: a quick instinct, and a search that plays the placement out with it."""

from typing import NamedTuple

from stoneage.bots.strong.crews import Foreman
from stoneage.bots.strong.outlook import BIT, Crews, Plan, plan_of
from stoneage.bots.strong.standing import Judge
from stoneage.rules import placement
from stoneage.rules.events import PeoplePlaced
from stoneage.rules.evolve import evolve
from stoneage.rules.moves import Place
from stoneage.rules.spots import CARD_SPOTS, GATHERED_AT, Spot
from stoneage.rules.state import State

# How many placements the search plays out. This fixes the work that a move takes.
WIDTH = 6
# A spot that gains this much is taken without a thought for the resource spots.
_URGENT = 5.0
# The risk that a resource spot is lost by waiting, against that of a spot for one tribe.
_CROWDING = 0.5

_GATHERING = list(GATHERED_AT)


class Option(NamedTuple):
    """A placement, and the points that the tribe would miss without it."""

    gain: float
    spot: Spot
    people: int


class Turn:
    """One seat's turn to place."""

    def __init__(self, state: State, seat: int, foreman: Foreman) -> None:
        self.foreman, self.plan, self.idle = foreman, plan_of(state, seat), state.idle_people(seat)
        allowed = {
            spot: room
            for spot in (*BIT, *GATHERED_AT)
            if isinstance(room := placement.room(state, seat, spot, self.idle), range)
        }
        self.possible = bool(allowed)
        self._claimable = {spot: room[0] for spot, room in allowed.items() if spot in BIT}
        self._room: Crews = tuple([allowed[s][-1] if s in allowed else 0 for s in GATHERED_AT])

    def instinct(self) -> Option:
        claims = self.claims()
        if claims and claims[0].gain >= _URGENT:
            return claims[0]
        crews = self.crews(claims)
        if claims and (not crews or claims[0].gain > max(0, crews[0].gain * _CROWDING)):
            return claims[0]
        return crews[0] if crews else self.other_crews([])[0]

    def claims(self) -> list[Option]:
        """The open spots for one tribe, best first, each against gathering instead."""
        complete, (claims, crews) = self.foreman.complete, self.plan
        usual = complete(self.plan, self.idle, self._room)[0]
        options = []
        for spot, people in self._claimable.items():
            worth = complete(Plan(claims | BIT[spot], crews), self.idle - people, self._room)[0]
            options.append(Option(worth - usual, spot, people))
        return sorted(options, reverse=True)

    def crews(self, claims: list[Option]) -> list[Option]:
        """The crews of the best whole plan, first the one whose spot it would hurt most to lose."""
        foreman, room = self.foreman, self._room
        plan, idle = self.plan, self.idle
        worth, whole = foreman.complete(plan, idle, room)
        for gain, spot, people in claims:
            if gain > 0 and people <= idle:
                more = Plan(plan.claims | BIT[spot], plan.crews)
                better, filled = foreman.complete(more, idle - people, room)
                if better > worth:
                    plan, idle, worth, whole = more, idle - people, better, filled
        worth, whole = foreman.polish(whole, room)
        options = []
        for index, spot in enumerate(_GATHERING):
            if room[index] and whole.crews[index]:
                # The hunt is never full, so it can always wait.
                closed = (*room[:index], 0, *room[index + 1 :])
                loss = max(0, worth - foreman.complete(plan, idle, closed)[0]) if index else -1
                options.append(Option(loss, spot, whole.crews[index]))
        return sorted(options, reverse=True)

    def other_crews(self, known: list[Option]) -> list[Option]:
        """The best crew for each gathering spot, apart from those that are `known`."""
        complete, (claims, crews), room = self.foreman.complete, self.plan, self._room
        usual, skipped = complete(self.plan, self.idle, room)[0], [each[1:] for each in known]
        options = []
        for index, spot in enumerate(_GATHERING):
            closed = (*room[:index], 0, *room[index + 1 :])
            sizes = []
            for people in range(1, room[index] + 1):
                if (spot, people) not in skipped:
                    sent = Plan(claims, (*crews[:index], people, *crews[index + 1 :]))
                    worth = complete(sent, self.idle - people, closed)[0]
                    sizes.append(Option(worth - usual, spot, people))
            options += sorted(sizes)[-1:]
        return sorted(options, reverse=True)


def by_instinct(judge: Judge, state: State, seat: int) -> Place:
    turn = Turn(state, seat, judge.foreman(seat, _looks_last(judge, state)))
    _, spot, people = turn.instinct()
    return Place(spot=spot, people=people)


def by_search(judge: Judge, state: State, seat: int) -> Place:
    """The placement with the best chance of winning if everyone then follows their instinct."""
    stances = dict.fromkeys([judge.ends(set(state.spots)), judge.ends(set(BIT))])
    tried = [
        (judge.verdict(_play_out(judge, state, seat, option, last), seat).chance, option)
        for last in stances
        for option in _candidates(judge, state, seat, last)
    ]
    _, spot, people = max(tried, key=lambda each: each[0])[1]
    return Place(spot=spot, people=people)


def _looks_last(judge: Judge, state: State) -> bool:
    """Whether the game ends if all is bought, but for the dearest card if it is still free."""
    *_, dearest = CARD_SPOTS
    return judge.ends(set(BIT) - {dearest} | set(state.spots))


def _candidates(judge: Judge, state: State, seat: int, last: bool) -> list[Option]:
    turn = Turn(state, seat, judge.foreman(seat, last))
    claims = turn.claims()
    crews = turn.crews(claims)
    coveted: dict[Spot, float] = {}
    for rival in state.seats_from(seat)[1:]:
        if state.idle_people(rival):
            for gain, spot, _ in Turn(state, rival, judge.foreman(rival, last)).claims():
                coveted[spot] = max(coveted.get(spot, 0), gain / (state.players - 1))
    first = turn.instinct()
    others = [option._replace(gain=option.gain + coveted.get(option.spot, 0)) for option in claims]
    others += crews + turn.other_crews(crews)
    ranked = [option for option in sorted(others, reverse=True) if option[1:] != first[1:]]
    return [first, *ranked[: WIDTH - 1]]


def _play_out(judge: Judge, state: State, me: int, option: Option, last: bool) -> State:
    """The board once everyone has placed. `last` is whether `me` plays for the end."""
    state = evolve(state, PeoplePlaced(seat=me, spot=option.spot, people=option.people))
    waiting = list(state.seats_from(state.turn))
    while waiting:
        seat = waiting.pop(0)
        if state.idle_people(seat):
            stance = last if seat == me else _looks_last(judge, state)
            turn = Turn(state, seat, judge.foreman(seat, stance))
            if turn.possible:
                _, spot, people = turn.instinct()
                state = evolve(state, PeoplePlaced(seat=seat, spot=spot, people=people))
                waiting.append(seat)
    return state
