"""The 28 building tiles."""

from typing import Literal, NamedTuple

from stoneage.rules.goods import Amounts, worth

STACK_SIZE = 7


class Building(NamedTuple):
    """A tile that takes from `fewest` to `most` resources."""

    id: str
    type: Literal["fixed", "kinds", "free"]
    fewest: int
    most: int
    kinds: int | None = None
    cost: Amounts | None = None
    points: int | None = None

    def takes(self, pay: Amounts) -> bool:
        if self.cost is not None:
            return pay == self.cost
        return self.fewest <= sum(pay.values()) <= self.most and self.kinds in (None, len(pay))

    def points_for(self, pay: Amounts) -> int:
        return worth(pay) if self.points is None else self.points


def _fixed(tile: str, points: int, cost: Amounts) -> Building:
    count = sum(cost.values())
    return Building(tile, "fixed", fewest=count, most=count, cost=cost, points=points)


_BUILDINGS = (
    _fixed("B01", 10, {"wood": 2, "brick": 1}),
    _fixed("B02", 11, {"wood": 1, "brick": 2}),
    _fixed("B03", 11, {"wood": 2, "stone": 1}),
    _fixed("B04", 12, {"wood": 1, "brick": 1, "stone": 1}),
    _fixed("B05", 12, {"wood": 1, "brick": 1, "stone": 1}),
    _fixed("B06", 12, {"wood": 2, "gold": 1}),
    _fixed("B07", 13, {"brick": 2, "stone": 1}),
    _fixed("B08", 13, {"wood": 1, "brick": 1, "gold": 1}),
    _fixed("B09", 13, {"wood": 1, "brick": 1, "gold": 1}),
    _fixed("B10", 13, {"wood": 1, "stone": 2}),
    _fixed("B11", 14, {"brick": 2, "gold": 1}),
    _fixed("B12", 14, {"brick": 1, "stone": 2}),
    _fixed("B13", 14, {"wood": 1, "stone": 1, "gold": 1}),
    _fixed("B14", 14, {"wood": 1, "stone": 1, "gold": 1}),
    _fixed("B15", 15, {"brick": 1, "stone": 1, "gold": 1}),
    _fixed("B16", 15, {"brick": 1, "stone": 1, "gold": 1}),
    _fixed("B17", 16, {"stone": 2, "gold": 1}),
    Building("B18", "kinds", fewest=4, most=4, kinds=1),
    Building("B19", "kinds", fewest=4, most=4, kinds=2),
    Building("B20", "kinds", fewest=4, most=4, kinds=3),
    Building("B21", "kinds", fewest=4, most=4, kinds=4),
    Building("B22", "kinds", fewest=5, most=5, kinds=1),
    Building("B23", "kinds", fewest=5, most=5, kinds=2),
    Building("B24", "kinds", fewest=5, most=5, kinds=3),
    Building("B25", "kinds", fewest=5, most=5, kinds=4),
    Building("B26", "free", fewest=1, most=7),
    Building("B27", "free", fewest=1, most=7),
    Building("B28", "free", fewest=1, most=7),
)

BUILDINGS: dict[str, Building] = {building.id: building for building in _BUILDINGS}
