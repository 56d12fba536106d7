"""What the courier asks of a way to reach people, and when it tries again."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from stoneage.notices.words import Item

# The wait after the first failure, the second, and so on: about a day in all.
RETRY_SECONDS = (1, 3, 5, 10, 20, 30, 60, 120, 300, 600, 1_800, 3_600, 7_200, *[14_400] * 5)
LONGEST_RETRY_AFTER_SECONDS = 24 * 3600


class Done(NamedTuple):
    # False if there was nobody to send it to.
    sent: bool = True
    # How long this recipient is left in peace.
    pause_seconds: int = 0


class Failed(NamedTuple):
    # For the log, so it has no address, and none of the other side's words.
    cause: str
    for_good: bool = False
    # What the other side asked for.
    retry_after_seconds: float = 0

    def wait_seconds(self, attempts: int) -> float | None:
        """After this many earlier failures. None gives up."""
        if self.for_good or attempts >= len(RETRY_SECONDS):
            return None
        asked = min(self.retry_after_seconds, LONGEST_RETRY_AFTER_SECONDS)
        return max(asked, RETRY_SECONDS[attempts])


class Busy(NamedTuple):
    """Nothing was tried, since too many attempts to the same place are under way."""


Outcome = Done | Failed | Busy


class Channel(Protocol):
    # How many of its messages may be under way.
    at_once: int

    async def send(self, recipient: str, items: Sequence[Item]) -> Outcome:
        """Sends them all as one message."""
