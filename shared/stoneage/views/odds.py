"""What a roll brings on average."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, reduce
from operator import add

from stoneage.rules.dice import yield_of
from stoneage.rules.goods import Good


def add_up(terms: Iterable[float]) -> float:
    """From left to right, so that every Python gives the same figure.

    `sum` corrects for rounding from Python 3.12 on, which shows a yield of 10.25 as another tenth.
    """
    return reduce(add, terms, 0)


@cache
def totals(dice: int) -> dict[int, float]:
    """The probability of each sum of that many dice."""
    if dice == 0:
        return {0: 1.0}
    ways: Counter[int] = Counter()
    for total, probability in totals(dice - 1).items():
        for face in range(1, 7):
            ways[total + face] += round(probability * 6 ** (dice - 1))
    return {total: count / 6**dice for total, count in ways.items()}


@cache
def expected_yield(good: Good, dice: int, bonus: int = 0) -> float:
    return add_up(yield_of(good, total + bonus) * share for total, share in totals(dice).items())
