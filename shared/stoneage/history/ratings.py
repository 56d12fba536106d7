"""How one game changes its players' ratings, by OpenSkill's Bradley-Terry model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# A rating is provisional until it rests on this many games.
PROVISIONAL_GAMES = 10


class Rating(NamedTuple):
    """A newcomer's, by default. `value` is the model's mu, and `deviation` its sigma."""

    value: float = 1500.0
    deviation: float = 200.0
    games: int = 0

    @property
    def shown(self) -> int:
        return round(self.value)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Entrant(NamedTuple):
    rating: Rating
    rank: int
    # Whether the player resigned or was timed out.
    left: bool


_MODEL = BradleyTerryFull(
    # Elo's scale: of two well-known players 400 points apart, the better wins ten games to one.
    beta=123.0,
    # How far a player's strength may drift with each game. It keeps a rating from freezing.
    tau=5.0,
    # All that a game tells narrows the deviation. The default would keep ratings jumpy for long.
    gamma=lambda *_: 1.0,
)


def rate(entrants: Sequence[Entrant]) -> list[Rating]:
    """Each player's rating after the game.

    Whoever left is rated as if they alone had come last. So a stand-in's play earns them nothing,
    and neither does it help that another player left first.
    """
    last = len(entrants) + 1
    ranks = [last if each.left else each.rank for each in entrants]
    after = _rated(entrants, ranks)
    for seat, entrant in enumerate(entrants):
        if entrant.left:
            after[seat] = _rated(entrants, [*ranks[:seat], last + 1, *ranks[seat + 1 :]])[seat]
    return after


def _rated(entrants: Sequence[Entrant], ranks: Sequence[float]) -> list[Rating]:
    teams = [[_MODEL.rating(each.rating.value, each.rating.deviation)] for each in entrants]
    # Rounded, so that the effect of a late or voided result on later games dies away.
    return [
        Rating(round(after.mu, 2), round(after.sigma, 2), entrant.rating.games + 1)
        for entrant, (after,) in zip(entrants, _MODEL.rate(teams, ranks=list(ranks)), strict=True)
    ]
