"""The places on the board where people stand."""

from typing import Literal, get_args

from stoneage.rules.goods import Good

Spot = Literal[
    "toolmaker", "field", "hut",
    "hunt", "forest", "clay_pit", "quarry", "river",
    "card_1", "card_2", "card_3", "card_4",
    "building_1", "building_2", "building_3", "building_4",
]  # fmt: skip

SPOTS: tuple[Spot, ...] = get_args(Spot)

# The exact number of people that each village spot takes.
VILLAGE: dict[Spot, int] = {"toolmaker": 1, "field": 1, "hut": 2}

GATHERED_AT: dict[Spot, Good] = {
    "hunt": "food",
    "forest": "wood",
    "clay_pit": "brick",
    "quarry": "stone",
    "river": "gold",
}

# Each spot's index in the display, or among the stacks.
CARD_SPOTS: dict[Spot, int] = {"card_1": 0, "card_2": 1, "card_3": 2, "card_4": 3}
BUILDING_SPOTS: dict[Spot, int] = {
    "building_1": 0,
    "building_2": 1,
    "building_3": 2,
    "building_4": 3,
}
