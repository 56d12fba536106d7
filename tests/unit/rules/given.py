"""Given a position, when a move is made, then these events follow."""

from stoneage.rules import engine
from stoneage.rules.evolve import fold
from stoneage.rules.moves import parse_move
from stoneage.rules.refusals import Refusal
from stoneage.scenarios.format import Position
from stoneage.scenarios.position import set_up


class Given:
    """A position in a scenario's words, played up to its first decision.

    Positional arguments are the players; those up to `players` that are left out start afresh.
    """

    def __init__(self, *tribes, players=2, dice=(), **position):
        tribes = [*tribes, *[{}] * (players - len(tribes))]
        state, self.chance = set_up(Position(players=tribes, **position), dice)
        self.state, self.events = engine.advance(state, self.chance)

    def when(self, kind, seat=None, **fields):
        """The move's own events; `events` then has those that followed by themselves too."""
        decided = self._decide(kind, seat, fields)
        assert not isinstance(decided, Refusal), decided
        self.state, following = engine.advance(fold(self.state, decided), self.chance)
        self.events = decided + following
        return decided

    def refusal(self, kind, seat=None, **fields):
        decided = self._decide(kind, seat, fields)
        assert isinstance(decided, Refusal), decided
        return decided

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def me(self):
        return self.state.tribes[0]

    @property
    def asked(self):
        return self.state.decision and (self.state.decision.seat, self.state.decision.kind)

    @property
    def moves(self):
        return engine.legal_moves(self.state)

    def _decide(self, kind, seat, fields):
        seat = self.state.decision.seat if seat is None else seat
        return engine.decide(self.state, seat, parse_move({"type": kind, **fields}), self.chance)


def resolving(tribe=None, players=2, **position):
    """Seat 0 stands on the spots named by keyword. The last seat hunts, so the phase goes on."""
    spots = {"hunt": [0] * (players - 1) + [1]}
    for spot in [key for key in position if key not in ("dice", *Position.model_fields)]:
        spots.setdefault(spot, [0] * players)[0] = position.pop(spot)
    return Given(tribe or {}, players=players, phase="resolution", spots=spots, **position)


def tools(*values):
    """A negative value is a used tool."""
    return [{"value": abs(value), "used": value < 0} for value in values]


def held_tools(tribe):
    return [-tool.value if tool.used else tool.value for tool in tribe.tools]
