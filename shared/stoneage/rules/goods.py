"""Food and the four resources."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

Good = Literal["food", "wood", "brick", "stone", "gold"]
Amounts = Mapping[Good, int]

RESOURCES: tuple[Good, ...] = ("wood", "brick", "stone", "gold")
GOODS: tuple[Good, ...] = ("food", *RESOURCES)

# The divisor when gathering, and for a resource also its points in a building.
VALUE: dict[Good, int] = {"food": 2, "wood": 3, "brick": 4, "stone": 5, "gold": 6}

_INDEX = {good: index for index, good in enumerate(GOODS)}


class Goods(NamedTuple):
    food: int = 0
    wood: int = 0
    brick: int = 0
    stone: int = 0
    gold: int = 0

    @property
    def resources(self) -> int:
        return self.wood + self.brick + self.stone + self.gold

    def of(self, good: Good) -> int:
        return self[_INDEX[good]]

    def covers(self, amounts: Amounts) -> bool:
        return all(self[_INDEX[good]] >= amount for good, amount in amounts.items())

    def plus(self, amounts: Amounts, sign: int = 1) -> "Goods":
        held = list(self)
        for good, amount in amounts.items():
            held[_INDEX[good]] += sign * amount
        return Goods(*held)

    def minus(self, amounts: Amounts) -> "Goods":
        return self.plus(amounts, -1)


def worth(amounts: Amounts) -> int:
    return sum(VALUE[good] * amount for good, amount in amounts.items())


def mixes(goods: Goods, count: int) -> Iterator[dict[Good, int]]:
    """Every way to take exactly `count` resources out of `goods`."""
    for gold in range(min(goods.gold, count) + 1):
        for stone in range(min(goods.stone, count - gold) + 1):
            for brick in range(min(goods.brick, count - gold - stone) + 1):
                wood = count - gold - stone - brick
                if wood <= goods.wood:
                    taken = zip(RESOURCES, (wood, brick, stone, gold), strict=True)
                    yield {good: amount for good, amount in taken if amount}
