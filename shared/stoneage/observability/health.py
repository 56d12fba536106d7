"""Liveness: whether each loop of this process is still running.

A loop that is retrying because Redis is away is healthy, since a restart would not help it.
"""

import asyncio
import time

STALLED_SECONDS = 30.0
# A task that has been started again has recovered once it has run for this long.
RECOVERED_SECONDS = 5.0

# When each task of this process first and last failed, without recovering in between.
_failures: dict[tuple[str, str], tuple[float, float]] = {}


def note_failure(service: str, task: str) -> bool:
    """Whether the task had failed just before, too."""
    now = time.monotonic()
    first, last = _failures.get((service, task), (now, -RECOVERED_SECONDS))
    again = now - last < RECOVERED_SECONDS
    _failures[service, task] = (first if again else now, now)
    return again


class Health:
    def __init__(self) -> None:
        self._beats: dict[tuple[str, str], float] = {}
        self._reason = ""
        self._given_up = asyncio.Event()

    def give_up(self, reason: str) -> None:
        """Ends the process with status 1, for a fault that only a new process can mend."""
        self._reason = self._reason or reason
        self._given_up.set()

    async def given_up(self) -> str:
        """Waits for `give_up`, and gives its reason."""
        await self._given_up.wait()
        return self._reason

    def beat(self, service: str, loop: str) -> None:
        """Each loop calls this on every pass, whether the pass succeeded or not."""
        self._beats[service, loop] = time.monotonic()

    def forget(self, service: str, loop: str) -> None:
        """For a loop that has been stopped on purpose."""
        self._beats.pop((service, loop), None)

    def stalled(self) -> list[tuple[str, str]]:
        """The service and name of each loop that has been silent, or failing, for too long."""
        now = time.monotonic()
        silent = [loop for loop, beat in list(self._beats.items()) if now - beat > STALLED_SECONDS]
        return silent + [
            task
            for task, (first, last) in list(_failures.items())
            if last - first > STALLED_SECONDS and now - last < RECOVERED_SECONDS
        ]
