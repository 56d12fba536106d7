"""What each placement is worth to a tribe, assuming that no rival takes a spot that it wants."""

from typing import NamedTuple

from stoneage.bots.strong.gathering import GatheringPlanner
from stoneage.bots.strong.tribe_evaluator import BIT, Gatherers, Plan, plan_of
from stoneage.rules import placement
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import GATHERED_AT, Spot
from stoneage.rules.state import State

_GATHERING = list(GATHERED_AT)


class Option(NamedTuple):
    """A placement, and the points that the tribe would miss without it."""

    gain: float
    spot: Spot
    people: int


class Turn:
    """One seat's turn to place."""

    def __init__(self, state: State, seat: SeatNumber, planner: GatheringPlanner) -> None:
        self.planner, self.plan, self.idle = planner, plan_of(state, seat), state.idle_people(seat)
        allowed = {
            spot: room
            for spot in (*BIT, *GATHERED_AT)
            if isinstance(room := placement.room(state, seat, spot, self.idle), range)
        }
        self.possible = bool(allowed)
        self._claimable = {spot: room[0] for spot, room in allowed.items() if spot in BIT}
        self._room: Gatherers = tuple([allowed[s][-1] if s in allowed else 0 for s in GATHERED_AT])

    def claims(self) -> list[Option]:
        """The free spots that hold only one tribe, best first, by their gain over gathering."""
        complete, (claims, gatherers) = self.planner.complete, self.plan
        usual = complete(self.plan, self.idle, self._room)[0]
        options = []
        for spot, people in self._claimable.items():
            worth = complete(Plan(claims | BIT[spot], gatherers), self.idle - people, self._room)[0]
            options.append(Option(worth - usual, spot, people))
        return sorted(options, reverse=True)

    def gathering_options(self, claims: list[Option]) -> list[Option]:
        """The gathering placements of the best whole plan, by the cost of losing their spot."""
        planner, room = self.planner, self._room
        plan, idle = self.plan, self.idle
        worth, whole = planner.complete(plan, idle, room)
        for gain, spot, people in claims:
            if gain > 0 and people <= idle:
                more = Plan(plan.claims | BIT[spot], plan.gatherers)
                better, filled = planner.complete(more, idle - people, room)
                if better > worth:
                    plan, idle, worth, whole = more, idle - people, better, filled
        worth, whole = planner.improve(whole, room)
        options = []
        for index, spot in enumerate(_GATHERING):
            if room[index] and whole.gatherers[index]:
                # The hunt is never full, so it can always wait.
                closed = (*room[:index], 0, *room[index + 1 :])
                loss = max(0, worth - planner.complete(plan, idle, closed)[0]) if index else -1
                options.append(Option(loss, spot, whole.gatherers[index]))
        return sorted(options, reverse=True)

    def other_gathering_options(self, known: list[Option]) -> list[Option]:
        """The best number of people for each gathering spot, leaving out the `known` options."""
        complete, (claims, gatherers), room = self.planner.complete, self.plan, self._room
        usual, skipped = complete(self.plan, self.idle, room)[0], [each[1:] for each in known]
        options = []
        for index, spot in enumerate(_GATHERING):
            closed = (*room[:index], 0, *room[index + 1 :])
            sizes = []
            for people in range(1, room[index] + 1):
                if (spot, people) not in skipped:
                    sent = Plan(claims, (*gatherers[:index], people, *gatherers[index + 1 :]))
                    worth = complete(sent, self.idle - people, closed)[0]
                    sizes.append(Option(worth - usual, spot, people))
            options += sorted(sizes)[-1:]
        return sorted(options, reverse=True)
