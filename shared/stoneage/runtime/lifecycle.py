"""What a process needs of each service that it runs."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from stoneage.history.game import Game
from stoneage.store.queues.submit import Submission

PeriodicTask = Callable[[], Awaitable[None]]


class Runnable(Protocol):
    name: str

    async def start(self) -> None: ...

    async def stop(self) -> None: ...


class LocalRules(Protocol):
    """What a rule service offers to a gateway that runs in the same process."""

    def holds(self, partition: int) -> bool: ...

    async def commit(self, partition: int, moves: Sequence[Submission]) -> list[Game | None]:
        """Tries each move once. Gives the game after it, or None if it was not committed."""
