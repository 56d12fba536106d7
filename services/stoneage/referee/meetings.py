"""Who keeps meeting whom, and whether one of them does better there than elsewhere."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from stoneage.referee.reading import Identity, SeatFacts
from stoneage.referee.uncertainty import around, t_95, t_tail
from stoneage.rules.events import Score
from stoneage.views.offers import Json

FEWEST_TO_LIST = 2
FEWEST_TO_TEST = 5
# So that one rout does not decide a mean.
LARGEST_LEAD = 200
# A forfeited seat loses whatever its points, so they say nothing.
LEAD_BY_FORFEIT = 100


@dataclass(slots=True)
class _Against:
    """One player's finished games against another."""

    games: int = 0
    ahead: int = 0
    forfeits: int = 0
    leads: int = 0
    leads_squared: int = 0
    # The leads over the rivals at one table share a score, so together they weigh as one game.
    weight: float = 0.0

    @property
    def lead(self) -> float:
        return self.leads / self.games

    @property
    def scatter(self) -> float:
        return self.leads_squared - self.leads**2 / self.games


class Meetings:
    def __init__(self) -> None:
        self._against: defaultdict[Identity, defaultdict[Identity, _Against]]
        self._against = defaultdict(lambda: defaultdict(_Against))

    def add(self, seats: Sequence[SeatFacts]) -> None:
        scores = {seat.identity: seat.score for seat in seats if seat.identity and seat.score}
        for (one, own), (other, theirs) in permutations(scores.items(), 2):
            tally, lead = self._against[one][other], _lead(own, theirs)
            tally.games += 1
            tally.ahead += own.rank < theirs.rank
            tally.forfeits += own.forfeited
            tally.leads += lead
            tally.leads_squared += lead**2
            tally.weight += 1 / (len(seats) - 1)

    def pairs(self) -> Iterator[tuple[Identity, Identity, Json]]:
        """Each pair that met again. The first of the two is the one who gains."""
        pairs = [(one, other) for one, met in self._against.items() for other in met if one < other]
        tallies = [self._against[one][other] for one, other in pairs]
        degrees = sum(tally.games - 1 for tally in tallies)
        pooled = _variance(tallies)
        met = {one: sum(each.games for each in own.values()) for one, own in self._against.items()}
        everyone = sum(met.values())
        for (one, other), tally in zip(pairs, tallies, strict=True):
            if tally.games < FEWEST_TO_LIST:
                continue
            expected, weight = self._expected_lead(one, other)
            if tally.lead < expected:
                one, other, expected = other, one, -expected
            own, theirs = self._against[one][other], self._against[other][one]
            # Each of one's rivals is drawn from the seats of the others, seen from both sides.
            by_chance = sum(met[one] * met[other] / (everyone - met[x]) for x in (one, other)) / 2
            found = {
                "games": own.games,
                "games_by_chance": round(by_chance, 1),
                "ahead": [own.ahead, theirs.ahead],
                "forfeits": [own.forfeits, theirs.forfeits],
                "lead": round(own.lead, 1),
                "expected_lead": round(expected, 1) if weight else None,
            }
            # An erratic player's leads vary more than the pool's, which would pass for a gain.
            variance = max(pooled, self._elsewhere(one, other), self._elsewhere(other, one))
            yield one, other, found | _gain(own, expected, weight, variance, degrees)

    def _elsewhere(self, player: Identity, partner: Identity) -> float:
        """The variance of the player's leads over everyone but the partner."""
        return _variance([each for x, each in self._against[player].items() if x != partner])

    def _expected_lead(self, one: Identity, other: Identity) -> tuple[float, float]:
        """From how both did against the same rivals, and how many games that is worth."""
        own, theirs = self._against[one], self._against[other]
        total = weights = 0.0
        for rival in sorted(own.keys() & theirs.keys()):
            weight = 1 / (1 / own[rival].weight + 1 / theirs[rival].weight)
            total += weight * (own[rival].lead - theirs[rival].lead)
            weights += weight
        return total / weights if weights else 0.0, weights


def _variance(tallies: Sequence[_Against]) -> float:
    """Of a lead between the games of one pair, pooled over these pairs."""
    return sum(each.scatter for each in tallies) / max(1, sum(each.games - 1 for each in tallies))


def _lead(own: Score, theirs: Score) -> int:
    if own.forfeited or theirs.forfeited:
        return LEAD_BY_FORFEIT * (theirs.forfeited - own.forfeited)
    return max(-LARGEST_LEAD, min(LARGEST_LEAD, own.total - theirs.total))


def _gain(own: _Against, expected: float, weight: float, variance: float, degrees: int) -> Json:
    if own.games < FEWEST_TO_TEST or not weight or not variance:
        return {"gain": None, "gain_interval": None, "test": None}
    gain = own.lead - expected
    error = math.sqrt(max(variance, own.scatter / (own.games - 1)) / own.games + variance / weight)
    return {
        "gain": round(gain, 1),
        "gain_interval": around(gain, t_95(degrees) * error),
        "test": {"p": 2 * t_tail(gain / error, degrees)},
    }
