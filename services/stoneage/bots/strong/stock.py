"""A *stock* is a tribe's four piles of resources, packed into one integer.

The search adds, compares and looks up stocks in its inner loop, and an integer does each in one
step. This module packs them, and finds the best way to spend one.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeVar

from stoneage.bots.strong.model import MAX_PILE, Values
from stoneage.rules.buildings import BUILDINGS
from stoneage.rules.dice import yield_of
from stoneage.rules.goods import RESOURCES, VALUE, Amounts, Good, Goods
from stoneage.rules.purchases import payments
from stoneage.views.odds import totals

K = TypeVar("K")
V = TypeVar("V")

# Six bits for each resource, and a seventh that a subtraction borrows from if it is short.
UNITS = (1, 1 << 7, 1 << 14, 1 << 21)
_GUARDS = sum(UNITS) << 6
# Piles are capped here: more than a round can spend, and a round's gathering still fits six bits.
MAX_PILE_COUNTED = 30
ANY_NUMBER = len(RESOURCES) * MAX_PILE
_RARE = 0.04


class Spending(NamedTuple):
    """Paying `resources` of any kinds for `gain` points, if at most `most_left` then remain."""

    resources: int
    gain: float
    most_left: int = ANY_NUMBER


class Memo(dict[K, V]):
    """A cache of a function's results, read as `memo[argument]`."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        found = self[key] = self._function(key)
        return found


def pack(amounts: Amounts) -> int:
    piles = [min(amounts.get(good, 0), MAX_PILE_COUNTED) for good in RESOURCES]
    return sum([pile * unit for pile, unit in zip(piles, UNITS, strict=True)])


def unpack(stock: int) -> tuple[int, int, int, int]:
    return stock & 63, stock >> 7 & 63, stock >> 14 & 63, stock >> 21


def covers(stock: int, cost: int) -> bool:
    return ((stock | _GUARDS) - cost) & _GUARDS == _GUARDS


@cache
def yields(good: Good, people: int, bonus: int) -> tuple[tuple[int, float], ...]:
    """Each likely yield and its chance. A rare one is counted with its neighbour."""
    chances: dict[int, float] = {}
    for total, chance in sorted(totals(people).items()):
        amount = yield_of(good, total + bonus) if people else 0
        chances[amount] = chances.get(amount, 0.0) + chance
    for end, inward in ((min, 1), (max, -1)):
        while chances[amount := end(chances)] < _RARE:
            chances[amount + inward] += chances.pop(amount)
    return tuple(chances.items())


@lru_cache(maxsize=4096)
def gathering_outcomes(
    gatherers: tuple[int, ...], bonus: int
) -> tuple[tuple[int, ...], tuple[float, ...]]:
    """The stocks that people at the four resources may gather, and the chance of each.

    The tools' `bonus` is added to the roll for the dearest resource.
    """
    found = [(0, 1.0)]
    for good, unit, people in reversed(list(zip(RESOURCES, UNITS, gatherers, strict=True))):
        if people:
            rolled, bonus = yields(good, people, bonus), 0
            found = [(gathered + n * unit, p * q) for gathered, p in found for n, q in rolled]
    return tuple([gathered for gathered, _ in found]), tuple([chance for _, chance in found])


@cache
def prices(tile: str) -> list[tuple[int, int]]:
    """Every payment that a tile takes, and its points."""
    building = BUILDINGS[tile]
    plenty = Goods(0, *[building.most] * len(RESOURCES))
    return [(pack(pay), building.points_for(pay)) for pay in payments(building, plenty)]


class StockValues:
    """What any stock is worth when kept, or spent on the pieces on show."""

    def __init__(self, values: Values) -> None:
        self.values = values
        self.kept = Memo(self._kept)
        # What a stock is worth after giving up its 0, 1, 2... least useful resources.
        self.after_paying = Memo(self._after_paying)
        self._offers: Memo[str, Memo[int, list[tuple[int, int]]]] = Memo(
            lambda tile: Memo(partial(self._best_prices, tile))
        )

    def with_spending(self, options: list[Spending]) -> Memo[int, float]:
        """A stock's worth after the best of the options that are open to it."""
        after_paying = self.after_paying

        def worth(stock: int) -> float:
            worths = after_paying[stock]
            held = len(worths) - 1
            return max(
                [
                    gain + worths[count]
                    for count, gain, most_left in options
                    if 0 <= held - count <= most_left
                ]
            )

        return Memo(worth)

    def with_building(self, tile: str, gain: float, rest: Memo[int, float]) -> Memo[int, float]:
        """A stock's worth if it may also buy a tile, which brings `gain` beyond its points."""
        offers = self._offers[tile]

        def worth(stock: int) -> float:
            best = rest[stock]
            for cost, points in offers[stock]:
                bought = gain + points + rest[stock - cost]
                if bought > best:
                    best = bought
            return best

        return Memo(worth)

    def _kept(self, stock: int) -> float:
        wood, brick, stone, gold = unpack(stock)
        woods, bricks, stones, golds = self.values.piles
        together = self.values.stock[min(wood + brick + stone + gold, MAX_PILE)]
        return woods[wood] + bricks[brick] + stones[stone] + golds[gold] + together

    def _after_paying(self, stock: int) -> tuple[float, ...]:
        if not stock:
            return (self.kept[0],)
        piles = zip(self.values.piles, unpack(stock), UNITS, strict=True)
        _, unit = min([(pile[n] - pile[n - 1], unit) for pile, n, unit in piles if n])
        return (self.kept[stock], *self.after_paying[stock - unit])

    def _best_prices(self, tile: str, stock: int) -> list[tuple[int, int]]:
        building = BUILDINGS[tile]
        if building.type == "free":
            return self._growing_payments(stock, building.most)
        ways = [way for way in prices(tile) if covers(stock, way[0])]
        if len(ways) > 3:
            ways.sort(key=lambda way: -way[1] - self.kept[stock - way[0]])
        return ways[:3]

    def _growing_payments(self, stock: int, most: int) -> list[tuple[int, int]]:
        """Payments of 1, 2, 3... resources, those that gain most by being spent first."""
        units = [
            (VALUE[good] - pile[n] + pile[n - 1], VALUE[good], unit)
            for good, pile, held, unit in zip(
                RESOURCES, self.values.piles, unpack(stock), UNITS, strict=True
            )
            for n in range(held, max(0, held - most), -1)
        ]
        ways, cost, points = [], 0, 0
        for _, value, unit in sorted(units, reverse=True)[:most]:
            cost, points = cost + unit, points + value
            ways.append((cost, points))
        return ways
