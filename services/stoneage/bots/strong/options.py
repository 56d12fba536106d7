"""What each placement is worth to a tribe that could have the rest of the board to itself."""

from typing import NamedTuple

from stoneage.bots.strong.crews import Foreman
from stoneage.bots.strong.outlook import BIT, Crews, Plan, plan_of
from stoneage.rules import placement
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
