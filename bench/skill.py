"""How many games ratings need to put simulated players of known strength in their order."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import correlation, mean

from bench.load import Figures
from stoneage.history.ratings import Entrant, Rating, rate

PLAYERS = 240
GAMES = (5, 10, 20, 30, 50, 100)
# The standard deviation of true strength. The lower, the more of a game is luck.
SPREADS = (200, 100)
TABLE_SIZES = {"duel": (2,), "group": (3, 4)}
# With this much Gumbel noise on each, a player who is 400 points stronger wins ten games to one.
LUCK = 400 / math.log(10)


def skill(runs: int) -> Iterator[tuple[str, Figures]]:
    for pool, sizes in TABLE_SIZES.items():
        for spread in SPREADS:
            for near in (False, True):
                found = [simulate(seed, sizes, spread, near=near) for seed in range(runs)]
                label = f"{pool}, spread {spread}, paired {'by rating' if near else 'at random'}"
                for games in GAMES:
                    figures = {
                        name: mean(run[games][name] for run in found) for name in found[0][games]
                    }
                    yield f"{label}, after {games} games", figures


def simulate(
    seed: int, sizes: Sequence[int], spread: int, *, near: bool, rounds: int = GAMES[-1]
) -> dict[int, Figures]:
    """In each round, everyone plays one game."""
    rng = random.Random(seed)
    strengths = [rng.gauss(Rating().value, spread) for _ in range(PLAYERS)]
    ratings, found = [Rating()] * PLAYERS, {}
    for games in range(1, rounds + 1):
        size, queue = sizes[games % len(sizes)], rng.sample(range(PLAYERS), PLAYERS)
        if near:
            queue.sort(key=lambda player: ratings[player].value + rng.gauss(0, 50))
        for start in range(0, PLAYERS, size):
            table = queue[start : start + size]
            table.sort(key=lambda player: LUCK * math.log(rng.expovariate(1)) - strengths[player])
            entrants = [Entrant(ratings[each], rank, False) for rank, each in enumerate(table, 1)]
            for player, rating in zip(table, rate(entrants), strict=True):
                ratings[player] = rating
        if games in GAMES:
            found[games] = _agreement(strengths, [each.value for each in ratings])
    return found


def _agreement(strengths: Sequence[float], ratings: Sequence[float]) -> Figures:
    players = list(zip(strengths, ratings, strict=True))
    right = [(one[0] < other[0]) == (one[1] < other[1]) for one, other in combinations(players, 2)]
    return {
        "rank_correlation": correlation(_ranks(strengths), _ranks(ratings)),
        "pairs_in_order_percent": 100 * sum(right) / len(right),
        "mean_error": mean(abs(strength - rating) for strength, rating in players),
    }


def _ranks(values: Sequence[float]) -> list[int]:
    ordered = sorted(values)
    return [ordered.index(value) for value in values]
