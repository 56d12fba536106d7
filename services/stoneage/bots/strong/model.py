"""The fitted weights, and what they make of a tribe with so many rounds to go."""

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from math import fsum
from typing import Any

from stoneage.bots.strong import terms
from stoneage.rules.goods import RESOURCES
from stoneage.rules.scoring import final_points
from stoneage.rules.state import Tribe

WEIGHTS_FILE = "weights.json"

# A term has a weight for each of these numbers of rounds to go, and a straight line between.
HORIZONS = (1, 2, 3, 5, 8, 13)
LARGEST_HEAP = 63


def blend(horizon: float) -> list[float]:
    """The share that each of HORIZONS has in a weight. All are 0 once the game is over."""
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
        found = terms.length_terms(cards, stacks)
        return max(1.0, fsum([self.length[name] * term for name, term in found.items()]))


class Values:
    """Points that things are expected to have brought by the end. Exact at a horizon of 0."""

    def __init__(self, model: Model, horizon: float) -> None:
        shares = blend(horizon)
        self._weights = {
            name: fsum([share * weight for share, weight in zip(shares, weights, strict=True)])
            for name, weights in model.value.items()
        }
        # A resource left at the end scores 1; the weights tell what it is worth beyond that.
        self.heaps = [
            [amount + worth for amount, worth in enumerate(self._curve(good, terms.HEAP_BENDS))]
            for good in RESOURCES
        ]
        self.stock = self._curve("resources", terms.STOCK_BENDS)
        self.food = cache(self._food)

    def tribe(self, tribe: Tribe, unseen: terms.Bottoms, turn: int) -> float:
        """A tribe without its goods."""
        hoped = self._weigh(terms.tribe_terms(tribe, unseen, turn))
        return sure_points(tribe) - tribe.goods.resources + hoped

    def _food(self, food: int, deficit: int) -> float:
        return self._weigh(terms.food_terms(food, deficit))

    def _curve(self, name: str, bends: tuple[int, ...]) -> list[float]:
        curve = [self._weigh(terms.heap_terms(name, n, bends)) for n in range(bends[-1] + 1)]
        return curve + curve[-1:] * (LARGEST_HEAP - bends[-1])

    def _weigh(self, found: dict[str, float]) -> float:
        # fsum, because `sum` rounds differently from one Python to the next.
        weights = self._weights
        return fsum([weights[name] * term for name, term in found.items()])


@lru_cache(maxsize=256)
def values_at(model: Model, horizon: float) -> Values:
    return Values(model, horizon)


@cache
def shipped(players: int) -> Model:
    text = files(__package__).joinpath(WEIGHTS_FILE).read_text(encoding="utf-8")
    return Model(json.loads(text)["players"][str(players)])
