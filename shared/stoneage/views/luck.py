"""Each player's luck: what their dice brought, against what so many dice bring on average."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from stoneage.history.commit import Commit
from stoneage.rules.dice import yield_of
from stoneage.rules.events import DiceRolled, GameCreated
from stoneage.rules.goods import GOODS, VALUE, Good
from stoneage.rules.seats import SeatNumber, numbered
from stoneage.views.odds import add_up, expected_yield, totals
from stoneage.views.offers import Json

Rolls = Sequence[tuple[Good, tuple[int, ...]]]


def luck(commits: Iterable[Commit]) -> Json:
    """Counts gathering rolls before tools, which are a choice; item dice have no yield."""
    seats: list[list[tuple[Good, tuple[int, ...]]]] = []
    seq = 0
    for commit in commits:
        seq = commit.seq
        for event in commit.events:
            if isinstance(event, GameCreated):
                seats = [[] for _ in event.seats]
            elif isinstance(event, DiceRolled) and event.good is not None:
                seats[event.seat].append((event.good, event.dice))
    return {"seq": seq, "players": [_player(seat, rolls) for seat, rolls in numbered(seats)]}


def worth_of(rolls: Rolls) -> tuple[int, float, float]:
    """What the rolls brought, and the mean and the variance of what such rolls bring."""
    # Goods count at their value, so that a gold weighs as much as the three food it takes.
    return (
        sum(VALUE[good] * yield_of(good, sum(dice)) for good, dice in rolls),
        add_up(VALUE[good] * expected_yield(good, len(dice)) for good, dice in rolls),
        add_up(VALUE[good] ** 2 * _variance(good, len(dice)) for good, dice in rolls),
    )


def _player(seat: SeatNumber, rolls: Rolls) -> Json:
    faces = Counter(face for _, dice in rolls for face in dice)
    worth, expected, variance = worth_of(rolls)
    spread = math.sqrt(variance)
    return {
        "seat": seat,
        "rolls": len(rolls),
        "faces": [faces[face] for face in range(1, 7)],
        "goods": {good: _good(good, [dice for of, dice in rolls if of == good]) for good in GOODS},
        "worth": worth,
        "expected_worth": round(expected, 2),
        "sigmas": round((worth - expected) / spread, 2) if spread else 0.0,
    }


def _good(good: Good, rolls: Sequence[tuple[int, ...]]) -> Json:
    return {
        "rolls": len(rolls),
        "yield": sum(yield_of(good, sum(dice)) for dice in rolls),
        "expected": round(add_up(expected_yield(good, len(dice)) for dice in rolls), 2),
    }


@cache
def _variance(good: Good, dice: int) -> float:
    mean = expected_yield(good, dice)
    return add_up(
        share * (yield_of(good, total) - mean) ** 2 for total, share in totals(dice).items()
    )
