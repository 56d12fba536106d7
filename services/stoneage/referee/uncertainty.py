"""Intervals and p-values. Every interval is a 95% one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)
# Beyond this many degrees of freedom, Student's t hardly changes.
_MOST_DEGREES = 500

Interval = tuple[float, float]


def t_tail(t: float, degrees: int) -> float:
    """The chance that Student's t is above `t`, by the finite series for whole degrees."""
    degrees = min(degrees, _MOST_DEGREES)
    angle, odd = math.atan(t / math.sqrt(degrees)), degrees % 2
    term, total = math.cos(angle) ** odd, 0.0
    for power in range(odd, degrees - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    within = math.sin(angle) * total
    return max(0.0, (1 - ((angle + within) * 2 / math.pi if odd else within)) / 2)


@cache
def t_95(degrees: int) -> float:
    low, high = 0.0, 16.0
    while high - low > 1e-6:
        middle = (low + high) / 2
        low, high = (middle, high) if t_tail(middle, degrees) > 0.025 else (low, middle)
    return high


def chi_square_of_equal_shares(counts: Sequence[int]) -> tuple[float, float]:
    """Pearson's statistic and its p-value, for an even number of equally likely outcomes."""
    expected = sum(counts) / len(counts)
    statistic = sum((count - expected) ** 2 for count in counts) / expected
    tail = math.erfc(math.sqrt(statistic / 2))
    term = math.sqrt(2 * statistic / math.pi) * math.exp(-statistic / 2)
    for degrees in range(3, len(counts), 2):
        tail += term
        term *= statistic / degrees
    return statistic, min(1.0, tail)


def holm(p_values: Sequence[float]) -> list[float]:
    """Each p-value, adjusted for how many there are. It holds however they depend on each other."""
    adjusted, floor = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[index] = max(floor, min(1.0, (len(p_values) - rank) * p_values[index]))
    return adjusted


def around(centre: float, reach: float, digits: int = 1) -> Interval:
    return round(centre - reach, digits), round(centre + reach, digits)


@dataclass(slots=True)
class ByGame:
    """A mean over moves. The moves of one game are alike, so its error is taken between games."""

    games: int = 0
    moves: int = 0
    total: float = 0.0
    _moves_squared: int = 0
    _totals_squared: float = 0.0
    _products: float = 0.0

    def add(self, moves: int, total: float) -> None:
        self.games += 1
        self.moves += moves
        self.total += total
        self._moves_squared += moves**2
        self._totals_squared += total**2
        self._products += moves * total

    @property
    def mean(self) -> float:
        return self.total / self.moves

    @property
    def variance(self) -> float:
        """Of the mean. It needs two games."""
        mean = self.mean
        residuals = self._totals_squared - 2 * mean * self._products + mean**2 * self._moves_squared
        return max(0.0, residuals) * self.games / (self.games - 1) / self.moves**2

    @property
    def effective_moves(self) -> float:
        """For a rate: how many independent moves would tell as much."""
        of_one = self.mean * (1 - self.mean)
        return min(self.moves, of_one / self.variance) if self.variance else self.moves
