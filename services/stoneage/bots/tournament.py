"""Many games between the same bots, with the seats rotated, and what they show."""

import hashlib
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from statistics import NormalDist

from stoneage.bots import arena, workers
from stoneage.views.offers import Json

_Z_95 = NormalDist().inv_cdf(0.975)


def seed_of(seed: str, label: object) -> str:
    """The seed of one game among many."""
    return hashlib.sha256(f"{seed}:{label}".encode()).hexdigest()


def outcomes(
    bots: Sequence[str], games: int, seed: str, jobs: int
) -> Generator[arena.Outcome, None, None]:
    """Each game's outcome, with the showings in the order of `bots`."""
    return workers.in_order(partial(_play, bots, seed), range(games), min(jobs, games))


def _play(bots: Sequence[str], seed: str, number: int) -> arena.Outcome:
    shift = number % len(bots)
    rounds, seated = arena.play([*bots[-shift:], *bots[:-shift]], seed_of(seed, number))
    return arena.Outcome(rounds, seated[shift:] + seated[:shift])


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """95% bounds on a rate. Unlike the normal ones, they hold near 0 and 1."""
    pull = _Z_95**2
    centre = (wins + pull / 2) / (games + pull)
    spread = _Z_95 * sqrt(wins * (games - wins) / games + pull / 4) / (games + pull)
    return round(max(0.0, centre - spread), 4), round(min(1.0, centre + spread), 4)


@dataclass
class Mean:
    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def report(self, name: str) -> Json:
        """The mean and its 95% bounds, of which a single value has none."""
        mean, interval = self.total / self.count, None
        if self.count > 1:
            scatter = (self.count * self.squares - self.total**2) / (self.count - 1)
            spread = _Z_95 * sqrt(scatter) / self.count
            interval = round(mean - spread, 2), round(mean + spread, 2)
        return {name: round(mean, 2), f"{name}_interval": interval}


@dataclass
class BotTally:
    name: str
    wins: int = 0
    score: Mean = field(default_factory=Mean)
    moves: int = 0
    cpu_seconds: float = 0.0
    faults: int = 0
    first_fault: str | None = None

    def add(self, showing: arena.Showing) -> None:
        if showing.first_fault and not self.first_fault:
            self.first_fault = f"game {self.score.count}, {showing.first_fault}"
        self.wins += showing.won
        self.score.add(showing.score)
        self.moves += showing.moves
        self.cpu_seconds += showing.cpu_seconds
        self.faults += showing.faults

    def report(self) -> Json:
        return {
            "name": self.name,
            "wins": self.wins,
            "win_rate": round(self.wins / self.score.count, 4),
            "win_rate_interval": wilson_interval(self.wins, self.score.count),
            **self.score.report("mean_score"),
            "cpu_ms_per_move": round(1000 * self.cpu_seconds / self.moves, 3),
            "faults": self.faults,
            "first_fault": self.first_fault,
        }


class Tally:
    def __init__(self, bots: Sequence[str]) -> None:
        self._bots = [BotTally(name) for name in bots]
        self._rounds, self._winning_score = Mean(), Mean()

    def add(self, outcome: arena.Outcome) -> None:
        self._rounds.add(outcome.rounds)
        self._winning_score.add(max(showing.score for showing in outcome.showings))
        for bot, showing in zip(self._bots, outcome.showings, strict=True):
            bot.add(showing)

    def report(self) -> Json:
        return {
            "bots": [bot.report() for bot in self._bots],
            "games": self._rounds.count,
            **self._winning_score.report("mean_winning_score"),
            **self._rounds.report("mean_rounds"),
        }
