"""Admission control for games in which every seat is a bot.

Such games never pause for a person, so many of them at once would use up the server. Only a
limited number may have a move in flight, and the others wait in a queue.
"""

import time
from collections import defaultdict
from typing import Generic, TypeVar

from stoneage.history.ids import GameId

T = TypeVar("T")

MAX_IN_FLIGHT = 64
# A game's slot is freed when its next turn arrives. That turn may go to another copy of the
# service, so the slot is also freed after this long.
SLOT_SECONDS = 0.1


class AdmissionQueue(Generic[T]):
    """Holds one waiting turn for each game, and admits them first come, first served."""

    def __init__(self) -> None:
        self._slot_expiry: dict[GameId, float] = {}
        self._waiting: defaultdict[int, dict[GameId, T]] = defaultdict(dict)

    def enqueue(self, partition: int, game: GameId, turn: T) -> T | None:
        """Queues a turn. If the game already had one waiting, replaces it and returns it."""
        self._slot_expiry.pop(game, None)
        replaced = self._waiting[partition].get(game)
        self._waiting[partition][game] = turn
        return replaced

    def admit(self, partition: int) -> list[T]:
        """Takes as many of the partition's waiting turns as there are free slots."""
        now, waiting, admitted = time.monotonic(), self._waiting[partition], []
        self._slot_expiry = {game: at for game, at in self._slot_expiry.items() if at > now}
        while waiting and len(self._slot_expiry) < MAX_IN_FLIGHT:
            game = next(iter(waiting))
            self._slot_expiry[game] = now + SLOT_SECONDS
            admitted.append(waiting.pop(game))
        return admitted
