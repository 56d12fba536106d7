"""The value function: fitted weights that estimate a tribe's final score from its features.

A *horizon* is the number of rounds that are expected to follow the present one.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from math import fsum
from typing import Any

from stoneage.bots.strong import features
from stoneage.rules.goods import RESOURCES
from stoneage.rules.scoring import final_points
from stoneage.rules.state import Tribe

WEIGHTS_FILE = "weights.json"

# Each feature has a weight at each of these horizons. Between them, weights are interpolated.
HORIZONS = (1, 2, 3, 5, 8, 13)
MAX_PILE = 63


def blend(horizon: float) -> list[float]:
    """The interpolation factor for each of HORIZONS. All are 0 at a horizon of 0."""
    shares = [0.0] * len(HORIZONS)
    if horizon:
        upper = next((i for i, knot in enumerate(HORIZONS) if knot > horizon), len(HORIZONS) - 1)
        low, high = HORIZONS[upper - 1], HORIZONS[upper]
        shares[upper] = min(1.0, (horizon - low) / (high - low))
        shares[upper - 1] = 1 - shares[upper]
    return shares


def sure_points(tribe: Tribe) -> int:
    """A tribe's total if the game ended now."""
    return tribe.score + sum(final_points(tribe).values())


class Model:
    """The weights for one number of players."""

    def __init__(self, weights: Mapping[str, Any]) -> None:
        self.length: Mapping[str, float] = weights["length"]
        self.value: Mapping[str, list[float]] = weights["value"]

    def rounds_left(self, cards: float, stacks: Iterable[float]) -> float:
        """How many more rounds a game is expected to last, given that it goes on."""
        found = features.length_features(cards, stacks)
        return max(1.0, fsum([self.length[name] * feature for name, feature in found.items()]))


class Values:
    """Points that things are expected to have brought by the end. Exact at a horizon of 0."""

    def __init__(self, model: Model, horizon: float) -> None:
        shares = blend(horizon)
        self._weights = {
            name: fsum([share * weight for share, weight in zip(shares, weights, strict=True)])
            for name, weights in model.value.items()
        }
        # A resource left at the end scores 1; the weights tell what it is worth beyond that.
        self.piles = [
            [amount + worth for amount, worth in enumerate(self._curve(good, features.PILE_KNOTS))]
            for good in RESOURCES
        ]
        self.stock = self._curve("resources", features.STOCK_KNOTS)
        self.food = cache(self._food)

    def tribe(self, tribe: Tribe, unseen: features.CardTotals, turn: int) -> float:
        """The final score that a tribe can expect, leaving out its food and resources."""
        expected = self._weigh(features.tribe_features(tribe, unseen, turn))
        return sure_points(tribe) - tribe.goods.resources + expected

    def _food(self, food: int, deficit: int) -> float:
        return self._weigh(features.food_features(food, deficit))

    def _curve(self, name: str, knots: tuple[int, ...]) -> list[float]:
        curve = [self._weigh(features.pile_features(name, n, knots)) for n in range(knots[-1] + 1)]
        return curve + curve[-1:] * (MAX_PILE - knots[-1])

    def _weigh(self, found: dict[str, float]) -> float:
        # fsum, because `sum` rounds differently from one Python to the next.
        weights = self._weights
        return fsum([weights[name] * feature for name, feature in found.items()])


@lru_cache(maxsize=256)
def values_at(model: Model, horizon: float) -> Values:
    return Values(model, horizon)


@cache
def shipped(players: int) -> Model:
    text = files(__package__).joinpath(WEIGHTS_FILE).read_text(encoding="utf-8")
    return Model(json.loads(text)["players"][str(players)])
