"""Taking turns among games of bots alone, so that a crowd of them cannot delay people's games."""

import time
from collections import defaultdict
from typing import Generic, TypeVar

T = TypeVar("T")

MOST_INSIDE = 64
# A game's next turn may go to another copy, so a place is given up after this long regardless.
STAY_SECONDS = 0.1


class Turnstile(Generic[T]):
    """Lets few games at a time have a move under way, first come first served."""

    def __init__(self) -> None:
        self._inside: dict[str, float] = {}
        self._waiting: defaultdict[int, dict[str, T]] = defaultdict(dict)

    def arrive(self, partition: int, game: str, turn: T) -> T | None:
        """Gives back the turn of this game that was waiting, if this one replaces it."""
        self._inside.pop(game, None)
        replaced = self._waiting[partition].get(game)
        self._waiting[partition][game] = turn
        return replaced

    def admit(self, partition: int) -> list[T]:
        now, waiting, admitted = time.monotonic(), self._waiting[partition], []
        self._inside = {game: until for game, until in self._inside.items() if until > now}
        while waiting and len(self._inside) < MOST_INSIDE:
            game = next(iter(waiting))
            self._inside[game] = now + STAY_SECONDS
            admitted.append(waiting.pop(game))
        return admitted
